#!/usr/bin/python3
"""Writes the art of Lyre Sound, where the ride takes place, into assets/ride."""

import math
from random import Random

from PIL import Image, ImageDraw

from pixels import Ramp, blank, save_theme, swatches
from ride_palette import AMBER, BLUE, DECK, RAMPS, ROSE, STONE, VIOLET
from ride_props import props
from ride_sky import backdrop


def slab(pen: ImageDraw.ImageDraw, x: int, y: int, width: int, height: int, colors: Ramp) -> None:
    """A block in the middle one of three colours, lit along its top and left and shaded opposite."""
    right, bottom = x + width - 1, y + height - 1
    pen.rectangle((x, y, right, bottom), colors[1])
    pen.line((x, bottom, x, y, right, y), colors[2])
    pen.line((x, bottom, right, bottom, right, y), colors[0])


def deck() -> Image.Image:
    """One lane: plates that are riveted, vented, marked with an arrow, or plain."""
    image = blank(32, 128)
    pen = ImageDraw.Draw(image)
    for plate in range(4):
        slab(pen, 0, 32 * plate, 32, 32, DECK)
    for x in (5, 24):
        for y in (5, 24):
            slab(pen, x, y, 3, 3, (DECK[0], DECK[2], DECK[3]))
    for y in range(41, 57, 5):
        slab(pen, 8, y, 16, 3, (DECK[2], DECK[0], DECK[0]))
    pen.line((8, 85, 15, 76, 16, 76, 23, 85), DECK[2], 3)
    return image


def paving(colors: Ramp) -> Image.Image:
    """A ribbon's top: courses of one, two and three slabs."""
    image = blank(64, 128)
    pen = ImageDraw.Draw(image)
    for course, edges in enumerate(((0, 32, 64), (0, 16, 48, 64), (0, 32, 64), (0, 64)) * 2):
        for left, right in zip(edges, edges[1:]):
            slab(pen, left, 16 * course, right - left, 16, (DECK[1], colors[0], colors[1]))
    return image


def masonry() -> Image.Image:
    """The ribbons' sides and piers: bricks that are whole, chipped or dark."""
    random = Random(3)
    image = blank(64, 32)
    pen = ImageDraw.Draw(image)
    for y in range(0, 32, 8):
        kinds = [random.randrange(4) for _ in range(4)]
        for brick in range(-1, 4):
            x, kind = 16 * brick + y % 16, kinds[brick]
            slab(pen, x, y, 16, 8, (VIOLET[0], STONE[0], STONE[1]) if kind == 0 else STONE)
            if kind == 1:
                pen.line((x + 9, y + 1, x + 7, y + 3, x + 9, y + 5), STONE[0])
    return image


def sea() -> Image.Image:
    """Rows of waves in three sizes, each with a lit crest and a shaded trough."""
    random = Random(4)
    side = 128
    image = blank(side, side, BLUE[1])
    for row in range(0, side, 16):
        for column in range(0, side, 32):
            start, top = column + row % 32 + random.randint(-5, 5), row + random.randint(-4, 4)
            length = random.choice((14, 22, 30))
            for along in range(length):
                swell = math.sin(math.pi * (along + 0.5) / length)
                crest = [BLUE[3] if length == 30 and swell > 0.85 else BLUE[2]] + [BLUE[2]] * round(swell)
                for down, color in enumerate(crest + [BLUE[0]] * round(4 * swell)):
                    y = top + down - round(3 * swell ** 3)
                    image.putpixel(((start + along) % side, y % side), color)
    return image


def main() -> None:
    hues = {"violet": VIOLET, "blue": BLUE, "rose": ROSE, "amber": AMBER}
    pavings = {f"paving-{name}": paving(colors) for name, colors in hues.items()}
    textures = {"deck": deck(), "masonry": masonry(), "sea": sea(), **pavings}
    save_theme("ride", {"palette": swatches(RAMPS), **textures, **props(), **backdrop()})


if __name__ == "__main__":
    main()

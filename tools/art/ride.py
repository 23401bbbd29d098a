#!/usr/bin/python3
"""Writes the art of Ride's places into assets/ride."""

from random import Random

from PIL import Image, ImageDraw

import ride_city
import ride_dunes
import ride_fjord
import ride_sound
from pixels import Ramp, blank, save_theme, swatches
from ride_palette import CITY, DECK, DUNES, FJORD, SOUND, Hues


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


def masonry(hues: Hues) -> Image.Image:
    """The ribbons' sides and piers: bricks that are whole, chipped or dark."""
    random = Random(3)
    image = blank(64, 32)
    pen = ImageDraw.Draw(image)
    for y in range(0, 32, 8):
        kinds = [random.randrange(4) for _ in range(4)]
        for brick in range(-1, 4):
            x, kind = 16 * brick + y % 16, kinds[brick]
            slab(pen, x, y, 16, 8, (hues.violet[0], *hues.stone[:2]) if kind == 0 else hues.stone)
            if kind == 1:
                pen.line((x + 9, y + 1, x + 7, y + 3, x + 9, y + 5), hues.stone[0])
    return image


def main() -> None:
    for name, hues, pictures in (("sound", SOUND, ride_sound.pictures), ("dunes", DUNES, ride_dunes.pictures),
                                 ("city", CITY, ride_city.pictures), ("fjord", FJORD, ride_fjord.pictures)):
        pavings = {f"paving-{number}": paving(colors) for number, colors in enumerate(hues[:4], 1)}
        track = {"palette": swatches(hues.palette()), "deck": deck(), "masonry": masonry(hues), **pavings}
        save_theme(f"ride/{name}", track | pictures())


if __name__ == "__main__":
    main()

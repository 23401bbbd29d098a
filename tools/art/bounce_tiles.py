"""The sheets of track tiles: a column for each of game::bounce::tiles, and a row for each of two phases."""

import math
from collections.abc import Callable
from random import Random

from PIL import Image, ImageDraw

from bounce_themes import GOLD, INK, TARGET, WHITE, Theme
from pixels import Color, Ramp, blank, ramp

SIDE = 32
LAST = SIDE - 1

# Draws one of three variants in a phase.
Deck = Callable[[ImageDraw.ImageDraw, Theme, int, int], None]


def painted(width: int, height: int, color_at: Callable[[int, int], Color]) -> Image.Image:
    image = blank(width, height)
    for y in range(height):
        for x in range(width):
            image.putpixel((x, y), color_at(x, y))
    return image


def block(pen: ImageDraw.ImageDraw, box: tuple[int, int, int, int], colors: Ramp, face: int = 2) -> None:
    """A raised block, lit from the top left."""
    left, top, right, bottom = box
    pen.rectangle(box, colors[face - 1])
    pen.rectangle((left, top, right - 2, bottom - 2), colors[face + 1])
    pen.rectangle((left + 2, top + 2, right - 2, bottom - 2), colors[face])


def ice(pen: ImageDraw.ImageDraw, theme: Theme, variant: int, phase: int) -> None:
    block(pen, (0, 0, LAST, LAST), theme.deck)
    pen.line((6, 18 + 3 * variant, 18 + 3 * variant, 6), theme.deck[3], 3)
    if variant == 1:
        pen.line((29, 14, 22, 18, 20, 24, 13, 28), theme.deck[1])
    if variant == 2:
        pen.line((22 - 3 * phase, 23, 24 + 3 * phase, 23), WHITE, 2)
        pen.line((23, 22 - 3 * phase, 23, 24 + 3 * phase), WHITE, 2)


def mesh(pen: ImageDraw.ImageDraw, theme: Theme, variant: int, _phase: int) -> None:
    block(pen, (0, 0, LAST, LAST), theme.deck)
    for x in range(5, 27, 6 if variant < 2 else 12):
        for y in range(5, 27, 6 if variant != 1 else 24):
            pen.rectangle((x, y, x + (3 if variant < 2 else 9), y + (3 if variant != 1 else 21)),
                          theme.deck[0])
    for x, y in ((2, 2), (28, 2), (2, 28), (28, 28)):
        pen.rectangle((x, y, x + 1, y + 1), GOLD[1])


def planks(pen: ImageDraw.ImageDraw, theme: Theme, variant: int, _phase: int) -> None:
    random = Random(variant)
    for top in (0, 16):
        block(pen, (0, top, LAST, top + 14), theme.deck)
        pen.line((0, top + 15, LAST, top + 15), theme.deck[0])
        for y in (top + 5, top + 9):
            start = random.randint(6, 14)
            pen.line((start, y, start + random.randint(5, 12), y), theme.deck[1])
        for x in (3, 27):
            pen.rectangle((x, top + 6, x + 1, top + 7), theme.deck[0])


def flagstones(pen: ImageDraw.ImageDraw, theme: Theme, variant: int, _phase: int) -> None:
    pen.rectangle((0, 0, LAST, LAST), theme.first[1])
    layouts = ([(0, 0, 30, 30)], [(0, 0, 30, 14), (0, 16, 30, 30)], [(0, 0, 17, 30), (19, 0, 30, 30)])
    for box in layouts[variant]:
        block(pen, box, theme.deck)
    random = Random(variant)
    for _ in range(5):
        x, y = random.randint(0, 26), random.choice((-1, 27))
        pen.ellipse((x, y, x + 6, y + 5), theme.first[random.choice((2, 2, 3))])


def enamel(pen: ImageDraw.ImageDraw, theme: Theme, variant: int, phase: int) -> None:
    block(pen, (0, 0, LAST, LAST), theme.deck)
    reach = (10, 7, 4 + 2 * phase)[variant]
    diamond = [(15, 15 - reach), (15 + reach, 15), (15, 15 + reach), (15 - reach, 15)]
    pen.polygon(diamond, (theme.deck[1], theme.deck[3], GOLD[2])[variant])


def bare(pen: ImageDraw.ImageDraw, theme: Theme, _variant: int, _phase: int) -> None:
    pen.rectangle((0, 0, LAST, LAST), theme.deck[2], theme.deck[1], 2)


DECKS: dict[str, Deck] = {"ice": ice, "desert": mesh, "meadow": planks, "forest": flagstones, "sky": enamel}


def tile(draw: Callable[[ImageDraw.ImageDraw], None]) -> Image.Image:
    image = blank(SIDE, SIDE)
    draw(ImageDraw.Draw(image))
    return image


def pad(colors: Ramp, phase: int) -> list[Image.Image]:
    """A bull's-eye whose rings are the grades, cut into nine tiles."""
    def color_at(x: int, y: int) -> Color:
        across, down = x - 47.5, y - 47.5
        reach, radius = max(abs(across), abs(down)), math.hypot(across, down)
        if reach > 45:
            return INK
        if reach > 42:
            return colors[2] if across + down < 0 else colors[0]
        if radius < 16 or 29 < radius < 34:
            return WHITE if radius < 16 or phase else colors[2]
        return colors[0] if radius < 19 or 34 <= radius < 37 else colors[1]

    image = painted(3 * SIDE, 3 * SIDE, color_at)
    return [image.crop((x, y, x + SIDE, y + SIDE)) for y in (0, SIDE, 2 * SIDE) for x in (0, SIDE, 2 * SIDE)]


def run(colors: Ramp, phase: int) -> list[Image.Image]:
    """Three tiles of chevrons that flow ahead."""
    def color_at(x: int, y: int) -> Color:
        reach = abs(x - 47.5)
        if reach > 38:
            return INK if reach > 45 else colors[2]
        return WHITE if reach < 24 and (y - reach * 0.7 + 16 * phase) % SIDE < 9 else colors[int(reach < 32)]

    image = painted(3 * SIDE, SIDE, color_at)
    return [image.crop((x, 0, x + SIDE, SIDE)) for x in (0, SIDE, 2 * SIDE)]


def row_of_tiles(theme: Theme, deck: Deck, phase: int, target: Ramp, gold: Ramp) -> list[Image.Image]:
    def face_at(x: int, y: int) -> Color:
        return theme.deck[2] if y < 2 else INK if y > 13 or x < 2 else theme.rock[2]

    def deck_tile(variant: int) -> Image.Image:
        return tile(lambda pen: deck(pen, theme, variant, phase))

    kerb = tile(lambda pen: block(pen, (0, 0, LAST, LAST), [INK, *theme.rock[1:3], theme.deck[1]]))
    lamp = tile(lambda pen: block(pen, (0, 0, LAST, LAST), [INK, gold[0], gold[2], WHITE]))
    checkpoint = painted(SIDE, SIDE, lambda x, y: gold[1 + ((y - abs(x - 15.5) + 16 * phase) % SIDE < 16)])
    finish = painted(SIDE, SIDE, lambda x, y: INK if (x // 16 + y // 16) % 2 else WHITE)
    return [painted(SIDE, SIDE, face_at), *map(deck_tile, range(3)), kerb, lamp, checkpoint, finish,
            *run(target, phase), *pad(target, phase), *pad(gold, 1)]


def sheet(theme: Theme, deck: Deck, target: Ramp = TARGET, gold: Ramp = GOLD) -> Image.Image:
    rows = [row_of_tiles(theme, deck, phase, target, gold) for phase in (0, 1)]
    image = blank(SIDE * len(rows[0]), 2 * SIDE)
    for y, tiles in enumerate(rows):
        for x, picture in enumerate(tiles):
            image.paste(picture, (x * SIDE, y * SIDE))
    return image


def plain_sheet(theme: Theme) -> Image.Image:
    """For displays with few colours, in Endesga 16."""
    greys = ramp(0x4F6781, 0x4F6781, 0xAFBFD2, 0xFFFFFF)
    return sheet(theme._replace(deck=greys, rock=[greys[0]] * 3), bare,
                 ramp(0xE53B44, 0xE53B44, 0xFFFFFF), ramp(0xFB922B, 0xFB922B, 0xFFE762))

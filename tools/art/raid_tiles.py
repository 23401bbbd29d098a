"""Raid's walls, floors and ceilings. A style is a row: three walls, a landmark, two floors, two ceilings."""

import math
from random import Random

from PIL import Image, ImageDraw

from pixels import Color, Ramp, blank, shade
from raid_figure import SIDE, sheet
from raid_palette import BLUE, BRASS, INK, IRON, LEAF, PLUM, STONE, WHITE, WOOD


class Tile:
    def __init__(self, color: Color) -> None:
        self.image = blank(SIDE, SIDE, color)
        self.pen = ImageDraw.Draw(self.image)

    def block(self, x: int, y: int, width: int, height: int, colors: Ramp) -> "Tile":
        """In the second of three colours, lit from the top left. Reversed colours make a hollow."""
        right, bottom = x + width - 1, y + height - 1
        self.pen.rectangle((x, y, right, bottom), colors[0])
        self.pen.rectangle((x, y, right - 1, bottom - 1), colors[2])
        self.pen.rectangle((x + 1, y + 1, right - 1, bottom - 1), colors[1])
        return self

    def courses(self, width: int, height: int, colors: Ramp, seed: int, odd: Ramp | None = None) -> "Tile":
        """Staggered blocks, some chipped and some in the `odd` colours."""
        random = Random(seed)
        for y in range(0, SIDE, height):
            kinds = [random.randrange(6) for _ in range(SIDE // width)]
            for column in range(-1, len(kinds)):
                x = column * width + y // height % 2 * width // 2
                self.block(x, y, width, height, odd if odd and kinds[column] == 0 else colors)
                if kinds[column] in (1, 2):
                    left = x + 3 * kinds[column] + 2
                    self.pen.line((left, y + height // 2, left + width // 4, y + height // 2), colors[0])
        return self

    def pipe(self, x: int, top: int, width: int, bottom: int, colors: Ramp) -> "Tile":
        for across in range(width):
            light = 1 - abs((across + 0.5) / width - 0.3) / 0.65
            self.pen.line((x + across, top, x + across, bottom), shade(colors, light * (len(colors) - 0.7)))
        return self

    def disc(self, x: int, y: int, radius: int, *colors: Color) -> "Tile":
        """Rings of two pixels each, with the last colour in the middle."""
        for ring, color in enumerate(colors):
            size = radius - 2 * ring
            self.pen.ellipse((x - size, y - size, x + size - 1, y + size - 1), color)
        return self

    def arch(self, inset: int, top: int, bottom: int, color: Color) -> "Tile":
        self.pen.pieslice(((inset, top), (SIDE - 1 - inset, top + SIDE - 2 * inset)), 180, 360, color)
        self.pen.rectangle((inset, top + SIDE // 2 - inset, SIDE - 1 - inset, bottom), color)
        return self

    def trim(self, colors: Ramp) -> "Tile":
        return self.block(-1, 0, SIDE + 2, 4, colors).block(-1, 58, SIDE + 2, 6, colors)

    def note(self, x: int, y: int, color: Color) -> "Tile":
        """Two beamed quavers."""
        for left in (x - 7, x + 1):
            self.pen.ellipse((left, y + 3, left + 5, y + 7), color)
            self.pen.line((left + 5, y - 6, left + 5, y + 5), color)
        self.pen.rectangle((x - 2, y - 6, x + 6, y - 4), color)
        return self

    def window(self, frame: Ramp, land: Ramp) -> "Tile":
        """The moon over hills and a spire."""
        view = Tile(BLUE[0])
        for y in range(SIDE):
            for x in range(SIDE):
                view.image.putpixel((x, y), shade(BLUE, (y - 10) / 11, x, y, 0.7))
        view.disc(39, 20, 6, WHITE).pen.point((18, 24, 24, 14, 28, 26, 46, 30, 21, 31), WHITE)
        view.pen.polygon((8, 46, 20, 36, 30, 43, 42, 38, 56, 45, 56, 60, 8, 60), land[1])
        view.pen.polygon((8, 50, 21, 47, 21, 39, 24, 30, 27, 39, 27, 46, 56, 49, 56, 60, 8, 60), land[0])
        view.pen.point((24, 40, 24, 41), BRASS[3])
        opening = Tile((0, 0, 0)).arch(13, 8, 51, (255, 255, 255)).image.convert("1")
        self.arch(9, 4, 53, frame[0]).arch(10, 5, 53, frame[2]).arch(12, 7, 52, INK)
        self.image.paste(view.image, mask=opening)
        self.pen.line((32, 8, 32, 51), INK)
        self.pen.line((13, 28, 50, 28), INK)
        return self.block(7, 52, 50, 4, frame)

    def leaves(self, count: int, seed: int, lowest: int) -> "Tile":
        random = Random(seed)
        for _ in range(count):
            x = random.randrange(4, 60)
            for y in range(0, random.randrange(lowest // 3, lowest), 4):
                x = max(3, min(60, x + random.choice((-3, 3))))
                self.pen.polygon((x - 3, y, x + 3, y, x + 2, y + 3, x, y + 6, x - 2, y + 3), LEAF[0])
                self.pen.polygon((x - 3, y, x + 2, y, x - 1, y + 4), LEAF[random.choice((1, 2, 2, 3))])
        return self

    def rivets(self, step: int, colors: Ramp) -> "Tile":
        for y in range(0, SIDE, step):
            for x in range(0, SIDE, step):
                for dx, dy in ((3, 3), (step - 5, 3), (3, step - 5), (step - 5, step - 5)):
                    self.block(x + dx, y + dy, 2, 2, colors)
        return self


def grid(step: int, colors: Ramp, other: Ramp | None = None) -> Tile:
    tile = Tile(colors[0])
    for y in range(0, SIDE, step):
        for x in range(0, SIDE, step):
            tile.block(x, y, step, step, other if other and (x + y) // step % 2 else colors)
    return tile


def coffers(beam: Ramp, panel: Ramp) -> Tile:
    return grid(SIDE, beam).block(7, 7, 50, 50, panel[2::-1])


def skylight(beam: Ramp) -> Tile:
    tile = coffers(beam, [INK, BLUE[0], INK])
    tile.pen.point((14, 20, 25, 12, 44, 18, 50, 40, 20, 47, 39, 51, 27, 39), WHITE)
    return tile.block(30, 7, 4, 50, beam).block(7, 30, 50, 4, beam)


def lozenge(tile: Tile, *colors: Color) -> Tile:
    for ring, color in enumerate(colors):
        reach = 27 - 6 * ring
        tile.pen.polygon((32, 32 - reach, 32 + reach, 32, 32, 32 + reach, 32 - reach, 32), color)
    return tile


def gatehouse() -> list[Tile]:
    def wall(seed: int) -> Tile:
        return Tile(INK).courses(32, 16, [STONE[0], STONE[2], STONE[3]], seed, STONE).trim(STONE)

    banner = wall(2)
    banner.pen.polygon((21, 8, 46, 8, 46, 53, 34, 46, 21, 53), STONE[0])
    banner.pen.polygon((19, 7, 44, 7, 44, 51, 32, 44, 19, 51), BLUE[1], BRASS[2])
    banner.block(15, 5, 34, 3, BRASS).note(32, 25, BRASS[3])
    grate = wall(3).arch(18, 26, 57, STONE[3]).arch(21, 29, 57, INK)
    for x in (24, 30, 36):
        grate.pipe(x, 31, 3, 57, STONE[:3])
    cobbles = Tile(INK).courses(32, 16, STONE, 4, IRON)
    return [wall(1), banner, grate, wall(5).window(STONE[1:], PLUM), cobbles,
            lozenge(grid(SIDE, BLUE), BRASS[2], BLUE[0], BLUE[2]), coffers(WOOD, IRON), skylight(WOOD)]


def library() -> list[Tile]:
    def panelled() -> Tile:
        tile = grid(SIDE, WOOD[1:]).trim(WOOD)
        for x in (4, 34):
            tile.block(x, 8, 26, 28, WOOD[2::-1]).block(x, 40, 26, 15, WOOD[2::-1])
        return tile

    def shelves(seed: int) -> Tile:
        random, tile = Random(seed), grid(SIDE, WOOD[1:]).trim(WOOD)
        for top in (6, 23, 40):
            tile.pen.rectangle((4, top, 59, top + 14), WOOD[0])
            x = 4
            while x < 56:
                width, height = random.randint(3, 5), random.randint(9, 14)
                tile.block(x, top + 15 - height, width, height,
                           random.choice((BLUE, LEAF, PLUM, BRASS, WOOD[1:])))
                tile.pen.line((x, top + 18 - height, x + width - 2, top + 18 - height), BRASS[2])
                x += width + 2 * (random.randrange(8) == 0)
        return tile

    clock = panelled().block(19, 24, 26, 36, WOOD[1:]).block(24, 34, 16, 22, [WOOD[3], INK, WOOD[0]])
    clock.pen.line((32, 34, 30, 48), BRASS[2])
    clock.disc(30, 50, 4, BRASS[2], BRASS[3]).disc(32, 19, 16, WOOD[0], BRASS[2], WHITE)
    clock.pen.line((32, 10, 32, 19, 38, 22), INK, 2)
    for hour in range(12):
        clock.pen.point((31.5 + 10 * math.cos(hour * math.pi / 6), 18.5 + 10 * math.sin(hour * math.pi / 6)),
                        INK)
    carpet = lozenge(grid(SIDE, [LEAF[0], LEAF[0], LEAF[1]]), LEAF[1], LEAF[0], BRASS[1], LEAF[1])
    return [shelves(1), panelled(), shelves(2), clock,
            Tile(INK).courses(64, 8, [INK, *WOOD], 3, WOOD), carpet,
            coffers(WOOD[1:], [INK, *LEAF]),
            coffers(WOOD[1:], LEAF).disc(32, 32, 9, BRASS[0], BRASS[1], LEAF[0])]


def glasshouse() -> list[Tile]:
    def wall(seed: int) -> Tile:
        return Tile(INK).courses(16, 8, [WOOD[2], WOOD[3], WHITE], seed, WOOD[1:]).trim(LEAF)

    trellis = wall(2).block(8, 8, 48, 47, [WOOD[3], LEAF[0], INK])
    for along in range(0, 47, 9):
        for x0, y0, x1, y1 in ((9 + along, 9, 9, 9 + along), (54, 53 - along, 54 - along, 53)):
            trellis.pen.line((x0, y0, x1, y1), STONE[3])
            trellis.pen.line((63 - x0, y0, 63 - x1, y1), STONE[2])
    trellis.leaves(5, 2, 52)
    for x, y in ((18, 20), (41, 14), (30, 36), (46, 40), (15, 44)):
        trellis.disc(x, y, 3, PLUM[3], BRASS[3])
    lawn = Tile(INK).courses(32, 32, [LEAF[0], LEAF[1], LEAF[1]], 1)
    for x, y in ((8, 9), (40, 20), (22, 44), (52, 52), (27, 14)):
        lawn.pen.line((x, y, x + 2, y + 3, x + 4, y), LEAF[2])
    return [wall(1).leaves(4, 1, 30), trellis, wall(3).leaves(9, 3, 56),
            wall(4).window(LEAF, LEAF).leaves(3, 5, 16),
            lawn, Tile(INK).courses(32, 16, [LEAF[0], STONE[1], STONE[2]], 6),
            skylight(LEAF).leaves(3, 7, 60),
            skylight(LEAF)]


def boiler_room() -> list[Tile]:
    def wall() -> Tile:
        return grid(32, BLUE).rivets(32, [BLUE[0], *BLUE[2:]]).trim(IRON)

    pipes = wall()
    for x, width in ((10, 12), (27, 7), (42, 12)):
        pipes.pipe(x, 4, width, 57, WOOD).pipe(x - 1, 10 + x // 2, width + 2, 13 + x // 2, BRASS)
    gauge = wall().pipe(29, 4, 7, 57, WOOD).disc(32, 22, 12, INK, BRASS[2], WHITE).disc(32, 46, 7, INK,
                                                                                        BRASS[1], INK)
    gauge.pen.line((32, 23, 37, 17), INK, 2)
    furnace = Tile(INK).courses(16, 8, IRON, 1).trim(IRON).arch(8, 10, 57, BRASS[1]).arch(11, 13, 55, WOOD[0])
    for layer, color in enumerate((BRASS[0], BRASS[1], BRASS[2], BRASS[3])):
        tongues = [(12 + 4 * i - (i == 10), 22 + 7 * layer - i % 2 * (5 + i * 5 % 7) + 3 * abs(i - 5))
                   for i in range(11)]
        tongues = [(x, min(y, 55)) for x, y in tongues]
        furnace.pen.polygon([(12, 55), *tongues, (51, 55)], color)
    # It has no upright bars, which would strobe as the player slides past.
    furnace.block(9, 50, 46, 3, IRON).block(7, 54, 50, 4, IRON)
    grating = grid(SIDE, IRON)
    for y in range(6, 58, 9):
        for x in (6, 34):
            grating.block(x, y, 24, 5, [BRASS[2], BRASS[1], BRASS[0]])
    return [wall(), pipes, gauge, furnace, grid(32, STONE).rivets(32, STONE[1:]), grating,
            coffers(WOOD, [INK, *BLUE]),
            coffers(WOOD, [INK, *BLUE]).pipe(26, 0, 12, 63, WOOD)]


def organ_hall() -> list[Tile]:
    def wall() -> Tile:
        tile = grid(SIDE, PLUM).arch(12, 9, 52, BRASS[1]).arch(13, 10, 51, PLUM[0]).arch(14, 12, 51, PLUM[2])
        return tile.pipe(0, 4, 6, 57, STONE[1:]).pipe(58, 4, 6, 57, STONE[1:]).trim(BRASS)

    rose = wall().disc(32, 29, 21, BRASS[1], INK)
    for petal in range(12):
        rose.pen.pieslice(((14, 11), (49, 46)), 30 * petal, 30 * petal + 30,
                          (BLUE[2], BRASS[3], LEAF[2])[petal % 3], INK)
    rose.disc(32, 29, 8, INK, PLUM[3], WHITE)
    # Its pipes are dark, since bright ones would strobe as the player slides past.
    organ = Tile(PLUM[0]).trim(BRASS)
    for pipe in range(9):
        x, top = 1 + 7 * pipe, 4 + 5 * abs(pipe - 4)
        organ.pipe(x, top, 6, 47, [INK, STONE[0], STONE[0], STONE[1]])
        organ.pen.rectangle((x + 1, 38 - abs(pipe - 4), x + 4, 40 - abs(pipe - 4)), INK)
        organ.pen.rectangle((x, top, x + 5, top + 1), BRASS[2])
    organ.pen.rectangle((0, 43, SIDE, 45), BRASS[1])
    organ.block(0, 46, SIDE, 13, WOOD)
    for x in range(4, 60, 4):
        organ.block(x, 49, 4, 7, [STONE[1], WHITE, WHITE])
        if x // 4 % 7 not in (1, 4):
            organ.pen.rectangle((x - 1, 49, x, 52), INK)
    return [wall(), rose, wall().note(32, 31, BRASS[3]), organ, grid(32, [INK, *PLUM], STONE),
            lozenge(grid(SIDE, PLUM), BRASS[1], PLUM[0], PLUM[2]), coffers(PLUM[1:], PLUM),
            coffers(PLUM[1:], [INK, *BLUE]).disc(32, 32, 11, BRASS[1], BLUE[0], BLUE[1], BRASS[2])]


def door(planks: Ramp, metal: Ramp) -> Tile:
    tile = Tile(INK)
    for x in range(0, SIDE, 8):
        tile.block(x, -1, 8, SIDE + 2, planks)
    for y in (6, 50):
        tile.block(0, y, SIDE, 7, metal)
        for x in range(3, SIDE, 8):
            tile.block(x, y + 2, 3, 3, [metal[0], metal[3], metal[3]])
    return tile.disc(32, 31, 15, INK, metal[3], metal[2])


def doors() -> list[Tile]:
    """Plain, with a brass lock, with a silver one, and the door that a song opens."""
    locked = [door(WOOD, BRASS), door(IRON, STONE[1:])]
    for tile in locked:
        tile.disc(32, 27, 4, INK).pen.polygon((31, 28, 32, 28, 35, 39, 28, 39), INK)
    return [door(WOOD, IRON).disc(32, 31, 7, INK, STONE[3], STONE[1]), *locked,
            door(BLUE, BRASS).note(32, 30, INK)]


def tiles() -> Image.Image:
    rows = (gatehouse(), library(), glasshouse(), boiler_room(), organ_hall(), doors())
    return sheet([[tile.image for tile in row] for row in rows])

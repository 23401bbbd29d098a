"""A landmark and six props for each of Bounce's places."""

import math
from collections.abc import Callable
from random import Random

from PIL import Image

from bounce_themes import GOLD, INK, WHITE, Theme
from pixels import KEY, Ramp
from sculpt import Paint, Point, Sculpture

Build = Callable[[Sculpture, Theme], None]


def crag(model: Sculpture, at: Point, radius: float, height: float, paint: Paint, top: float = 0.6) -> None:
    """A rough rock whose top is `top` as wide as its foot. With a negative height it hangs."""
    random = Random(int(radius * 31 + height))
    profile = [(radius * (1 - (1 - top) * step / 3), height * step / 3) for step in range(4)] + [(0, height)]
    model.lathe(at, profile if height > 0 else profile[::-1], paint, 8, lambda: random.uniform(0.8, 1.15))


def foliage(model: Sculpture, at: Point, width: float, height: float, colors: Ramp) -> None:
    random = Random(int(width + height))
    for _ in range(46):
        angle, up = random.uniform(math.pi, math.tau), random.uniform(-0.7, 1)
        out = math.sqrt(1 - up * up) * width * 0.75
        model.ball((at[0] + out * math.cos(angle), at[1] + up * height * 0.75, at[2] + out * math.sin(angle)),
                   min(width, height) * random.uniform(0.24, 0.38), colors, 0.85, 4)


def conifer(model: Sculpture, at: Point, height: float, colors: Ramp, snow: Ramp | None = None) -> None:
    random = Random(int(height))
    model.lathe(at, [(height / 22, 0), (height / 26, height / 4)], [INK, colors[0]], 6)
    for tier in range(5):
        base, radius = at[1] + height * (0.14 + 0.15 * tier), height * (0.27 - 0.045 * tier)
        model.lathe((at[0], base, at[2]), [(radius, 0), (radius * 0.55, height * 0.09)], colors, 14,
                    lambda: random.uniform(0.8, 1.1))
        model.lathe((at[0], base, at[2]), [(radius * 0.62, height * 0.08), (0, height * 0.26)], snow
                    or colors, 14)


def crystals(model: Sculpture, at: Point, height: float, colors: Ramp) -> None:
    for lean, share in ((-0.5, 0.55), (0.05, 1), (0.5, 0.7), (-0.15, 0.4)):
        tall, radius = height * share, height / 9
        rings = [[(at[0] + lean * (up + 12) + wide * math.cos(math.tau * side / 5), at[1] + up,
                   at[2] + 14 * share - 12 + wide * math.sin(math.tau * side / 5)) for side in range(6)]
                 for wide, up in ((radius * 0.6, 0), (radius, tall * 0.75), (0, tall))]
        model.skin(rings, colors)


def tower(model: Sculpture, at: Point, radius: float, height: float, walls: Ramp, roof: Ramp,
          sides: int = 12) -> None:
    def wall(p: Point) -> Ramp:
        return GOLD[1:] if 3 < (at[1] + height - p[1]) % 16 < 9 and abs(p[0] - at[0]) % 9 < 1.6 else walls

    model.lathe(at, [(radius, 0), (radius, height)], wall, sides)
    model.lathe(at, [(radius * 1.3, height), (radius * 0.5, height + radius),
                     (0, height + radius * (2.4 if sides > 4 else 1.2))], roof, sides)


def castle(model: Sculpture, base: float, walls: Ramp, roof: Ramp, scale: float = 1) -> None:
    for x, z, radius, height in ((0, 6, 9, 50), (-17, 0, 7, 34), (16, 0, 7, 28), (-33, -5, 6, 18),
                                 (32, -5, 6, 15), (2, -12, 11, 14)):
        tower(model, (x * scale, base, z), radius * scale, height * scale, walls, roof)


def floe(model: Sculpture, theme: Theme, radius: float) -> None:
    crag(model, (0, 0, 0), radius, 5, theme.pale, 0.95)


def iceberg(model: Sculpture, theme: Theme) -> None:
    for x, z, radius, height in ((0, 4, 32, 84), (-28, -4, 20, 40), (27, -6, 22, 52)):
        crag(model, (x, 0, z), radius, height, [*theme.deck, WHITE], 0.14)


def penguins(model: Sculpture, theme: Theme) -> None:
    def penguin(x: float, z: float, size: float) -> None:
        def coat(p: Point) -> Ramp:
            return theme.pale[2:] if math.hypot(p[0] - x + 1,
                                                (p[1] - 5 - 11 * size) / 1.6) < 6 * size else theme.first

        model.ball((x, 5 + 12 * size, z), 9 * size, coat, 1.45)
        model.ball((x, 5 + 27 * size, z), 6 * size, theme.first)
        model.tube([(x - 3 * size, 5 + 26 * size, 2 * size), (x - 11 * size, 5 + 25 * size, 0.3)], GOLD,
                   z - 5)
        model.ball((x - size, 6 + 29 * size, z - 7 * size), 1.2, [WHITE])
        for side in (-1, 1):
            model.tube([(x + side * 7 * size, 5 + 20 * size, 2.4), (x + side * 14 * size, 5 + 10 * size, 1)],
                       theme.first, z)
            model.ball((x + side * 4 * size, 6, z - 7), 3 * size, GOLD, 0.5)

    floe(model, theme, 34)
    penguin(-10, 0, 1.3)
    penguin(17, -4, 0.8)


def igloo(model: Sculpture, theme: Theme) -> None:
    def bricks(p: Point) -> Ramp:
        return theme.deck[:3] if p[1] % 8 < 1 or (p[0] + 6 * (p[1] // 8)) % 13 < 1 else theme.pale

    floe(model, theme, 44)
    for x, z, radius, paint in ((4, 4, 30, bricks), (-10, -20, 16, bricks), (-10, -30, 9, lambda _: GOLD)):
        model.lathe((x, 5, z), [(radius * math.cos(a / 8 * math.pi / 2),
                                 radius * 1.15 * math.sin(a / 8 * math.pi / 2)) for a in range(9)], paint)


def snowy_firs(model: Sculpture, theme: Theme) -> None:
    floe(model, theme, 38)
    conifer(model, (-8, 5, 4), 96, theme.second, theme.pale)
    conifer(model, (20, 5, -8), 54, theme.second, theme.pale)


def whale(model: Sculpture, theme: Theme) -> None:
    """Its tail, as it dives."""
    model.tube([(-8, 0, 13), (-3, 16, 9), (1, 30, 6), (1, 42, 4)], theme.first)
    for side in (-1, 1):
        model.tube([(1, 38, 3), (side * 10, 47, 8), (side * 22, 53, 7), (side * 34, 64, 0.5)], theme.first)
    for step in range(7):
        model.ball((-26 + 6 * step, 1 + step % 2 * 2, -13), 4.5, theme.pale[1:], 0.7, 4)


def ice_crystals(model: Sculpture, theme: Theme) -> None:
    floe(model, theme, 28)
    crystals(model, (0, 4, 0), 62, theme.second)


def ice_palace(model: Sculpture, theme: Theme) -> None:
    crag(model, (0, 0, 0), 62, 20, theme.pale, 0.75)
    castle(model, 19, [*theme.deck, WHITE], theme.second)


def cactus(model: Sculpture, theme: Theme) -> None:
    def ribs(p: Point) -> Ramp:
        return theme.first[:3] if p[0] % 4 < 1 else theme.first

    for path in ([(0, 0, 7), (0, 68, 7)], [(0, 24, 5), (-14, 26, 5), (-19, 33, 5), (-19, 50, 5)],
                 [(0, 34, 5), (13, 36, 5), (18, 43, 5), (18, 58, 5)]):
        model.tube(path, ribs)
        model.ball((path[-1][0], path[-1][1], 0), path[-1][2], ribs)
    model.ball((0, 76, -2), 3, GOLD)


def fronds(model: Sculpture, x: float, y: float, length: float, droop: float, colors: Ramp) -> None:
    for leaf in range(9):
        angle = math.pi * (leaf / 8 * 1.1 - 0.05)
        model.tube([(x + length * t * math.cos(angle),
                     y + length * t * (math.sin(angle) * 0.8 + 0.3 - droop * t),
                     0.6 + 3.6 * math.sin(math.pi * t)) for t in (step / 7 for step in range(8))], colors,
                   -3 - 4 * (leaf % 3))


def palm(model: Sculpture, theme: Theme) -> None:
    model.tube([(-8, 0, 6), (-7, 25, 4.5), (-2, 52, 3.6), (6, 80, 3)],
               lambda p: theme.second[:2] if p[1] % 6 < 1.5 else theme.second)
    fronds(model, 6, 80, 42, 0.75, theme.first)


def obelisk(model: Sculpture, theme: Theme) -> None:
    def carved(p: Point) -> Ramp:
        glyph = 22 < p[1] < 78 and p[1] % 9 < 5 and (p[0] + p[1] // 9) % 6 < 2
        return theme.second[:2] if glyph else theme.floor

    model.lathe((0, 0, 0), [(22, 0), (22, 6), (17, 6), (17, 12), (13, 12), (9, 88)], carved, 4)
    model.lathe((0, 88, 0), [(9, 0), (0, 14)], GOLD, 4)


def hoodoo(model: Sculpture, theme: Theme) -> None:
    def strata(p: Point) -> Ramp:
        return theme.second[:3] if p[1] % 13 < 4 else theme.second

    crag(model, (-4, 0, 0), 26, 58, strata, 0.35)
    crag(model, (-4, 58, 0), 20, 16, strata, 0.7)
    crag(model, (26, 0, -8), 15, 24, strata)


def tent(model: Sculpture, theme: Theme) -> None:
    def canvas(p: Point) -> Ramp:
        if abs(p[0] + 4) < (24 - p[1]) / 2.4:
            return [INK]
        return theme.deck if math.atan2(p[2], p[0]) // (math.pi / 7) % 2 else theme.pale

    model.lathe((0, 0, 0), [(32, 0), (29, 22), (35, 22), (14, 36), (1, 52), (1, 64)], canvas, 28)
    model.triangle((1, 64, 0), (16, 60, 0), (1, 56, 0), GOLD[1:2])


def camel(model: Sculpture, theme: Theme) -> None:
    for x, stride, z in ((-12, -4, -4), (-9, 3, 4), (14, 4, -4), (11, -3, 4)):
        model.tube([(x + stride, 0, 2.2), (x + stride / 2, 13, 1.8), (x, 30, 4)], theme.second, z)
    model.tube([(-19, 33, 3), (-12, 33, 10), (12, 33, 10), (20, 33, 3), (23, 22, 1)], theme.second)
    model.tube([(-14, 32, 6), (-25, 35, 4), (-28, 48, 3.4), (-31, 53, 4), (-41, 51, 2.4)], theme.second)
    model.ball((1, 40, -2), 11, lambda p: GOLD if p[0] % 7 < 2 else theme.deck, 1.1)


def pyramids(model: Sculpture, theme: Theme) -> None:
    def courses(p: Point) -> Ramp:
        return GOLD if p[1] > 66 else theme.floor[:3] if p[1] % 6 < 1 else theme.floor

    for x, z, size in ((-14, 10, 80), (58, -10, 42)):
        for side in (-1, 1):
            model.triangle((x + side * size * 0.95, 0, z), (x + size * 0.25, 0, z - size * 0.6), (x, size, z),
                           courses)


def oak(model: Sculpture, theme: Theme, bark: Ramp | None = None, leaves: Ramp | None = None) -> None:
    bark = bark or theme.deck[:3]
    model.tube([(0, 0, 10), (1, 8, 6), (-1, 30, 5), (0, 50, 4)], bark)
    for side in (-1, 1):
        model.tube([(0, 26, 3.5), (side * 18, 46, 2)], bark)
    foliage(model, (0, 66, 0), 44, 32, leaves or theme.first)


def poplars(model: Sculpture, theme: Theme) -> None:
    for x, z, height in ((-10, 6, 48), (15, -6, 34)):
        model.tube([(x, 0, 3), (x, 24, 2)], theme.deck[:3], z)
        model.ball((x, height + 11, z), height / 4, theme.first[:2], 3.3)
        foliage(model, (x, height + 8, z), height / 3, height * 1.1, theme.first)


def cottage(model: Sculpture, theme: Theme) -> None:
    tower(model, (0, 0, 0), 32, 30, theme.pale, theme.second, 4)
    model.lathe((14, 40, 0), [(5, 0), (5, 26), (0, 26)], theme.deck, 4)
    foliage(model, (-28, 9, -20), 13, 10, theme.first)


def haystacks(model: Sculpture, _theme: Theme) -> None:
    for x, z, size in ((-8, 4, 1), (20, -10, 0.6)):
        model.lathe((x, 0, z), [(r * size, h * size)
                                for r, h in ((22, 0), (23, 12), (19, 26), (10, 38), (1, 43), (1, 52))],
                    lambda p: GOLD[:2] if (p[0] * 2 + p[1] // 8 * 3) % 7 < 1.5 else GOLD)


def sheep(model: Sculpture, theme: Theme) -> None:
    dark = [INK, theme.second[0]]
    for x in (-10, -5, 7, 12):
        model.tube([(x, 0, 1.6), (x, 14, 2)], dark)
    model.ball((0, 21, 2), 15, theme.pale, 0.7)
    foliage(model, (0, 20, 0), 20, 14, theme.pale[1:])
    model.tube([(-15, 28, 4), (-20, 26, 5.5), (-27, 21, 3)], dark, -14)
    model.ball((-21, 31, -21), 1.1, [WHITE])
    model.ball((-16, 34, -15), 4, theme.pale[2:])


def sunflowers(model: Sculpture, theme: Theme) -> None:
    for x, height in ((-17, 38), (0, 58), (18, 44)):
        model.tube([(x / 2, 0, 1.6), (x, height, 1.2)], theme.first)
        model.tube([(x * 0.7, height / 3, 1), (x * 0.7 + 6, height / 3 + 5, 3),
                    (x * 0.7 + 12, height / 3 + 5, 0.4)], theme.first)
        for petal in range(10):
            model.ball((x + 7.5 * math.cos(petal * math.tau / 10),
                        height + 7.5 * math.sin(petal * math.tau / 10), -4), 3, GOLD[1:], 1, 4)
        model.ball((x, height, -6), 5, theme.deck[:2])


def windmill(model: Sculpture, theme: Theme) -> None:
    model.lathe((0, 0, 0), [(70, 0), (48, 9), (24, 14), (0, 15)], theme.floor[1:])
    model.lathe((0, 13, 0), [(15, 0), (10, 44)], lambda p: theme.deck[:2] if abs(p[0] + 2) < 3
                and p[1] % 22 > 12 else theme.pale)
    model.lathe((0, 57, 0), [(13, 0), (9, 8), (0, 14)], theme.second)
    tower(model, (32, 9, -8), 12, 11, theme.pale, theme.second, 4)
    for sail in range(4):
        c, s = math.cos(sail * math.pi / 2 + 0.6), math.sin(sail * math.pi / 2 + 0.6)
        model.tube([(0, 63, 1.3), (40 * c, 63 + 40 * s, 1)], theme.deck[:2], -18)
        for slat in range(10, 40, 5):
            model.skin([[(out * c - side * s, 63 + out * s + side * c, -16) for side in (0, 10)]
                        for out in (slat, slat + 4)], [WHITE])


def firs(model: Sculpture, theme: Theme) -> None:
    conifer(model, (-8, 0, 4), 150, theme.first)
    conifer(model, (26, 0, -12), 80, theme.first)


def toadstools(model: Sculpture, theme: Theme) -> None:
    def spotted(p: Point) -> Ramp:
        return [WHITE] if math.sin(p[0] * 0.42) * math.sin(p[1] * 0.55) > 0.72 else GOLD

    for x, z, size in ((-6, 4, 1), (22, -12, 0.5)):
        model.lathe((x, 0, z), [(9 * size, 0), (6 * size, 14 * size), (6 * size, 36 * size)], theme.deck)
        model.lathe((x, 34 * size, z),
                    [(r * size, h * size) for r, h in ((0, 2), (28, 0), (26, 9), (17, 19), (0, 24))], spotted)


def stump(model: Sculpture, theme: Theme) -> None:
    """A house in a tree stump."""
    def bark(p: Point) -> Ramp:
        if math.hypot(p[0] + 3, max(p[1] - 12, 0)) < 6 or math.hypot(p[0] - 7, p[1] - 29) < 3.5:
            return GOLD[1:]
        return theme.second[:2] if p[0] % 6 < 1 else theme.second

    model.lathe((0, 0, 0), [(27, 0), (19, 9), (17, 38)], bark)
    model.lathe((0, 37, 0), [(25, 0), (17, 9), (7, 18), (0, 30)], theme.first)


def dolmen(model: Sculpture, theme: Theme) -> None:
    for x in (-19, 19):
        crag(model, (x, 0, 0), 12, 46, lambda p: theme.first if p[1] < 9 + 4 * math.sin(p[0]) else theme.deck,
             0.8)
    model.tube([(-36, 52, 1), (-33, 52, 8), (33, 54, 9), (36, 54, 1)],
               lambda p: theme.first if p[1] > 57 + 2 * math.sin(p[0] / 2) else theme.deck)


def great_tree(model: Sculpture, theme: Theme) -> None:
    for side in (-1, 1):
        model.tube([(side * 30, 0, 3), (side * 12, 8, 7), (side * 6, 28, 8), (side * 14, 46, 5),
                    (side * 44, 60, 3)], theme.second)
    for x, y, width in ((-46, 62, 30), (46, 64, 32), (0, 74, 46)):
        foliage(model, (x, y, 4), width, 22, theme.first)
    for x, y in ((-58, 42), (-30, 44), (34, 44), (60, 45), (0, 24)):
        model.ball((x, y, -14), 2.6, GOLD[1:])


def islet(model: Sculpture, theme: Theme, radius: float, level: float) -> None:
    crag(model, (0, level, 0), radius, 2 - level, theme.second, 0.1)
    model.lathe((0, level, 0), [(radius * 1.05, -2), (radius, 3), (0, 5)], theme.first, 12)


def wooded_islet(model: Sculpture, theme: Theme) -> None:
    islet(model, theme, 32, 38)
    model.tube([(0, 40, 4), (-2, 62, 3)], theme.second)
    foliage(model, (-2, 76, 0), 26, 20, theme.first)


def temple(model: Sculpture, theme: Theme) -> None:
    islet(model, theme, 36, 36)
    for x in (-20, -7, 7, 20):
        model.lathe((x, 40, abs(x) / 2 - 14), [(4, 0), (3, 3), (3, 26), (4, 28)], theme.pale, 8)
    model.lathe((0, 66, 0), [(27, 0), (27, 4), (23, 5), (19, 15), (9, 22), (1, 24), (0, 34)], GOLD)


def airship(model: Sculpture, theme: Theme) -> None:
    hull = [(-46 * math.cos(step * math.pi / 14), 40, 0.5 + 19 * math.sin(step * math.pi / 14))
            for step in range(15)]
    model.tube(hull, lambda p: theme.deck if p[0] % 24 < 7 else theme.pale)
    for side in (-1, 1):
        model.triangle((28, 40, 0), (52, 40 + side * 22, 0), (50, 40, 0), GOLD[:2])
        model.tube([(side * 10, 12, 0.7), (side * 14, 24, 0.7)], [INK])
    model.tube([(-19, 13, 1), (-12, 10, 6), (12, 10, 6), (17, 13, 1)], lambda p: GOLD[2:] if p[0] % 7 < 3
               and p[1] > 10 else theme.second)


def balloon(model: Sculpture, theme: Theme) -> None:
    crown = [(26 * math.cos(step * math.pi / 16), 56 + 26 * math.sin(step * math.pi / 16))
             for step in range(-3, 9)]
    model.lathe((0, 0, 0), [(5, 20), *crown], lambda p: GOLD if p[1] % 18 < 9 else theme.deck)
    for side in (-1, 1):
        model.tube([(5 * side, 8, 0.6), (5 * side, 22, 0.6)], [INK])
    model.lathe((0, 1, 0), [(0, 0), (6, 0), (7, 8), (0, 8)], theme.second, 8)


def sky_crystals(model: Sculpture, theme: Theme) -> None:
    islet(model, theme, 22, 26)
    crystals(model, (0, 29, 0), 50, theme.deck)


def thunderhead(model: Sculpture, theme: Theme) -> None:
    for x, y, width, height in ((0, 34, 30, 28), (-26, 18, 26, 17), (28, 18, 26, 16)):
        foliage(model, (x, y, 0), width, height, theme.pale)


def sky_castle(model: Sculpture, theme: Theme) -> None:
    islet(model, theme, 44, 34)
    castle(model, 37, theme.pale, theme.deck, 0.85)


PLACES: dict[str, list[Build]] = {
    "ice": [ice_palace, iceberg, penguins, igloo, snowy_firs, whale, ice_crystals],
    "desert": [pyramids, cactus, palm, obelisk, hoodoo, tent, camel],
    "meadow": [windmill, oak, poplars, cottage, haystacks, sheep, sunflowers],
    "forest": [great_tree, firs, toadstools, stump, dolmen, lambda model,
               theme: fronds(model, 0, 0, 40, 0.3, theme.first),
               lambda model, theme: oak(model, theme, theme.deck, theme.second)],
    "sky": [sky_castle, wooded_islet, temple, airship, balloon, sky_crystals, thunderhead],
}


def sculpted(build: Build, theme: Theme, landmark: bool) -> Image.Image:
    """Cut to its width and height, but with the point that it stands on kept in place."""
    model = Sculpture(220, 180, 0 if landmark else 0.2)
    build(model, theme)
    image = model.image(theme.far[0] if landmark else INK)
    shown = [(x, y) for y in range(image.height) for x in range(image.width) if image.getpixel((x, y)) != KEY]
    reach = max(max(110 - x, x - 109) for x, _ in shown)
    return image.crop((110 - reach, shown[0][1], 110 + reach, image.height - (7 if landmark else 0)))


def props(name: str, theme: Theme) -> dict[str, Image.Image]:
    return {f"prop-{number}" if number else "landmark": sculpted(build, theme, number == 0)
            for number, build in enumerate(PLACES[name])}

"""Lyre Sound: a sea of islands under a ringed planet."""

import math
from random import Random

from PIL import Image

from pixels import Ramp, blank
from ride_palette import DECK, SOUND
from ride_parts import LAYER_WIDTH, clouds, crag, mountains, props
from sculpt import Point, Sculpture

VIOLET, BLUE, ROSE, AMBER, STONE = SOUND
ROCK = (DECK[1], VIOLET[0], STONE[0], STONE[1])
LAMP = AMBER[3:]


def rock(model: Sculpture, at: Point, radius: float, height: float, seed: int) -> None:
    """With foam where it meets the water."""
    crag(model, at, radius, height, seed, lambda p: BLUE[2:] if p[1] - at[1] < 1.5 else ROCK)


def blossom(model: Sculpture, at: Point, radius: float, seed: int) -> None:
    random = Random(seed)
    for _ in range(22):
        across, deep = random.uniform(-1, 1), random.uniform(-0.6, 0.6)
        rise = (1 - across * across) * random.uniform(0, 0.6)
        model.ball((at[0] + across * radius, at[1] + rise * radius, at[2] + deep * radius),
                   radius * random.uniform(0.22, 0.38), ROSE, 0.75, 4)


def house(model: Sculpture, at: Point, radius: float, height: float, roof: Ramp) -> None:
    """A storey with lit windows, under a roof whose eaves turn up."""
    def wall(p: Point) -> Ramp:
        return LAMP if 0.25 < (p[1] - at[1]) / height < 0.7 and (p[0] - at[0]) % 6 < 2.5 else STONE[:3]

    model.lathe(at, [(radius, 0), (radius, height)], wall, 4)
    model.lathe(at, [(radius, height - 1), (radius * 1.7, height + 1), (radius * 1.1, height + 3),
                     (radius * 0.6, height + 7), (0, height + 11)], roof, 4)


def lighthouse(model: Sculpture) -> None:
    rock(model, (0, 0, 0), 30, 20, 1)
    rock(model, (-28, 0, -6), 12, 9, 2)
    model.lathe((-3, 20, 0), [(13, 0), (8, 66)], lambda p: BLUE if p[1] // 13 % 2 else STONE)
    model.lathe((-3, 84, 0), [(8, 0), (13, 4), (13, 7), (0, 7)], VIOLET)
    model.lathe((-3, 91, 0), [(7, 0), (7, 12)], lambda p: AMBER[1:2] if p[0] % 5 < 1 else LAMP)
    model.lathe((-3, 103, 0), [(11, 0), (6, 6), (1, 10), (0.6, 15)], BLUE)
    house(model, (14, 19, -10), 10, 11, ROSE)


def pagoda(model: Sculpture) -> None:
    rock(model, (0, 0, 0), 38, 14, 3)
    for storey in range(4):
        house(model, (0, 14 + 21 * storey, 0), 20 - 3.4 * storey, 16, BLUE)
    model.lathe((0, 100, 0), [(2.5, 0), (1, 5), (3, 8), (1, 11), (0.4, 19)], AMBER)
    blossom(model, (-30, 19, -14), 12, 4)


def tree(model: Sculpture) -> None:
    rock(model, (2, 0, 0), 26, 42, 5)
    rock(model, (27, 0, -8), 13, 16, 6)
    model.tube([(4, 40, 7), (-2, 54, 4.5), (4, 67, 4), (-4, 84, 3)], AMBER[:2])
    model.tube([(2, 64, 3), (18, 70, 2.5), (32, 78, 2)], AMBER[:2])
    model.tube([(-1, 55, 3), (-20, 62, 2), (-34, 68, 2)], AMBER[:2])
    for seed, (x, y, radius) in enumerate(((-4, 90, 27), (33, 77, 18), (-35, 68, 17))):
        blossom(model, (x, y, 0), radius, seed)


def junk(model: Sculpture) -> None:
    """A boat with battened sails."""
    stations = [step / 6 - 1 for step in range(13)]
    model.skin([[(52 * s * (0.7 + 0.3 * up), up * (13 + 13 * s * s), -(5 + 9 * up) * (1 - s ** 4))
                 for s in stations] for up in (0, 0.5, 1)],
               lambda p: AMBER[:1] if p[1] % 5 < 1 else AMBER[:3])
    for x, height, width in ((-30, 62, 24), (0, 92, 38), (36, 50, 20)):
        model.tube([(x, 8, 1.3), (x, height + 26, 1)], AMBER[:2], 2)
        rows = [row / 10 for row in range(11)]
        model.skin([[(x + width * (along - 0.35) * (1 - 0.55 * up ** 3),
                      24 + height * up * (0.84 + along / 6),
                      -6 * math.sin(math.pi * along) - 3 * (row % 2)) for along in (0, 0.25, 0.5, 0.75, 1)]
                    for row, up in enumerate(rows)], AMBER[1:])
    for x in (-52, 52):
        model.ball((x, 31, -4), 3, LAMP)


def balloon(model: Sculpture) -> None:
    def gore(p: Point) -> Ramp:
        return AMBER if 62 < p[1] < 68 else STONE if math.atan2(p[2], p[0]) // (math.pi / 7) % 2 else ROSE

    crown = [(36 * math.cos(step / 8 * math.pi / 2), 80 + 36 * math.sin(step / 8 * math.pi / 2))
             for step in range(-3, 9)]
    model.lathe((0, 0, 0), [(8, 30), (19, 45), *crown], gore, 28)
    for side in (-1, 1):
        model.tube([(7 * side, 12, 0.6), (8 * side, 32, 0.6)], STONE[:2])
    model.ball((0, 24, 0), 3.5, LAMP, 1.5)
    model.lathe((0, 2, 0), [(0, 0), (8, 0), (10, 11), (0, 11)], AMBER[:3], 8)


def arch(model: Sculpture) -> None:
    """A ruined belfry."""
    def masonry(p: Point) -> Ramp:
        return STONE[:2] if p[1] % 9 < 1 or (p[0] + 5 * (p[1] // 9)) % 11 < 1 else STONE

    for side in (-1, 1):
        rock(model, (30 * side, 0, 0), 22, 14, 8 + side)
        model.lathe((30 * side, 13, 0), [(13, 0), (13, 6), (10, 8), (10, 52), (13, 54), (13, 58), (0, 58)],
                    masonry, 4)
    model.tube([(30 * math.cos(math.pi * step / 10), 70 + 32 * math.sin(math.pi * step / 10), 7.5)
                for step in range(11)], masonry)
    model.lathe((0, 58, 0), [(15, 0), (11, 6), (9, 19), (5, 25), (1, 26), (1, 38)], AMBER)
    model.ball((0, 55, 0), 3, AMBER[:2])
    blossom(model, (-24, 94, -9), 13, 7)


def buoy(model: Sculpture) -> None:
    """A paper lantern on a raft."""
    model.lathe((0, 4, 0), [(44, 0), (48, 6), (44, 12), (0, 14)], VIOLET, 8)
    model.ball((0, 54, 0), 36, lambda p: AMBER[1:3] if p[1] % 16 < 3 else AMBER[2:], 1.1)
    model.lathe((0, 88, 0), [(32, 0), (14, 10), (0, 24)], ROSE, 6)


def lyre() -> Image.Image:
    """The landmark. The game draws its seven strings, so that they can sound."""
    model = Sculpture(136, 117, 0.05, 0.85)
    for seed, (x, radius, height) in enumerate(((0, 46, 20), (-46, 28, 11), (48, 28, 14))):
        rock(model, (x, -6, 0), radius, height + 6, 20 + seed)
    model.lathe((0, 20, 0), [(24, 0), (24, 3), (17, 4), (14, 9)], STONE, 8)
    model.ball((0, 39, 0), 25, lambda p: AMBER[:1] if math.hypot(p[0], p[1] - 39) < 4.5 else AMBER, 0.52)
    for side in (-1, 1):
        arm = [(14, 36, 8), (27, 45, 7.5), (35, 58, 6.5), (35, 71, 5.5), (29, 84, 5), (24, 96, 4.5),
               (24, 108, 4), (28, 118, 3.6), (35, 123, 3.2), (41, 120, 3), (41, 114, 2.6)]
        model.tube([(side * x, y, radius) for x, y, radius in arm], AMBER)
        model.ball((side * 37.5, 113, -2), 4.2, AMBER)
        model.ball((side * 33, 104, -5), 3.6, BLUE)
        house(model, (side * 47, 11, -14), 7, 7, BLUE)
        blossom(model, (side * 29, 19, -24), 9, side)
    model.tube([(-32, 104, 2.6), (32, 104, 2.6)], STONE, -5)
    return model.image(VIOLET[0])


def planet() -> Image.Image:
    model = Sculpture(176, 92, 0, 0.85)
    centre, lean = 49, 0.26

    def belts(p: Point) -> Ramp:
        latitude = p[1] - centre - lean * p[0] - 0.22 * p[2] + 1.2 * math.sin(p[0] / 6)
        return (VIOLET[0], *(ROSE[1:], VIOLET[1:], (ROSE[1], ROSE[3], STONE[3]))[int(latitude // 7) % 3])

    model.ball((0, centre, 0), 46, belts, steps=32)
    turns = [(math.cos(math.tau * step / 96), math.sin(math.tau * step / 96)) for step in range(97)]
    for inner, outer, color in ((60, 68, ROSE[2]), (68, 82, AMBER[3]), (87, 98, ROSE[3])):
        model.skin([[(reach * x, centre + reach * (lean * x + 0.2 * z), reach * z) for x, z in turns]
                    for reach in (inner, outer)], [color])
    return model.image(None, 0.9)


def town() -> Image.Image:
    """The near layer: islands with lit towers. Its ends are open water, so it repeats sideways."""
    random = Random(5)
    model = Sculpture(LAYER_WIDTH, 44, 0)
    walls = (DECK[2], DECK[3], VIOLET[1])
    for middle in (-430, -270, -130, 110, 260, 420):
        reach = random.randint(34, 62)
        model.lathe((middle, -7, 0), [(reach, 0), (reach * 0.7, 6), (reach * 0.3, 11), (0, 12)], ROCK[:3], 9)
        for _ in range(reach // 5):
            x = random.uniform(-0.7, 0.7)
            at, height = (middle + x * reach, -6.0, -reach * 0.5), random.uniform(9, 30) * (1.1 - abs(x))
            model.lathe(at, [(4, 0), (4, height)],
                        lambda p: LAMP if p[1] % 5 < 1 and (p[0] + p[1] // 5) % 4 < 1 else walls, 4)
            model.lathe(at, [(5.5, height), (2, height + 3), (0, height + 8)], ROSE[:3], 6)
    return model.image(None)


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


def pictures() -> dict[str, Image.Image]:
    return {"ground": sea(), "landmark": lyre(), "sky": planet(), "near": town(),
            "far": mountains(VIOLET[:2], (VIOLET[2], ROSE[3]), 25),
            "clouds": clouds((VIOLET[1], ROSE[2], ROSE[3], AMBER[3])),
            **props(lighthouse, pagoda, tree, junk, arch, balloon, buoy)}

"""Harp Dunes: a desert of domes and arches under two moons."""

import math
from random import Random

from PIL import Image

from pixels import Ramp, blank, shade
from ride_palette import DUNES
from ride_parts import LAYER_WIDTH, SIDE, arc, clouds, crag, moon, props
from sculpt import Point, Sculpture

VIOLET, BLUE, ROSE, AMBER, STONE = DUNES
SANDSTONE = (VIOLET[0], *AMBER)
LAMP = AMBER[3:]


def strata(p: Point) -> Ramp:
    return (VIOLET[0], *ROSE) if (p[1] + 2 * math.sin(p[0] / 9)) % 17 < 7 else SANDSTONE[:4]


def drift(model: Sculpture, x: float, radius: float) -> None:
    model.lathe((x, 0, 0), [(radius, 0), (radius * 0.6, 4), (0, 7)], AMBER[:3], 12)


def dome(model: Sculpture, at: Point, radius: float, paint: Ramp) -> None:
    """An onion, under a gilt spike."""
    profile = ((0.8, 0), (1, 0.3), (1.03, 0.6), (0.85, 0.95), (0.45, 1.25), (0.12, 1.5))
    model.lathe(at, [(radius * out, radius * up) for out, up in profile], paint)
    model.lathe(at, [(radius * 0.14, radius * 1.45), (0.3, radius * 2.1)], AMBER[2:], 6)


def hall(model: Sculpture, at: Point, radius: float, height: float, sides: int = 12) -> None:
    """A storey with a row of lit arches and a tiled cornice."""
    def wall(p: Point) -> Ramp:
        up, across = (p[1] - at[1]) / height, abs((p[0] - at[0]) % 8 - 4)
        lit = 0.25 < up < 0.72 - across / 16 and across > 2.4
        return BLUE[1:] if up > 0.88 else LAMP if lit else STONE[:3]

    model.lathe(at, [(radius, 0), (radius, height), (radius + 2, height + 1), (0, height + 1)], wall, sides)


def palm(model: Sculpture, x: float, height: float, lean: float, z: float = 0) -> None:
    model.tube([(x + lean * (step / 6) ** 2, height * step / 6, 3.2 - step / 4) for step in range(7)],
               lambda p: AMBER[:1] if p[1] % 5 < 1 else AMBER[:3], z)
    for reach, lift in ((-1, 0.2), (-0.9, 0.9), (-0.4, 1.3), (0.4, 1.3), (0.9, 0.9), (1, 0.2), (-0.6, -0.2),
                        (0.6, -0.2)):
        steps = [step / 6 for step in range(7)]
        model.tube([(x + lean + reach * height * 0.32 * t, height + height * 0.26 * (lift * t - 0.8 * t * t),
                     0.4 + height / 30 * math.sin(math.pi * t)) for t in steps], BLUE[:3], z - 3)


def minaret(model: Sculpture) -> None:
    drift(model, 0, 34)
    for y, radius, height in ((3, 15, 30), (34, 11, 28), (63, 8, 24)):
        hall(model, (0, y, 0), radius, height)
    dome(model, (0, 88, 0), 13, BLUE)
    palm(model, -26, 36, -5, -10)


def palace(model: Sculpture) -> None:
    drift(model, 0, 60)
    hall(model, (0, 3, 0), 42, 24, 8)
    hall(model, (0, 28, 0), 23, 20)
    dome(model, (0, 49, 0), 28, BLUE)
    for x in (-46, 46):
        hall(model, (x, 2, -14), 7, 46)
        dome(model, (x, 49, -14), 9, AMBER)


def arch(model: Sculpture) -> None:
    """The wind has cut it from layered rock."""
    random = Random(2)
    drift(model, 0, 58)
    crag(model, (-36, 0, 0), 22, 62, 1, strata)
    crag(model, (36, 0, 0), 19, 56, 2, strata)
    model.tube([(x, y, radius * random.uniform(0.8, 1.2)) for x, y, radius in arc(0, 52, 36, 40, 12)[::2]],
               strata)
    crag(model, (-12, 96, 0), 12, 14, 3, strata)


def oasis(model: Sculpture) -> None:
    drift(model, 0, 56)
    for x, height, lean, z in ((-8, 96, -12, 6), (12, 76, 20, 0), (-26, 52, -14, -8)):
        palm(model, x, height, lean, z)
    model.lathe((24, 2, -22), [(24, 0), (21, 14), (9, 23), (0, 36)],
                lambda p: LAMP if abs(p[0] - 22) < 7 - p[1] / 3 else ROSE if p[0] // 5 % 2 else STONE, 10)


def yacht(model: Sculpture) -> None:
    """It sails on sand."""
    model.tube([(-50, 30, 1), (-36, 20, 7), (0, 16, 9), (36, 20, 7), (54, 34, 1)], SANDSTONE[:4])
    for x in (-28, 28):
        model.tube(arc(x, 11, 10, 10, 2, 1), VIOLET, -12)
    model.tube([(0, 18, 1.8), (0, 108, 1.2)], AMBER[:2], 3)
    model.skin([[(-44 + 78 * up + along * 90 * (1 - up), 34 + 82 * up,
                  -9 * math.sin(math.pi * along) * (1 - up))
                 for along in (0, 0.2, 0.4, 0.6, 0.8, 1)] for up in (0, 0.25, 0.5, 0.75, 1)],
               lambda p: ROSE[1:] if (p[1] - p[0] / 3) // 14 % 2 else STONE[1:])


def kite(model: Sculpture) -> None:
    for corner, other, paint in (((0, 118), (-34, 86), BLUE[2:]), ((0, 118), (34, 86), ROSE[2:]),
                                 ((0, 40), (-34, 86), AMBER[2:]), ((0, 40), (34, 86), BLUE[1:])):
        model.triangle((0, 86, -6), (*corner, 0), (*other, 0), paint)
    tail = [(14 * math.sin(step / 2), 40 - 3.4 * step, 1.0) for step in range(12)]
    model.tube(tail, STONE)
    for x, y, _ in tail[2::3]:
        model.ball((x, y, 0), 6, ROSE[1:], 0.5)


def brazier(model: Sculpture) -> None:
    model.lathe((0, 0, 0), [(34, 0), (30, 10), (14, 18), (12, 42), (38, 58), (40, 66), (0, 66)], SANDSTONE, 8)
    model.lathe((0, 62, 0), [(20, 0), (27, 14), (17, 32), (0, 56)], AMBER[2:], 7)


def harp() -> Image.Image:
    """The landmark. The game draws its seven strings, so that they can sound."""
    model = Sculpture(136, 117, 0.05, 0.85)
    for seed, (x, radius, height) in enumerate(((0, 52, 22), (-50, 24, 14), (52, 24, 10))):
        crag(model, (x, -6, 0), radius, height + 6, seed, strata)
    model.lathe((0, 22, 0), [(40, 0), (40, 4), (35, 5), (35, 9), (0, 9)], STONE, 8)
    model.lathe((-30, 30, 0), [(8, 0), (5, 6), (4, 74), (8, 80), (8, 86), (0, 86)],
                lambda p: BLUE if p[1] % 24 < 4 else AMBER)
    dome(model, (-30, 115, 0), 6, BLUE)
    model.tube([(-30, 110, 5), (-18, 113, 5), (-6, 108, 5), (6, 98, 5), (18, 92, 5), (30, 94, 5),
                (40, 102, 4)], AMBER)
    model.tube([(-26, 33, 8), (0, 36, 9), (20, 44, 9), (33, 66, 7), (40, 102, 4)], AMBER)
    model.ball((41, 104, -3), 6, BLUE)
    palm(model, -58, 36, -4, -20)
    palm(model, 58, 30, 5, -20)
    return model.image(VIOLET[0])


def moons() -> Image.Image:
    model = Sculpture(176, 100, 0)
    moon(model, (-14, 52, 0), 38, (VIOLET[1], VIOLET[2], ROSE[3], STONE[2], STONE[3]))
    moon(model, (48, 74, 0), 13, BLUE)
    return model.image(None, 0.9)


def mesas() -> Image.Image:
    random = Random(4)
    model = Sculpture(LAYER_WIDTH, 60, 0)
    for middle in range(-470, 480, 47):
        radius, height = random.uniform(7, 26), random.uniform(18, 52)
        at = (middle + random.uniform(-10, 10), -7.0, 0.0)
        model.lathe(at, [(radius + 14, 0), (radius + 1, height * 0.45)], VIOLET[:2], 7)
        model.lathe(at, [(radius, height * 0.4), (radius * 0.9, height), (0, height)],
                    lambda p: (VIOLET[1], ROSE[1], ROSE[2]) if p[1] % 9 < 2 else (VIOLET[1], *ROSE[2:]), 9,
                    lambda: random.uniform(0.85, 1.1))
    return model.image(None)


def towns() -> Image.Image:
    random = Random(6)
    model = Sculpture(LAYER_WIDTH, 44, 0)
    for middle in (-420, -250, -90, 130, 290, 430):
        model.lathe((middle, -7, 20), [(70, 0), (34, 7), (0, 13)], ROSE[:3], 5)
        for _ in range(6):
            x, radius, height = middle + random.uniform(-30, 30), random.uniform(2, 6), random.uniform(7, 14)
            height += 30 / radius
            model.lathe((x, -7, -60), [(radius, 0), (radius, height)],
                        lambda p: LAMP if p[1] % 6 < 2 and p[0] % 4 < 1 else VIOLET[:3], 6)
            dome(model, (x, height - 7, -60), radius + 1, BLUE[:3])
    return model.image(None)


def sand() -> Image.Image:
    """Ripples with a lit slope and a short, shaded one."""
    image = blank(SIDE, SIDE)
    for y in range(SIDE):
        for x in range(SIDE):
            turn = math.tau / SIDE
            along = y + 7 * math.sin(2 * turn * x + turn * y) + 3 * math.sin(5 * turn * x - 2 * turn * y)
            image.putpixel((x, y), shade((ROSE[1], AMBER[1]), (along % 32 - 1) / 9, x, y, 0.7))
    return image


def pictures() -> dict[str, Image.Image]:
    return {"ground": sand(), "landmark": harp(), "sky": moons(), "far": mesas(), "near": towns(),
            "clouds": clouds((VIOLET[2], ROSE[2], ROSE[3], AMBER[3])),
            **props(minaret, palace, arch, oasis, yacht, kite, brazier)}

"""Chime Fjord: pack ice under the northern lights."""

import math
from random import Random

from PIL import Image

from pixels import BAYER, Ramp, blank, shade
from ride_palette import DECK, FJORD
from ride_parts import LAYER_WIDTH, SIDE, arc, clouds, crag, mountains, props
from sculpt import Point, Sculpture

VIOLET, BLUE, ROSE, AMBER, STONE = FJORD
ICE = (*BLUE, STONE[3])
SNOW = STONE[1:]
LAMP = AMBER[3:]


def floe(model: Sculpture, at: Point, radius: float, height: float, seed: int) -> None:
    crag(model, at, radius, height, seed, lambda p: SNOW if p[1] - at[1] > height - 3 else ICE[:4])


def shard(model: Sculpture, at: Point, radius: float, height: float, lean: float, paint: Ramp) -> None:
    model.skin([[(at[0] + lean * up + radius * out * math.cos(side * math.tau / 5 + 0.4), at[1] + height * up,
                  at[2] + radius * out * math.sin(side * math.tau / 5 + 0.4)) for side in range(6)]
                for out, up in ((0.7, 0), (1, 0.75), (0, 1))], paint)


def fir(model: Sculpture, at: Point, height: float) -> None:
    random = Random(int(height))
    for tier in range(5):
        foot, radius = (at[0], at[1] + height * (0.06 + 0.17 * tier), at[2]), height * (0.25 - 0.042 * tier)
        model.lathe(foot, [(radius, 0), (radius * 0.6, height * 0.09)], (DECK[1], *BLUE[:2]), 12,
                    lambda: random.uniform(0.8, 1.1))
        model.lathe(foot, [(radius * 0.7, height * 0.08), (0, height * 0.26)], SNOW, 12)


def storey(model: Sculpture, at: Point, radius: float, height: float, peak: float) -> None:
    """Logs and lit windows, under a steep roof of snow."""
    def wall(p: Point) -> Ramp:
        lit = 0.25 < (p[1] - at[1]) / height < 0.7 and (p[0] - at[0]) % 9 < 4
        return LAMP if lit else (DECK[1], *AMBER[:2]) if p[1] % 3 > 1 else (DECK[1], AMBER[0])

    model.lathe(at, [(radius, 0), (radius, height)], wall, 4)
    model.lathe(at, [(radius * 1.35, height - 1), (radius * 0.6, height + peak * 0.45), (0, height + peak)],
                SNOW, 4)


def crystals(model: Sculpture) -> None:
    floe(model, (0, 0, 0), 40, 9, 1)
    for x, z, radius, height, lean, paint in ((0, 4, 13, 108, 5, ICE), (-14, -4, 10, 70, -22, ROSE),
                                              (15, -5, 10, 58, 22, VIOLET), (-2, -18, 7, 34, -5, ICE)):
        shard(model, (x, 7, z), radius, height, lean, paint)


def steeple(model: Sculpture) -> None:
    floe(model, (0, 0, 0), 48, 10, 2)
    for y, radius, height, peak in ((10, 29, 18, 24), (38, 19, 16, 22), (64, 11, 15, 40)):
        storey(model, (4, y, 0), radius, height, peak)
    fir(model, (-34, 9, -14), 44)


def firs(model: Sculpture) -> None:
    floe(model, (0, 0, 0), 50, 14, 3)
    for x, z, height in ((2, 8, 100), (-26, -6, 68), (27, -10, 54)):
        fir(model, (x, 13, z), height)


def bear(model: Sculpture) -> None:
    floe(model, (0, 0, 0), 60, 12, 4)
    fur = (STONE[1], STONE[2], STONE[3], STONE[3])
    model.tube([(-38, 46, 3), (-31, 47, 16), (-10, 47, 19), (14, 49, 17), (28, 56, 11), (38, 62, 10.5),
                (46, 63, 6), (55, 64, 4)], fur)
    for x, z in ((-30, -10), (-18, 9), (10, -10), (22, 9)):
        model.tube([(x + 3, 12, 6.5), (x, 20, 6), (x + 1, 42, 9)], fur, z)
    model.ball((33, 73, -5), 3.6, fur)
    model.ball((55, 65, -2), 2.8, DECK[:1])
    model.ball((42, 68, -9), 1.6, DECK[:1])


def igloo(model: Sculpture) -> None:
    def blocks(p: Point) -> Ramp:
        return BLUE[1:3] if p[1] % 9 < 1.2 or (p[0] + 7 * (p[1] // 9)) % 15 < 1.2 else SNOW

    floe(model, (0, 0, 0), 60, 8, 5)
    model.lathe((4, 8, 0), [(38 * math.cos(step / 4), 42 * math.sin(step / 4)) for step in range(7)]
                + [(0, 42)], blocks)
    model.ball((-8, 19, -34), 11, AMBER[2:], 1.2)
    model.tube(arc(-8, 14, 14, 20, 4), blocks, -40)
    fir(model, (42, 7, 10), 74)


def lantern(model: Sculpture) -> None:
    """A paper one, which its flame lifts."""
    model.lathe((0, 20, 0), [(15, 0), (25, 30), (31, 60), (26, 76), (0, 86)],
                lambda p: AMBER[3:] if p[1] < 44 else AMBER[2:] if p[1] < 78 else AMBER[1:3], 8)
    model.ball((0, 14, 0), 6, STONE[3:], 1.4)


def cairn(model: Sculpture) -> None:
    floe(model, (0, 0, 0), 48, 22, 6)
    for x, height, lean in ((0, 92, 4), (-14, 54, -18), (14, 46, 20)):
        shard(model, (x, 20, 0), 15, height, lean, ICE[1:])


def chimes() -> Image.Image:
    """The landmark: an arch of ice. The game draws the seven chimes that hang in it."""
    model = Sculpture(136, 117, 0.05, 0.85)
    for seed, (x, radius, height) in enumerate(((0, 54, 24), (-50, 24, 14), (50, 24, 17))):
        floe(model, (x, -6, 0), radius, height + 6, seed)
    model.tube([(32, 20, 10), *arc(0, 72, 31, 34, 7)[::4], (-32, 20, 10)], ICE)
    for x, y, height, lean in ((0, 108, 20, 0), (13, 105, 17, 7), (24, 96, 18, 14), (33, 78, 17, 17),
                               (37, 22, 44, 17)):
        for side in (-1, 1):
            shard(model, (side * x, y, 3), 5, height, side * lean, ROSE if x in (13, 37) else ICE[1:])
    model.ball((0, 105, -9), 5.5, AMBER[1:])
    for side in (-1, 1):
        fir(model, (side * 58, 12, -20), 34)
    return model.image(VIOLET[0])


def aurora() -> Image.Image:
    """Curtains that are bright at the hem and thin out upward."""
    random = Random(3)
    image = blank(360, 120)
    colors = (BLUE[3], BLUE[2], BLUE[2], VIOLET[2], ROSE[2], ROSE[1], VIOLET[1])
    for hem, phase, start, end in ((58, 2, 60, 360), (88, 0, 0, 310)):
        ray = 0.0
        for x in range(start, end):
            ray = 0.6 * ray + 0.4 * random.random()
            body = math.sin(math.pi * (x - start + 0.5) / (end - start)) ** 0.6
            foot, length = round(hem + 12 * math.sin(x / 37 + phase) + 5 * math.sin(x / 13)), 22 + 52 * ray
            for up in range(min(round(length), foot)):
                y = foot - up
                if (BAYER[y % 4][x % 4] + 0.5) / 16 < 1.25 * body * (1 - up / length) ** 1.3:
                    image.putpixel((x, y), shade(colors, 7 * up / length, x, y, 1))
    return image


def shore() -> Image.Image:
    random = Random(7)
    model = Sculpture(LAYER_WIDTH, 44, 0)
    for middle in (-430, -280, -110, 90, 270, 430):
        floe(model, (middle, -7, 0), random.randint(44, 66), 9, middle)
        for _ in range(8):
            fir(model, (middle + random.uniform(-36, 36), 0, -10), random.uniform(12, 26))
        storey(model, (middle + random.uniform(-20, 20), 1, -40), 8, 7, 9)
    return model.image(None)


def pack_ice() -> Image.Image:
    """Plates with a lit rim, between leads of dark water."""
    random = Random(5)
    middles = [(x + random.uniform(0, 26), y + random.uniform(0, 26), random.random() < 0.3)
               for y in range(0, SIDE, 32) for x in range(0, SIDE, 32)]
    image = blank(SIDE, SIDE)
    for y in range(SIDE):
        for x in range(SIDE):
            (near, rise, thin), (other, _, _) = sorted(
                (math.hypot(math.remainder(x - mx, SIDE), math.remainder(y - my, SIDE)),
                 math.remainder(y - my, SIDE), is_thin) for mx, my, is_thin in middles)[:2]
            edge = other - near
            plate = VIOLET[1] if edge < 4 and rise > 0 else BLUE[1] if thin else STONE[0]
            image.putpixel((x, y), BLUE[0] if edge < 2 else STONE[1] if edge < 3.4 and rise < 0 else plate)
    return image


def pictures() -> dict[str, Image.Image]:
    return {"ground": pack_ice(), "landmark": chimes(), "sky": aurora(), "near": shore(),
            "far": mountains((BLUE[0], VIOLET[1]), (VIOLET[2], STONE[3]), 12),
            "clouds": clouds((VIOLET[1], VIOLET[2], VIOLET[3], ROSE[3])),
            **props(crystals, steeple, firs, bear, igloo, lantern, cairn)}

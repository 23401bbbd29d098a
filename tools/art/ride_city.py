"""Chord City: towers and neon on a plain of light."""

import math
from random import Random

from PIL import Image, ImageDraw

from pixels import Ramp, blank
from ride_palette import CITY, DECK
from ride_parts import LAYER_WIDTH, SIDE, arc, clouds, moon, props
from sculpt import Paint, Point, Sculpture

VIOLET, BLUE, ROSE, AMBER, STONE = CITY
STEEL = (DECK[1], DECK[2], DECK[3], STONE[1])


def windows(walls: Ramp, lamps: Ramp, pitch: int = 5) -> Paint:
    """Rows of them, in which most rooms are lit."""
    def paint(p: Point) -> Ramp:
        if p[0] % pitch >= pitch * 0.55 or p[1] % (pitch + 1) >= pitch * 0.55:
            return walls
        room = Random(p[0] // pitch * 91 + p[1] // (pitch + 1))
        return [room.choice(lamps)] if room.random() < 0.6 else DECK[:1]

    return paint


def block(model: Sculpture, at: Point, radius: float, height: float, paint: Paint, neon: Ramp,
          sides: int = 4) -> None:
    model.lathe(at, [(radius, 0), (radius, height), (0, height)], paint, sides)
    model.lathe(at, [(radius + 1, height - 2), (radius + 1, height)], neon[2:], sides)


def plaza(model: Sculpture, radius: float) -> None:
    block(model, (0, 0, 0), radius, 4, STEEL, VIOLET, 8)


def skyscraper(model: Sculpture) -> None:
    plaza(model, 34)
    for y, radius, height in ((4, 23, 46), (50, 17, 28), (78, 11, 18)):
        block(model, (0, y, 0), radius, height, windows(STEEL, AMBER[2:]), BLUE)
    model.lathe((0, 96, 0), [(7, 0), (2, 10), (0.5, 24)], STONE, 4)


def twins(model: Sculpture) -> None:
    plaza(model, 48)
    for x, height in ((-20, 104), (21, 82)):
        block(model, (x, 4, 0), 15, height, windows((DECK[1], *BLUE[:2]), BLUE[2:], 4), ROSE, 12)
        model.ball((x, height + 4, 0), 11, VIOLET, 0.7)
    model.tube([(-10, 58, 3.5), (10, 58, 3.5)], ROSE[2:], -6)


def wheel(model: Sculpture) -> None:
    plaza(model, 44)
    for side in (-1, 1):
        model.tube([(24 * side, 3, 3), (0, 66, 2)], STONE[:3], -8)
    model.tube(arc(0, 66, 46, 46, 1.8, 1), ROSE[2:])
    model.tube(arc(0, 66, 28, 28, 1.2, 1), BLUE[2:])
    for spoke in range(12):
        x, y = 46 * math.cos(math.tau * spoke / 12), 66 + 46 * math.sin(math.tau * spoke / 12)
        model.tube([(0, 66, 0.8), (x, y, 0.8)], VIOLET[2:], 2)
        model.ball((x, y - 4, -5), 5, (AMBER[1:], BLUE[1:], VIOLET[1:])[spoke % 3])
    model.ball((0, 66, -12), 6, AMBER[2:])


def speaker(model: Sculpture) -> None:
    """A building in the shape of one."""
    plaza(model, 48)
    model.skin([[(-30, y, 14), (-28, y, -14), (24, y, -14), (36, y, 14)] for y in (4, 112)], STEEL)
    model.tube([(-29, 111, 1.8), (24, 111, 1.8), (35, 116, 1.8)], ROSE[2:], -15)
    for y, radius in ((36, 21), (84, 14)):
        model.ball((-2, y, -2), radius, DECK[:3])
        model.tube(arc(-2, y + 4, radius, radius, 2, 1), BLUE[2:], -26)
        model.ball((-2, y + 4, -26), radius / 3, STONE)


def needle(model: Sculpture) -> None:
    plaza(model, 32)
    model.lathe((0, 4, 0), [(18, 0), (8, 22), (5, 56), (9, 72)], STONE[:3], 6)
    model.lathe((0, 72, 0), [(8, 0), (33, 9), (33, 11)], VIOLET)
    model.lathe((0, 83, 0), [(30, 0), (28, 6)], lambda p: DECK[:1] if p[0] % 6 < 1 else AMBER[2:])
    model.lathe((0, 89, 0), [(34, 0), (12, 8), (2, 12), (0.6, 30)], ROSE)


def airship(model: Sculpture) -> None:
    def hull(p: Point) -> Ramp:
        if abs(p[0]) > 34 or abs(p[1] - 68) > 9:
            return STONE
        return BLUE[2:] if abs(p[1] - 68) < 5 + 3 * math.sin(p[0] // 4 * 2.1) and p[0] % 4 < 3 else DECK[:1]

    model.tube([(58 * math.cos(math.pi * step / 14), 68, 0.5 + 24 * math.sin(math.pi * step / 14))
                for step in range(15)], hull)
    for side in (-1, 1):
        model.triangle((-34, 68 + 16 * side, 0), (-60, 68 + 30 * side, 0), (-56, 68, 0), ROSE[2:])
    block(model, (6, 36, 0), 14, 10, windows(STEEL, AMBER[3:]), ROSE, 8)


def beacon(model: Sculpture) -> None:
    model.lathe((0, 0, 0), [(36, 0), (30, 12), (10, 20), (8, 56)], STEEL, 6)
    model.ball((0, 80, 0), 27, BLUE[2:])


def gate() -> Image.Image:
    """The landmark: two towers with a harp of light between them, whose strings the game draws."""
    model = Sculpture(136, 117, 0.05, 0.85)
    block(model, (0, -6, 0), 62, 22, windows(STEEL, AMBER[2:], 4), VIOLET, 8)
    for side in (-1, 1):
        for y, radius, height in ((14, 15, 44), (58, 12, 32), (90, 9, 18)):
            block(model, (38 * side, y, 0), radius, height, windows(STEEL, BLUE[2:], 4), ROSE)
        model.lathe((38 * side, 108, 0), [(5, 0), (1.5, 8), (0.5, 20)], STONE, 4)
    model.tube(arc(0, 96, 34, 18, 5), STONE, 4)
    model.tube(arc(0, 96, 34, 18, 1.4), ROSE[2:], -4)
    block(model, (0, 14, -20), 25, 12, STONE[:3], AMBER, 12)
    return model.image(DECK[0])


def lit_moon() -> Image.Image:
    model = Sculpture(176, 104, 0)
    moon(model, (0, 52, 0), 42, (VIOLET[0], BLUE[1], STONE[1], STONE[2], STONE[3]))
    return model.image(None, 0.9)


def skyline(tallest: int, walls: Ramp, lamps: Ramp, gap: int) -> Image.Image:
    random = Random(tallest)
    image = blank(LAYER_WIDTH, tallest + 10)
    pen = ImageDraw.Draw(image)
    left = 0
    while (right := left + random.randint(7, 16)) < LAYER_WIDTH:
        downtown = 0.7 + 0.3 * math.sin(math.tau * 5 * left / LAYER_WIDTH)
        top = image.height - round(tallest * downtown * random.uniform(0.35, 1))
        pen.rectangle((left, top, right, image.height), walls[0])
        pen.rectangle((left, top, left + 2, image.height), walls[1])
        if random.random() < 0.4:
            pen.rectangle((left + 3, top - 3, right - 3, top), walls[0])
            pen.line(((left + right) // 2, top - 9, (left + right) // 2, top), walls[1])
        elif random.random() < 0.5:
            pen.line((left, top, right, top), random.choice((ROSE[2], BLUE[2])))
        lamp = random.choice(lamps)
        pen.point([(x, y) for y in range(top + 3, image.height, 3) for x in range(left + 4, right, 2)
                   if random.random() < 0.4], lamp)
        left = right + 1 + random.randint(0, gap)
    return image


def grid() -> Image.Image:
    """Dark panels between lit streets."""
    image = blank(SIDE, SIDE, DECK[0])
    pen = ImageDraw.Draw(image)
    for y in range(0, SIDE, 32):
        for x in range(0, SIDE, 32):
            pen.rectangle((x + 5, y + 5, x + 28, y + 28), (DECK[1], BLUE[0], DECK[1])[(x + 2 * y) // 32 % 3])
    for at in range(0, SIDE, 32):
        pen.rectangle((0, at, SIDE, at + 1), ROSE[1])
        pen.rectangle((at, 0, at + 1, SIDE), ROSE[1] if at % 64 else BLUE[1])
    return image


def pictures() -> dict[str, Image.Image]:
    return {"ground": grid(), "landmark": gate(), "sky": lit_moon(),
            "far": skyline(62, VIOLET[:2], (VIOLET[2], ROSE[3]), 1),
            "near": skyline(34, DECK[1:3], (AMBER[2], BLUE[2], AMBER[3]), 9),
            "clouds": clouds((VIOLET[0], VIOLET[1], ROSE[1], ROSE[2])),
            **props(skyscraper, twins, wheel, speaker, needle, airship, beacon)}

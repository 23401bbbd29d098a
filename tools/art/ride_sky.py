"""The backdrop of Lyre Sound, drawn for a frame 360 pixels high."""

import math
from random import Random

from PIL import Image

from pixels import Ramp, blank, shade
from ride_palette import AMBER, BLUE, DECK, LAMP, ROCK, ROSE, STONE, VIOLET
from ride_props import blossom, house, rock
from sculpt import Point, Sculpture

LAYER_WIDTH = 1024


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


def mountains() -> Image.Image:
    """The far layer: snowy peaks, each with a lit and a shaded flank. It repeats sideways."""
    random = Random(2)
    image = blank(LAYER_WIDTH, 56)
    peaks = [(random.randrange(LAYER_WIDTH), random.randint(14, 54)) for _ in range(46)]
    for middle, height in sorted(peaks, key=lambda peak: -peak[1]):
        left = right = ridge = 0.0
        for depth in range(height):
            left -= random.choice((0.4, 1, 1.4, 2.4))
            right += random.choice((0.4, 1, 1.4, 2.4))
            ridge += random.choice((-1, 0.3, 1)) + 0.7 * math.sin(depth / 3 + middle)
            for x in range(round(left), round(right) + 1):
                snow = depth < height - 25 + 2.5 * math.sin(x * 0.9) + 2 * math.sin(x * 0.37)
                shaded, lit = (VIOLET[2], ROSE[3]) if snow else VIOLET[:2]
                at = (middle + x) % LAYER_WIDTH, image.height - height + depth
                image.putpixel(at, lit if x < ridge else shaded)
    return image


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


def clouds() -> Image.Image:
    """Three long clouds, one above another, each 32 pixels high and lit from below."""
    random = Random(8)
    image = blank(160, 96)
    colors = (VIOLET[1], ROSE[2], ROSE[3], AMBER[3])
    for floor in (28, 60, 92):
        puffs = [(80 + 56 * x, random.uniform(5, 17) * (1.15 - abs(x)), floor - random.choice((0, 0, 3)))
                 for x in (random.uniform(-1, 1) for _ in range(20))]
        for middle, height, base in sorted(puffs, key=lambda puff: -puff[1]):
            reach = 13 + height * 0.6
            for x in range(round(middle - reach), round(middle + reach)):
                top = height * math.sqrt(max(0, 1 - ((x - middle) / reach) ** 2))
                for up in range(round(top)):
                    level = 2 if top - up < 1.8 and x < middle and up > 3 else 2.7 - up / 3.2
                    image.putpixel((x, base - up), shade(colors, level, x, up, 0.6))
    return image


def backdrop() -> dict[str, Image.Image]:
    return {draw.__name__: draw() for draw in (lyre, planet, mountains, town, clouds)}

"""What Ride's places are built from. Backdrops are drawn for a frame 360 pixels high."""

import math
from collections.abc import Callable
from random import Random

from PIL import Image

from pixels import Ramp, blank, shade
from ride_palette import INK
from sculpt import Paint, Point, Sculpture

LAYER_WIDTH = 1024  # The far and near layers repeat sideways.
SIDE = 128  # Of a prop, and of the ground.


def props(*builds: Callable[[Sculpture], None]) -> dict[str, Image.Image]:
    """Three tall ones, two short ones, one that flies, and a marker that stands between the ribbons."""
    images = {}
    for number, build in enumerate(builds, 1):
        model = Sculpture(SIDE, SIDE)
        build(model)
        images[f"prop-{number}"] = model.image(INK)
    return images


def crag(model: Sculpture, at: Point, radius: float, height: float, seed: int, paint: Paint) -> None:
    """A rough rock with a flat top."""
    random = Random(seed)
    profile = [(radius, 0), (radius * 0.9, height * 0.35), (radius * 0.72, height * 0.7),
               (radius * 0.66, height), (0, height + 1)]
    model.lathe(at, profile, paint, 9, lambda: random.uniform(0.8, 1.15))


def arc(x: float, y: float, across: float, up: float, radius: float,
        turns: float = 0.5) -> list[tuple[float, float, float]]:
    """A path for a tube, anticlockwise round (x, y) from its right."""
    angles = [math.tau * turns * step / 28 for step in range(29)]
    return [(x + across * math.cos(angle), y + up * math.sin(angle), radius) for angle in angles]


def moon(model: Sculpture, at: Point, radius: float, colors: Ramp) -> None:
    random = Random(int(radius))
    craters = [(random.uniform(-0.9, 0.9), random.uniform(-0.9, 0.9), random.uniform(0.07, 0.24))
               for _ in range(14)]

    def paint(p: Point) -> Ramp:
        x, y = (p[0] - at[0]) / radius, (p[1] - at[1]) / radius
        sunken = any(math.hypot(x - cx, y - cy) < size for cx, cy, size in craters)
        return colors[:-1] if sunken else colors[1:]

    model.ball(at, radius, paint, steps=24)


def mountains(rock: Ramp, snow: Ramp, snow_line: int) -> Image.Image:
    """Peaks with a lit and a shaded flank, so each ramp has two colours."""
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
                is_high = depth < height - snow_line + 2.5 * math.sin(x * 0.9) + 2 * math.sin(x * 0.37)
                shaded, lit = snow if is_high else rock
                at = (middle + x) % LAYER_WIDTH, image.height - height + depth
                image.putpixel(at, lit if x < ridge else shaded)
    return image


def clouds(colors: Ramp) -> Image.Image:
    """Three long clouds, one above another, each 32 pixels high and lit from below."""
    random = Random(8)
    image = blank(160, 96)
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

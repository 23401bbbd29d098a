"""What lies under the track and along the horizon. Every picture here repeats from side to side."""

import math
from collections.abc import Callable
from random import Random

from PIL import Image, ImageDraw

from bounce_themes import GOLD, WHITE, Theme
from bounce_tiles import painted
from pixels import KEY, Color, Ramp, blank, shade

FLOOR = 256
LAYER = 768


def wave(x: float, y: float, across: int, down: int, offset: float = 0) -> float:
    """Repeats a whole number of times each way over a floor."""
    return math.sin(math.tau * (across * x + down * y) / FLOOR + offset)


def patches(x: int, y: int) -> float:
    return (wave(x, y, 1, 1) + wave(x, y, -2, 1, 2) + wave(x, y, 3, 2, 4) * 0.6 + wave(x, y, -1, 4,
                                                                                       1) * 0.5) / 2


def scatter(image: Image.Image, count: int,
            draw: Callable[[ImageDraw.ImageDraw, int, int, Random], None]) -> None:
    """Draws small things at random places, and again where they cross an edge."""
    pen, places = ImageDraw.Draw(image), Random(count)
    for thing in range(count):
        x, y = places.randrange(FLOOR), places.randrange(FLOOR)
        for dx in (-FLOOR, 0, FLOOR):
            for dy in (-FLOOR, 0, FLOOR):
                draw(pen, x + dx, y + dy, Random(thing))


def water(theme: Theme, phase: int) -> Image.Image:
    def crest(pen: ImageDraw.ImageDraw, x: int, y: int, random: Random) -> None:
        length, bright = random.randint(7, 15) + 2 * (phase ^ random.randrange(2)), random.random() < 0.35
        pen.arc((x - length, y - 2, x + length, y + 12), 205, 335, theme.floor[0], 2)
        pen.arc((x - length, y - 4, x + length, y + 10), 205, 335, theme.floor[3 if bright else 2], 2)

    def floe(pen: ImageDraw.ImageDraw, x: int, y: int, random: Random) -> None:
        corners = [(x + random.uniform(3, 7) * math.cos(a), y + random.uniform(3, 7) * math.sin(a))
                   for a in range(6)]
        pen.polygon([(cx, cy + 2) for cx, cy in corners], theme.floor[2])
        pen.polygon(corners, theme.deck[1])

    image = painted(FLOOR, FLOOR, lambda x, y: shade(theme.floor[1:3], 0.2 + 0.5 * patches(x, y), x, y, 0.4))
    scatter(image, 70, crest)
    scatter(image, 5, floe)
    return image


def sand(theme: Theme, phase: int) -> Image.Image:
    def color_at(x: int, y: int) -> Color:
        ripple = (y + phase + 5 * wave(x, y, 4, 1) + 9 * wave(x, y, 1, -1, 1)) % 16
        level = 1 + 0.45 * patches(x, y) + (0.7 if ripple < 3 else -0.7 if ripple < 6 else 0)
        return shade(theme.floor[1:], level, x, y, 0.3)

    def pebble(pen: ImageDraw.ImageDraw, x: int, y: int, random: Random) -> None:
        size = random.randint(2, 5)
        pen.ellipse((x, y, x + size + 1, y + size + 1), theme.floor[0])
        pen.ellipse((x, y, x + size - 1, y + size - 1), theme.second[2])

    image = painted(FLOOR, FLOOR, color_at)
    scatter(image, 16, pebble)
    return image


def undergrowth(theme: Theme, phase: int, blooms: Ramp) -> Image.Image:
    def tuft(pen: ImageDraw.ImageDraw, x: int, y: int, random: Random) -> None:
        color = theme.floor[random.choice((1, 2, 3))]
        for blade in (-1, 0, 1):
            pen.line((x + blade, y, x + 3 * blade + phase, y - 7 + 2 * abs(blade)), color)

    def flowers(pen: ImageDraw.ImageDraw, x: int, y: int, random: Random) -> None:
        color = random.choice(blooms)
        for _ in range(4):
            left, top = x + random.randint(-8, 8), y + random.randint(-8, 8)
            pen.ellipse((left, top + 2, left + 2, top + 4), theme.floor[0])
            pen.ellipse((left, top, left + 2, top + 2), color)

    image = painted(FLOOR, FLOOR, lambda x, y: shade(theme.floor[1:3], 0.55 + patches(x, y), x, y, 0.5))
    scatter(image, 260, tuft)
    scatter(image, 15, flowers)
    return image


def cloud_sea(theme: Theme, _phase: int) -> Image.Image:
    def bank(pen: ImageDraw.ImageDraw, x: int, y: int, random: Random) -> None:
        puffs = [(x + random.gauss(0, 11), y + random.gauss(0, 7), random.uniform(6, 11)) for _ in range(9)]
        for level in (1, 2, 3):
            for left, top, radius in puffs:
                radius -= 1.8 * level - 2
                left, top = left - level, top - 2.5 * level
                pen.ellipse((left - radius, top - radius, left + radius, top + radius), theme.floor[level])

    image = blank(FLOOR, FLOOR, theme.floor[0])
    scatter(image, 24, bank)
    return image


FLOORS: dict[str, Callable[[Theme, int], Image.Image]] = {
    "ice": water, "desert": sand, "sky": cloud_sea,
    "meadow": lambda theme, phase: undergrowth(theme, phase, [WHITE, GOLD[2]]),
    "forest": lambda theme, phase: undergrowth(theme, phase, theme.second[1:3]),
}


def rock(name: str, theme: Theme) -> Image.Image:
    """One side of the gorge, from its rim down to the middle of the river. It darkens on the way."""
    random = Random(11)
    width, height = {"ice": (16, 40), "desert": (64, 11), "sky": (32, 18)}.get(name, (32, 16))
    rows = range(-1, FLOOR // height + 2)
    stones = {(column, row): (random.uniform(0.2, 0.8), random.uniform(0.2, 0.8), random.uniform(-0.35, 0.35))
              for column in range(FLOOR // width) for row in rows}
    bank = FLOOR * 88 // 100

    def color_at(x: int, y: int) -> Color:
        if y > bank:
            ripple = wave(x, y, 3, 20) + wave(x, y, -5, 9) + 2.4 * (y - bank) / (FLOOR - bank)
            return shade((*theme.rock[:2], theme.air[0]), ripple / 1.7, x, y, 0.5)
        if y < 1.5 + 1.5 * wave(x, 0, 19, 0) + wave(x, 0, 7, 0):
            return theme.floor[2]
        near = []
        for column in range(x // width - 1, x // width + 2):
            for row in range(y // height - 1, y // height + 2):
                left, top, tone = stones[column % (FLOOR // width), row]
                down = y / height - row - top
                near.append((math.hypot(x / width - column - left, down), down, tone))
        (first, down, tone), (second, _, _) = sorted(near)[:2]
        level = 1.3 + 3.7 * math.exp(-y / 17) + 0.9 * (1 - y / bank) + tone - 0.9 * down
        return shade(theme.rock, level - (1.2 if second - first < 0.1 else 0), x, y, 0.4)

    image = painted(FLOOR, FLOOR, color_at)
    pen = ImageDraw.Draw(image)
    for _ in range(26):
        x, y = random.randrange(FLOOR - 9), random.randrange(bank + 2, FLOOR)
        pen.line((x, y, x + random.randint(3, 8), y), theme.air[2])
    for _ in range(22):
        x, y = random.randrange(2, FLOOR - 2), random.randrange(70, bank - 4)
        pen.polygon([(x - 1, y), (x, y - 2), (x + 1, y), (x, y + 2)], theme.air[2])
    return image


# A hill's height, as a share of its peak, at a distance from its middle of 0 to 1.
Profile = Callable[[float], float]


def peak(distance: float) -> float:
    return math.pow(1 - distance, 1.25) + 0.035 * math.sin(distance * 19)


def mesa(distance: float) -> float:
    return 1 if distance < 0.36 else 0.55 * (1 - distance) / 0.64 + (0.25 if distance < 0.42 else 0)


def dome(distance: float) -> float:
    return 0.5 + 0.5 * math.cos(math.pi * distance)


def puff(distance: float) -> float:
    return math.sqrt(1 - distance * distance)


def fir(distance: float) -> float:
    return 1 - distance + 0.1 * (distance * 4 % 1) - 0.05


def skyline(colors: Ramp, height: int, count: int, slope: float, profile: Profile,
            cap: Color | None = None) -> Image.Image:
    """Hills lit on their left, the tallest at the back. `slope` is half width over height."""
    random = Random(height + count)
    image = blank(LAYER, height)
    for number, tall in enumerate(sorted((height * random.uniform(0.3, 0.97) for _ in range(count)),
                                         reverse=True)):
        middle, reach = int(LAYER * (number * 0.618 + random.uniform(0, 0.05))), int(tall * slope) + 1
        for offset in range(1 - reach, reach):
            for up in range(min(height, round(tall * profile(abs(offset) / reach)))):
                x, y = (middle + offset) % LAYER, height - 1 - up
                ridge = (tall - up) * 0.3 * slope / 2 + 2.5 * math.sin(up * 0.45 + number)
                lit = offset < ridge
                color = shade(colors, lit + max(0.0, 1 - 3 * up / height), x, y, 0.6)
                if cap and up > height * 0.48 + 3 * math.sin(offset * 0.6):
                    color = cap if lit else colors[2]
                image.putpixel((x, y), color)
    return image


def horizon(name: str, theme: Theme) -> tuple[Image.Image, Image.Image]:
    """The far layer and the near one."""
    far, pale = theme.far, theme.pale
    layers: dict[str, Callable[[], tuple[Image.Image, Image.Image]]] = {
        "ice": lambda: (skyline(far, 58, 15, 1.7, peak, WHITE), skyline(pale[1:], 11, 26, 2.2, mesa)),
        "desert": lambda: (skyline(far, 42, 10, 2.0, mesa), skyline(far[2:], 12, 18, 6, dome)),
        "meadow": lambda: (skyline(far, 44, 12, 3.4, dome), skyline(far[:3], 11, 70, 0.9, puff)),
        "forest": lambda: (skyline(far[1:], 60, 11, 2.2, peak), skyline(far, 30, 150, 0.36, fir)),
        "sky": lambda: (skyline(far[1:], 38, 26, 1.2, puff), skyline(pale[1:], 14, 50, 1.6, puff)),
    }
    return layers[name]()


def clouds(theme: Theme) -> Image.Image:
    random = Random(7)
    image = blank(LAYER, 64)
    for middle, base, size in ((80, 34, 1.0), (270, 60, 0.6), (440, 44, 1.25), (650, 26, 0.65)):
        cloud = blank(LAYER, base)
        pen = ImageDraw.Draw(cloud)
        puffs = [(middle + step * 11 * size, (15 - 2.6 * abs(step)) * size * random.uniform(0.8, 1.2))
                 for step in range(-4, 5)]
        for level, color in enumerate(theme.pale[1:]):
            for x, radius in puffs:
                x, y = x - level, base - radius * 0.5 - 1.6 * level * size
                radius -= 1.2 * level * size
                pen.ellipse((x - radius * 1.3, y - radius, x + radius * 1.3, y + radius), color)
        for y in range(base):
            for x in range(LAYER):
                if cloud.getpixel((x, y)) != KEY:
                    image.putpixel((x, y), cloud.getpixel((x, y)))
    return image

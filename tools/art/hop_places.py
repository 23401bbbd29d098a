"""Hop's sceneries. Each is bright above and dark where the action is, so that hazards stand out."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

from PIL import Image, ImageDraw

from hop_pens import PENS, stamp
from pixels import KEY, blank, shade

WIDTH, HEIGHT = 320, 160


class Layer:
    """A picture that repeats sideways, drawn with the letters of pens."""

    def __init__(self, seed: int = 0) -> None:
        self.image = blank(WIDTH, HEIGHT)
        self.random = random.Random(seed)

    def dot(self, x: int, y: int, pen: str) -> None:
        if 0 <= y < HEIGHT:
            self.image.putpixel((x % WIDTH, y), PENS[pen])

    def polygon(self, pen: str, *points: tuple[float, float]) -> None:
        for shift in (-WIDTH, 0, WIDTH):
            ImageDraw.Draw(self.image).polygon([(x + shift, y) for x, y in points], PENS[pen])

    def box(self, pen: str, x: int, y: int, width: int, height: int) -> None:
        self.polygon(pen, (x, y), (x + width - 1, y), (x + width - 1, y + height - 1), (x, y + height - 1))

    def ball(self, pens: str, x: int, y: int, half_width: float, half_height: float,
             floor: int = HEIGHT) -> None:
        """Lit from the top left. `pens` run from dark to light."""
        for row in range(int(y - half_height), min(int(y + half_height) + 1, floor)):
            for column in range(int(x - half_width), int(x + half_width) + 1):
                across, down = (column - x) / half_width, (row - y) / half_height
                if across ** 2 + down ** 2 < 1 and 0 <= row < HEIGHT:
                    light = (0.45 - 0.3 * across - 0.5 * down) * (len(pens) - 1)
                    color = shade([PENS[pen] for pen in pens], light, column, row, 0.5)
                    self.image.putpixel((column % WIDTH, row), color)

    def ridge(self, pens: str, top: Callable[[int], float], band: int, rim: str = "") -> None:
        """Fills from `top` down, passing to the next pen every `band` rows."""
        for x in range(WIDTH):
            start = round(top(x))
            for y in range(max(start, 0), HEIGHT):
                self.image.putpixel((x, y), shade([PENS[pen] for pen in pens], (y - start) / band, x, y, 0.6))
            if rim:
                self.dot(x, start, rim)

    def tower(self, x: int, top: int, width: int, walls: str, roof: str, window: str) -> None:
        self.box(walls[0], x, top, width, HEIGHT)
        self.box(walls[1], x, top, width * 3 // 5, HEIGHT)
        self.polygon(roof[0], (x - 1, top), (x + width // 2, top - 2 * width), (x + width, top))
        self.polygon(roof[1], (x - 1, top), (x + width // 2, top - 2 * width), (x + width // 2, top))
        for y in range(top + 5, HEIGHT, 13):
            self.box(window, x + width // 2 - 1, y, 2, 4)

    def house(self, x: int, top: int, width: int, roof: str, lamp: str) -> None:
        self.box("t", x, top, width, HEIGHT)
        self.box("K", x + 1, top, width - 2, HEIGHT)
        for y in range(top + 11, HEIGHT, 11):
            self.box("t", x, y, width, 1)
        self.box(roof[0], x + width - 5, top - 16, 2, 12)
        self.polygon(roof[0], (x - 2, top), (x + 3, top - 11), (x + width - 4, top - 11),
                     (x + width + 1, top))
        for row in range(0, 11, 3):
            self.box(roof[1], x + 3 - row // 2, top - 11 + row, width - 8 + row // 2, 1)
        for y in range(top + 4, HEIGHT, 11):
            for column in range(x + 2, x + width - 2, 4):
                self.box(lamp if y < 112 and self.random.random() < 0.7 else "n", column, y, 2, 5)


def waves(level: float, *terms: tuple[int, float]) -> Callable[[int], float]:
    return lambda x: level + sum(size * math.sin(2 * math.pi * count * x / WIDTH + count)
                                 for count, size in terms)


def sky(pens: str, band: int) -> Layer:
    layer = Layer()
    layer.ridge(pens, lambda x: 0, band)
    return layer


def clouds(pens: str, seed: int, puff: float) -> Layer:
    layer = Layer(seed)
    for x in range(20, WIDTH, 80):
        floor = layer.random.randint(30, 62)
        for along, size in ((-13, 5), (14, 5), (8, 8), (-6, 9), (1, 11)):
            layer.ball(pens, x + along, floor - 1, size * 0.9, size * puff, floor + 2)
    return layer


def wood() -> list[Layer]:
    far, near = Layer(1), Layer(2)
    for x, top in ((10, 52), (48, 40), (150, 56), (185, 36), (222, 54), (292, 46)):
        far.polygon("s", (x - 50, 130), (x, top), (x + 50, 130))
        far.polygon("l", (x - 50, 130), (x, top), (x + 3, top + 16), (x - 3, top + 30), (x + 6, 130))
        far.polygon("W", (x - 8, top + 14), (x, top), (x + 5, top + 9), (x + 2, top + 8), (x, top + 16),
                    (x - 3, top + 11))
    for x in (108, 262):
        far.box("a", x - 20, 70, 44, 40)
        for along in range(-20, 24, 3):
            far.box("W", x + along, 67, 2, 4)
        for along, top, width in ((-12, 50, 6), (10, 46, 6), (-4, 38, 10), (-25, 62, 7), (21, 62, 7)):
            far.tower(x + along, top, width, "aW", "dO", "n")
            far.box("Y", x + along + width // 2, top - 2 * width - 3, 3, 2)
    far.ridge("Lgtn", waves(88, (2, 4), (5, 3)), 6, "Y")
    for x in range(0, WIDTH, 4):
        top = far.random.randint(94, 104)
        far.polygon("n", (x - 5, top + 24), (x, top), (x + 5, top + 24))
    for x in range(0, WIDTH, 16):
        top = near.random.randint(100, 122)
        for tier in range(5):
            y, reach = top + 9 * tier, 3 + tier
            near.polygon("K", (x - reach, y + 13), (x, y), (x + reach, y + 13))
            if tier < 2:
                near.polygon("t", (x - reach, y + 11), (x, y), (x - 1, y + 7))
    for x, top in ((24, 84), (136, 90), (200, 80)):
        near.polygon("K", (x - 5, HEIGHT), (x - 2, 135), (x - 3, top), (x + 3, top), (x + 2, 135),
                     (x + 5, HEIGHT))
        near.box("d", x - 2, top, 1, 60)
        for along, down in ((0, -8), (-9, 0), (9, 1), (-13, 10), (13, 11), (-4, 9), (5, 12)):
            near.ball("KtggG", x + along, top + down, 7.5, 11)
    near.house(66, 103, 22, "dO", "Y")
    near.polygon("K", (258, HEIGHT), (263, 92), (273, 92), (278, HEIGHT))
    near.polygon("t", (261, 118), (263, 92))
    for y in range(100, HEIGHT, 8):
        near.box("t" if y < 120 else "n", 263 + y // 8 % 2 * 5, y, 3, 1)
    near.box("Y", 267, 108, 2, 5)
    near.ball("KdO", 268, 92, 7, 10, 94)
    for across, down in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        near.polygon("W", (268 + 3 * across, 90 + 6 * down), (268 + 12 * across, 90 + 24 * down),
                     (268 + 12 * across - 3 * down, 90 + 24 * down + 6 * across),
                     (268 + 3 * across - 2 * down, 90 + 6 * down + 4 * across))
        near.polygon("d", (268, 90), (268 + 12 * across, 90 + 24 * down))
    for x in range(90, 124, 4):
        near.box("n", x, 138, 2, 22)
        near.box("n", x, 143, 4, 2)
    for x in (48, 166, 228, 302):
        stamp(near.image, ".ttt. tattt ttttt ..n.. ..n.. ..n.. ..n.. ..n.. ..n..", x, 146)
    return [sky("ssCc", 24), clouds("lcWW", 3, 1.3), far, near]


def palm(layer: Layer, x: int, top: int) -> None:
    for y in range(top, HEIGHT):
        layer.box("K" if y % 4 else "d", x - round(((y - top) / 36) ** 1.6), y, 2, 1)
    for reach, droop in ((-13, 12), (-12, -2), (-6, -11), (6, -12), (13, -1), (13, 14), (-7, 19), (7, 20)):
        bend = (x + reach * 0.55, top + droop * 0.4 - 7)
        layer.polygon("K", (x, top - 1), bend, (x + reach, top + droop), (bend[0], bend[1] + 5), (x, top + 2))


def dunes() -> list[Layer]:
    back, far, near = sky("nmvrpOY", 14), Layer(4), Layer(5)
    back.ball("OYyy", 112, 62, 18, 36)
    for row, y in enumerate(range(66, 98, 6)):
        back.box("O", 92, y, 41, 1 + row // 2)
    for x, top in ((132, 62), (84, 42), (44, 70), (250, 50), (212, 72)):
        reach = (110 - top) * 0.62
        far.polygon("m", (x - reach, 110), (x, top), (x + reach, 110))
        far.polygon("p", (x - reach, 110), (x, top), (x + reach / 4, 110))
        for down in range(5, 110 - top, 5):
            for along in range(-round(down * 0.62), round(down * 0.62)):
                if (along + down) % 7:
                    far.dot(x + along, top + down, "O" if along < down * 0.15 else "n")
        far.polygon("y", (x - 3, top + 5), (x, top), (x + 1, top + 5))
    far.ridge("Opm", waves(94, (3, 4), (7, 2)), 5, "y")
    far.ridge("mn", waves(104, (4, 5), (9, 1.5)), 9, "r")
    near.ridge("K", waves(146, (5, 5), (11, 2)), 9, "m")
    for x, top in ((14, 82), (34, 98), (178, 88), (300, 96)):
        palm(near, x, top)
    for x, top in ((70, 96), (92, 96), (112, 122), (232, 116)):
        near.box("K", x, top, 7, HEIGHT)
        near.box("m", x, top, 1, HEIGHT)
        near.box("n", x + 3, top, 1, HEIGHT)
        near.box("m", x - 1, top, 9, 3)
    near.box("K", 66, 87, 37, 9)
    near.box("p", 66, 86, 37, 1)
    for x in range(68, 101, 4):
        near.box("m", x, 90, 2, 3)
    near.polygon("K", (203, HEIGHT), (206, 84), (209, 74), (212, 84), (215, HEIGHT))
    for y in range(88, 140, 7):
        stamp(near.image, near.random.choice(("mmm m.m .m.", ".m. mmm m.m", "m.. mmm ..m")), 208, y)
    near.polygon("K", (246, HEIGHT), (250, 128), (264, 108), (278, 128), (282, HEIGHT))
    near.box("p", 250, 128, 29, 1)
    near.box("Y", 264, 103, 3, 2)
    near.box("m", 264, 105, 1, 4)
    for along in (-12, -4, 4, 12):
        near.polygon("m", (264 + along, 129), (264 + along * 1.3, HEIGHT))
    for along in (-12, -4, 4, 12):
        near.polygon("m", (264, 108), (263 + along, 128), (265 + along, 128))
    for x in (142, 156):
        for along, top, width, height in ((0, 116, 3, 44), (-4, 122, 2, 12), (-4, 132, 5, 3), (5, 119, 2, 10),
                                          (2, 127, 5, 3)):
            near.box("K", x + along, top + x % 12, width, height)
    return [back, clouds("mrpy", 6, 0.4), far, near]


def harbour() -> list[Layer]:
    back, far, near = sky("Knnbvr", 19), Layer(7), Layer(8)
    for _ in range(130):
        back.dot(back.random.randrange(WIDTH), back.random.randrange(70), back.random.choice("WllC"))
    back.ball("lyWW", 116, 46, 14, 28)
    for x, y, size in ((110, 38, 2.5), (121, 50, 3.2), (112, 58, 1.8), (119, 30, 1.5)):
        back.ball("yl", x, y, size, 2 * size)
    for x in range(0, WIDTH, 8):
        top, width = far.random.randint(68, 94), far.random.randint(6, 9)
        far.box("n", x, top, width, HEIGHT)
        far.box("s", x, top, width, 1)
        for y in range(top + 3, 100, 4):
            for column in range(x + 1, x + width - 1, 2):
                far.box(far.random.choice("nnnbbYC"), column, y, 1, 2)
    for x in (76, 236):
        far.tower(x, 44, 13, "nt", "bs", "Y")
        far.ball("Yyy", x + 6, 56, 4.6, 8.5)
        stamp(far.image, "K.. K.. K.. K.. K.. KKK", x + 6, 51)
    far.box("n", 0, 103, WIDTH, HEIGHT)
    far.box("t", 0, 102, WIDTH, 1)
    for _ in range(260):
        y = 104 + int(far.random.random() ** 2 * 46)
        far.box(far.random.choice("bbsY") if y < 110 else "b", far.random.randrange(WIDTH), y, 3, 1)
    for x, top, width in ((4, 100, 20), (26, 112, 16), (196, 104, 23)):
        near.house(x, top, width, "dO", "Y")
    near.polygon("K", (74, 130), (126, 126), (118, 152), (82, 152))
    near.polygon("t", (74, 130), (126, 126), (126, 127), (75, 131))
    for x in range(84, 120, 7):
        near.box("s", x, 135, 2, 3)
    for x, top in ((90, 78), (108, 68)):
        near.box("K", x, top, 1, 60)
        for y in (top + 5, top + 21):
            near.polygon("l", (x - 6, y), (x + 6, y), (x + 8, y + 6), (x + 6, y + 13), (x - 6, y + 13),
                         (x - 4, y + 6))
            near.polygon("W", (x - 6, y), (x + 3, y), (x + 4, y + 6), (x - 4, y + 6))
    near.box("K", 256, 78, 5, HEIGHT)
    near.polygon("K", (246, 84), (258, 70), (296, 80), (296, 84))
    for x in range(250, 292, 4):
        near.box("t", x, 80, 2, 2)
    near.box("K", 291, 84, 1, 14)
    stamp(near.image, "..ttt.. ..tKt.. ...t... ...t... .t..t.. .t..t.. ..tt...", 288, 98)
    for x in (56, 152, 236):
        near.box("K", x, 104, 1, HEIGHT)
        stamp(near.image, "..K.. .KKK. KKKKK .yYO. .yYO. .YYO. .KKK.", x - 2, 98)
    for x in range(0, WIDTH, 8):
        near.box("K", x, 140, 2, 20)
        near.box("K", x, 145, 8, 2)
    return [back, clouds("nbl", 9, 0.5), far, near]


def courses(pens: str, width: int, height: int) -> Callable[[Image.Image], None]:
    """Blocks of stone. `pens` are their shaded edge, face and lit edge."""
    def draw(image: Image.Image) -> None:
        for y in range(image.height):
            for x in range(image.width):
                course, down = divmod(y, height)
                block, across = divmod((x + course * width // 2) % image.width, width)
                variant = (block * 5 + course * 7 + block * course) % 3
                lit = down == 1 and 0 < across < width - 2 - variant and y > 24
                cracked = variant == 0 and down > 2 and across == down - 1
                edge = down == 0 or across == 0 or cracked
                image.putpixel((x, y), PENS[pens[0 if edge else 2 if lit else 1]])

    return draw


def soil(image: Image.Image) -> None:
    """Mostly plain, since a close pattern of red would flicker as it scrolls."""
    for x in range(image.width):
        bedrock = round(31 + 2.5 * math.sin(math.tau * x / 32) + 1.5 * math.sin(math.tau * x * 3 / 64))
        stamp(image, " ".join("d" * bedrock + "OKK" + "n" * 16 + "K" + "n" * 40), x, 0)
    for x in (9, 44):
        stamp(image, "KK.. .K.. .KK. ..K. .KK. .K.K ...K", x, 6)
    for x, y in ((27, 22), (3, 40), (36, 43), (20, 56), (52, 58)):
        stamp(image, ".lla. laaaa laaaK aaaaK .KKK.", x, y)
    stamp(image, "W.....W WWWWWWW l.....l", 50, 39)


@dataclass(frozen=True)
class Place:
    layers: Callable[[], list[Layer]]
    pens: str  # The six that are its own.
    crust: str  # From the surface down.
    underground: Callable[[Image.Image], None]


PLACES = {"wood": Place(wood, "scagtL", "LGGgg", soil),
          "dunes": Place(dunes, "mvrpyu", "yYYOO", courses("nmp", 16, 10)),
          "harbour": Place(harbour, "bvrsty", "WCstt", courses("Knb", 8, 6))}


def backdrop(place: Place) -> Image.Image:
    """The layers one below the other, raised so that the horizon clears what flies over a hill."""
    layers, rise = place.layers(), 12
    sheet = Image.new("RGB", (WIDTH, HEIGHT * len(layers)), KEY)
    for index, layer in enumerate(layers):
        last_row = layer.image.crop((0, HEIGHT - 1, WIDTH, HEIGHT))
        sheet.paste(last_row.resize((WIDTH, HEIGHT)), (0, HEIGHT * index))
        sheet.paste(layer.image.crop((0, rise, WIDTH, HEIGHT)), (0, HEIGHT * index))
    return sheet


def ground(place: Place) -> Image.Image:
    """What lies under a ragged crust, and below that the ledge on which the balls bounce."""
    depth, ledge = 68, 12
    image, chance = blank(64, depth + ledge), random.Random(1)
    place.underground(image)
    for x in range(image.width):
        crust = place.crust[:chance.choice((3, 4, 4, 5))] + place.crust[-1] + "KK"
        stamp(image, " ".join(crust), x, 0)
        post = x % 8 == 0
        stamp(image, " ".join("K" + place.crust[2:] + ("K" * 8 if post else "KnnnnnKK")), x, depth)
    return image

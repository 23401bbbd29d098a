"""What all of the game's pixel art shares: colour ramps, dithering, outlines and saving."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image

Color = tuple[int, int, int]
Ramp = Sequence[Color]

ASSETS = Path(__file__).resolve().parents[2] / "assets"

# The game draws nothing where an image has this colour.
KEY: Color = (255, 0, 255)
MAX_THEME_COLORS = 32

BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))


def ramp(*codes: int) -> Ramp:
    """Colours given as 0xRRGGBB, from cool shadow to warm light."""
    return [(code >> 16, code >> 8 & 255, code & 255) for code in codes]


def shade(colors: Ramp, level: float, x: int = 0, y: int = 0, dither: float = 0) -> Color:
    """The colour nearest to `level`, an index. `dither` is the share of each step that is a pattern."""
    level += ((BAYER[y % 4][x % 4] + 0.5) / 16 - 0.5) * dither
    return colors[max(0, min(len(colors) - 1, round(level)))]


def blank(width: int, height: int, color: Color = KEY) -> Image.Image:
    return Image.new("RGB", (width, height), color)


def outlined(image: Image.Image, ink: Color) -> Image.Image:
    """A copy with a line of `ink` one pixel wide around all that is not clear."""
    result = image.copy()
    for y in range(image.height):
        for x in range(image.width):
            beside = [(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
                      if 0 <= x + dx < image.width and 0 <= y + dy < image.height]
            if image.getpixel((x, y)) == KEY and any(image.getpixel(at) != KEY for at in beside):
                result.putpixel((x, y), ink)
    return result


def swatches(ramps: Sequence[Ramp]) -> Image.Image:
    """A palette as an image: a row for each ramp."""
    image = blank(max(map(len, ramps)), len(ramps))
    for y, colors in enumerate(ramps):
        for x, color in enumerate(colors):
            image.putpixel((x, y), color)
    return image


def save_theme(folder: str, images: dict[str, Image.Image]) -> None:
    """Writes assets/FOLDER/NAME.png for each image, unless together they have too many colours."""
    colors = {color for image in images.values() for color in image.getdata()} - {KEY}
    if len(colors) > MAX_THEME_COLORS:
        raise ValueError(f"{folder} uses {len(colors)} colours; the limit is {MAX_THEME_COLORS}")
    (ASSETS / folder).mkdir(parents=True, exist_ok=True)
    for name, image in images.items():
        image.save(ASSETS / folder / f"{name}.png", optimize=True)

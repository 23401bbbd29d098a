"""The CPC's colours by letter, and pictures written as text. A pixel is shown twice as wide as it is high."""

from collections.abc import Sequence

from PIL import Image

from pixels import Color, blank

# In the firmware's order. Bright magenta is the clear colour, and has no use here.
LETTERS = "KnbdmvRu_gtsoalOprGeCLfcYyW"
LEVELS = (0, 128, 255)
PENS: dict[str, Color] = {letter: (LEVELS[number // 3 % 3], LEVELS[number // 9], LEVELS[number % 3])
                          for number, letter in enumerate(LETTERS)}

# The HUD's six inks, and four more for the characters. Bright red marks hazards, so no scenery draws with it.
SHARED = "KRGCYWndOl"


def stamp(image: Image.Image, art: str, left: int, top: int) -> None:
    """Paints `art`, whose rows are parted by white space. A dot is clear."""
    for y, row in enumerate(art.split(), top):
        for x, letter in enumerate(row, left):
            if letter != "." and 0 <= x < image.width and 0 <= y < image.height:
                image.putpixel((x, y), PENS[letter])


def composed(size: tuple[int, int], *parts: tuple[str, int, int]) -> Image.Image:
    image = blank(*size)
    for part in parts:
        stamp(image, *part)
    return image


def strip(cells: Sequence[Image.Image]) -> Image.Image:
    sheet = blank(cells[0].width * len(cells), cells[0].height)
    for index, cell in enumerate(cells):
        sheet.paste(cell, (index * cell.width, 0))
    return sheet

#!/usr/bin/python3
"""Makes the two built-in fonts: their sheets in assets/fonts, and src/gfx/font_columns.inc.

Each line of tools/fonts/*.txt is a character, or the name of an accent, and then its design.
Row 0 is the top of a capital.

small.txt  The first row's number, then the rows of pixels.
large.txt  Strokes of a 3x2 pen (2x1 after "thin"), parted by ";". A stroke is the x,y of the pen's
           top left corner at each turn; "*" rounds that turn.
"""

import textwrap
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
Point = tuple[int, int]

ACCENTS = {"\u0300": "grave", "\u0301": "acute", "\u0302": "circumflex", "\u0303": "tilde",
           "\u0306": "breve", "\u0308": "diaeresis", "\u030a": "ring", "\u030c": "caron", "\u0327": "cedilla"}
LOOKALIKES = dict(zip("АВЕКМНОРСТХЅІЈаеорсухѕіј\u00ad", "ABEKMHOPCTXSIJaeopcyxsij-"))
ACCENTED = [*map(chr, range(0xC0, 0x100)), *"ĆćČčĚěĞğŃńŇňŘřŚśŞşŠšŸŹźŽž", *map(chr, range(0x400, 0x460))]
ROUNDING = 2


@dataclass(frozen=True)
class Glyph:
    ink: frozenset[Point]
    width: int


@dataclass(frozen=True)
class Face:
    name: str
    read: Callable[[str], Glyph]
    height: int
    headroom: int  # Rows above the capitals.
    lower_case_accent_drop: int
    shortens_accented_capitals: bool
    bearings: tuple[int, int]


def read_rows(design: str) -> Glyph:
    top, *rows = design.split()
    ink = {(x, y) for y, row in enumerate(rows, int(top)) for x, pixel in enumerate(row) if pixel == "#"}
    return Glyph(frozenset(ink), len(rows[0]))


def sign(value: int) -> int:
    return (value > 0) - (value < 0)


def turns_of(stroke: str) -> list[Point]:
    words = stroke.split()
    points = [(int(x), int(y)) for x, y in (word.rstrip("*").split(",") for word in words)]
    turns = []
    for index, (x, y) in enumerate(points):
        if words[index].endswith("*"):
            for near_x, near_y in (points[index - 1], points[index + 1]):
                turns.append((x + ROUNDING * sign(near_x - x), y + ROUNDING * sign(near_y - y)))
        else:
            turns.append((x, y))
    return turns


def read_strokes(design: str) -> Glyph:
    pen_width, pen_height = (2, 1) if design.startswith("thin") else (3, 2)
    path = set()
    for stroke in design.removeprefix("thin").split(";"):
        turns = turns_of(stroke)
        for (x0, y0), (x1, y1) in zip(turns, turns[1:] or turns):
            steps = max(abs(x1 - x0), abs(y1 - y0), 1)
            path |= {(x0 + int((x1 - x0) * i / steps + sign(x1 - x0) / 2),
                      y0 + int((y1 - y0) * i / steps + sign(y1 - y0) / 2)) for i in range(steps + 1)}
    ink = {(x + right, y + down) for x, y in path for right in range(pen_width) for down in range(pen_height)}
    return Glyph(frozenset(ink), max(x for x, _ in ink) + 1)


def shortened(capital: Glyph) -> Glyph:
    """Drops a row that repeats the one above it, to part the letter from its accent."""
    rows = [{x for x, y in capital.ink if y == row} for row in range(7)]
    dropped = next((row for row in range(1, 7) if rows[row] == rows[row - 1]), 1)
    return Glyph(frozenset((x, y + (y < dropped)) for x, y in capital.ink if y != dropped), capital.width)


def with_accent(face: Face, letter: Glyph, accent: Glyph, capital: bool) -> Glyph:
    above = min(y for _, y in accent.ink) < 0
    if above and capital and face.shortens_accented_capitals:
        letter = shortened(letter)
    drop = face.lower_case_accent_drop if above and not capital else 0
    width = max(letter.width, accent.width)
    ink = {(x + (width - letter.width) // 2, y) for x, y in letter.ink}
    ink |= {(x + (width - accent.width + 1) // 2, y + drop) for x, y in accent.ink}
    return Glyph(frozenset(ink), width)


def glyphs_of(face: Face) -> dict[str, Glyph]:
    lines = (ROOT / "tools/fonts" / f"{face.name}.txt").read_text(encoding="utf-8").splitlines()
    glyphs = {name: face.read(design) for name, design in (line.split(" ", 1) for line in lines)}
    glyphs |= {character: glyphs[model] for character, model in LOOKALIKES.items()}
    for character in ACCENTED:
        if character not in glyphs:
            letter, accent = list(unicodedata.normalize("NFD", character))
            base = glyphs["ı" if letter in "iі" else letter]
            glyphs[character] = with_accent(face, base, glyphs[ACCENTS[accent]], letter.isupper())
    return {name: glyphs[name] for name in sorted(glyphs) if len(name) == 1}


def columns_of(face: Face, glyph: Glyph) -> list[int]:
    """A bit for each pixel, the top one lowest."""
    left, right = face.bearings
    columns = [0] * (left + glyph.width + right)
    for x, y in glyph.ink:
        assert 0 <= y + face.headroom < face.height
        columns[left + x] |= 1 << y + face.headroom
    return columns


def sheet_of(face: Face, glyphs: list[list[int]]) -> Image.Image:
    sheet = Image.new("RGB", (sum(len(columns) + 2 for columns in glyphs), face.height))
    left = 0
    for columns in glyphs:
        for marker in (left, left + len(columns) + 1):
            sheet.putpixel((marker, 0), (255, 0, 255))
        for x, column in enumerate(columns, left + 1):
            for y in range(face.height):
                sheet.putpixel((x, y), (255, 255, 255) if column >> y & 1 else (0, 0, 0))
        left += len(columns) + 2
    return sheet


def constant(name: str, text: str) -> str:
    lines = textwrap.wrap(text, 100, drop_whitespace=False, break_on_hyphens=False)
    quoted = ('    "' + line.replace("\\", "\\\\").replace('"', '\\"') + '"' for line in lines)
    return f"constexpr std::string_view {name} =\n" + "\n".join(quoted).replace("\u00ad", "\\u00AD") + ";\n"


def main() -> None:
    faces = [Face("small", read_rows, 11, 2, 1, True, (0, 1)),
             Face("large", read_strokes, 22, 4, 4, False, (1, 1))]
    characters = "".join(glyphs_of(faces[0]))
    (ROOT / "assets/fonts/characters.txt").write_text(characters, encoding="utf-8")
    source = "// Made by tools/make_fonts.py.\n"
    source += "// A word is a glyph: its columns in hexadecimal, the top pixel lowest.\n"
    source += constant("characters", characters)
    for face in faces:
        glyphs = glyphs_of(face)
        assert "".join(glyphs) == characters, set(glyphs) ^ set(characters)
        columns = [columns_of(face, glyph) for glyph in glyphs.values()]
        sheet_of(face, columns).save(ROOT / "assets/fonts" / f"{face.name}.png", optimize=True)
        digits = (face.height + 3) // 4
        words = ("".join(f"{column:0{digits}x}" for column in glyph) + " " for glyph in columns)
        source += constant(f"{face.name}_columns", "".join(words))
    (ROOT / "src/gfx/font_columns.inc").write_text(source, encoding="utf-8")


if __name__ == "__main__":
    main()

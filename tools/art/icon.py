#!/usr/bin/python3
"""Draws the game's icon into packaging/icons: two joined notes over a track that runs to a low sun."""

import math

from PIL import Image, ImageDraw

from pixels import ASSETS, KEY, Color, blank, outlined, shade
from ride_palette import DECK, GEM, INK, SOUND

VIOLET, BLUE, ROSE, AMBER, STONE = SOUND
SIDE, HORIZON, CORNER = 32, 19, 5
SKY = (VIOLET[0], VIOLET[1], ROSE[1], ROSE[2], AMBER[2])
SUN_RADIUS = 11.5
ENLARGEMENTS = (1, 2, 4, 8)


def scenery(x: int, y: int) -> Color:
    across, below = abs(x + 0.5 - SIDE / 2), y + 0.5 - HORIZON
    if below < 0:
        if math.hypot(across, below) < SUN_RADIUS and y not in (HORIZON - 2, HORIZON - 5):
            return AMBER[3] if y < HORIZON - 5 else AMBER[2]
        return shade(SKY, y / HORIZON * (len(SKY) - 1))
    beyond_kerb = across - (4 + below * 0.9)
    if beyond_kerb > 1.5:
        return BLUE[1] if y % 3 == 1 else BLUE[0]
    if beyond_kerb > 0:
        return BLUE[3]
    return VIOLET[1] if int(below) in (1, 4, 9) else DECK[1]


def notes() -> Image.Image:
    image = blank(SIDE, SIDE)
    pen = ImageDraw.Draw(image)
    pen.polygon([(12, 6), (20, 4), (23, 4), (23, 7), (20, 7), (12, 9)], STONE[3])
    for stem, top, head in ((12, 7, 22), (22, 5, 20)):
        pen.rectangle((stem, top, stem + 1, head + 2), STONE[3])
        pen.ellipse((stem - 5, head, stem + 1, head + 5), GEM[1])
        pen.ellipse((stem - 4, head, stem + 1, head + 3), GEM[2])
        pen.line((stem - 3, head + 1, stem - 2, head + 1), GEM[3])
    return outlined(image, INK)


def icon() -> Image.Image:
    image, front = blank(SIDE, SIDE), notes()
    for y in range(SIDE):
        for x in range(SIDE):
            color = front.getpixel((x, y))
            image.putpixel((x, y), scenery(x, y) if color == KEY else color)
    plate = Image.new("L", image.size)
    ImageDraw.Draw(plate).rounded_rectangle((0, 0, SIDE - 1, SIDE - 1), CORNER, 255)
    ImageDraw.Draw(image).rounded_rectangle((0, 0, SIDE - 1, SIDE - 1), CORNER, outline=INK)
    image.putalpha(plate)
    return image


def main() -> None:
    for enlargement in ENLARGEMENTS:
        side = SIDE * enlargement
        folder = ASSETS.parent / "packaging" / "icons" / f"{side}x{side}" / "apps"
        folder.mkdir(parents=True, exist_ok=True)
        icon().resize((side, side), Image.NEAREST).save(folder / "rasterbeat.png", optimize=True)


if __name__ == "__main__":
    main()

#!/usr/bin/python3
"""Draws the art of Bounce into assets/bounce."""

import math

from PIL import Image

from bounce_land import FLOORS, clouds, horizon, rock
from bounce_props import props
from bounce_themes import GOLD, INK, SWAPS, TARGET, THEMES, WHITE
from bounce_tiles import DECKS, painted, plain_sheet, sheet
from pixels import ASSETS, KEY, Color, blank, outlined, ramp, save_theme, shade, swatches
from sculpt import LIGHT, Sculpture

BALL, BALL_FRAMES = 48, 16
ORANGE = ramp(0x882830, 0xD04818, 0xF88018, 0xF8B030, 0xF8E878)
CREAM = ramp(0x6868A8, 0xA0A8D0, 0xE0E0E8, 0xF8F8F8, 0xF8F8F8)
COBALT = ramp(0x181438, 0x202880, 0x2848C0, 0x4880F0, 0x88C0F8)


def ball_frame(turn: float) -> Image.Image:
    """A circus ball with a star at each end of the axis that its stripe goes round, rolling away."""
    def color_at(column: int, row: int) -> Color:
        x, y = (column + 0.5 - BALL / 2) / (BALL / 2 - 1), (BALL / 2 - row - 0.5) / (BALL / 2 - 1)
        if x * x + y * y > 1:
            return KEY
        z = -math.sqrt(1 - x * x - y * y)
        up, pole = y * math.cos(turn) + z * math.sin(turn), z * math.cos(turn) - y * math.sin(turn)
        spoke = abs((math.atan2(x, up) + math.pi / 5) % (math.tau / 5) - math.pi / 5)
        star = math.hypot(x, up) < 0.2 / math.sin(spoke + 0.34)
        colors = CREAM if star or 0.2 < abs(pole) < 0.3 else COBALT if abs(pole) <= 0.2 else ORANGE
        light = x * LIGHT[0] + y * LIGHT[1] + z * LIGHT[2]
        return WHITE if light > 0.985 else shade(colors, 1.5 + 1.9 * light + 6 * max(light - 0.88, 0), column,
                                                 row, 0.4)

    return outlined(painted(BALL, BALL, color_at), INK)


def ball() -> Image.Image:
    image = blank(BALL * BALL_FRAMES, BALL)
    for frame in range(BALL_FRAMES):
        image.paste(ball_frame(math.tau * frame / BALL_FRAMES), (frame * BALL, 0))
    return image


def shadow() -> Image.Image:
    """A mask: white is full cover."""
    greys = ramp(0x000000, 0x585858, 0xB0B0B0, 0xFFFFFF)
    return painted(48, 48, lambda x, y: shade(greys, (24.5 - math.hypot(x - 23.5, y - 23.5)) / 2))


def ring() -> Image.Image:
    def color_at(x: int, y: int) -> Color:
        across, up = x - 35.5, 35.5 - y
        radius = math.hypot(across, up)
        slope = (radius - 30.5) / 4
        if abs(slope) > 1:
            return KEY
        light = slope * (across * LIGHT[0] + up * LIGHT[1]) / radius - math.sqrt(1 - slope * slope) * LIGHT[2]
        return shade([*TARGET, WHITE], 0.55 + 2.2 * max(light, 0) ** 2 + 0.4 * light)

    return outlined(painted(72, 72, color_at), INK)


def post() -> Image.Image:
    """A checkpoint's pole, with a pennant that points in over the track."""
    model = Sculpture(80, 128)
    model.lathe((0, 0, 0), [(11, 0), (11, 8), (6, 12), (3, 16)], GOLD)
    model.lathe((0, 16, 0), [(3, 0), (3, 90)], lambda p: COBALT if (p[1] + p[0]) % 16 < 8 else CREAM)
    model.ball((0, 111, 0), 7, GOLD)
    model.skin([[(3 + 4 * step, 88 + side * (14 - 1.5 * step) + 2 * math.sin(step), 4 * math.sin(step * 0.9))
                 for step in range(10)]
                for side in (-1, 1)], GOLD[1:])
    return model.image(INK)


def main() -> None:
    save_theme("bounce/shared", {"ball": ball(), "shadow": shadow(), "ring": ring(), "post": post(),
                                 "plain-tiles": plain_sheet(THEMES["ice"])})
    swatches(SWAPS).save(ASSETS / "bounce" / "shared" / "swaps.png", optimize=True)
    for name, theme in THEMES.items():
        far, near = horizon(name, theme)
        floors = {f"floor-{phase + 1}": FLOORS[name](theme, phase) for phase in (0, 1)}
        track = {"palette": swatches([theme.palette()]), "tiles": sheet(theme, DECKS[name])}
        sky = {"far": far, "near": near, "clouds": clouds(theme), "rock": rock(name, theme)}
        save_theme(f"bounce/{name}", {**track, **sky, **floors, **props(name, theme)})


if __name__ == "__main__":
    main()

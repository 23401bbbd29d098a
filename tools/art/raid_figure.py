"""Posed models for Raid's sprites: limbs, horns and plates at any angle."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from pixels import KEY, Color, blank
from raid_palette import INK
from sculpt import FOOT, Paint, Point, Sculpture, normal

SIDE = 64
GROUND = 3  # Pixels from a sprite's foot to the middle of its shadow.


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share


def moved(a: Point, x: float, y: float, z: float = 0) -> Point:
    return a[0] + x, a[1] + y, a[2] + z


class Figure(Sculpture):
    def __init__(self, width: int = SIDE, height: int = SIDE, tilt: float = 0.1) -> None:
        super().__init__(width, height, tilt)
        self.lean = 0.0  # Radians to the left, about the feet.
        self.squash = 1.0
        self.shift = (0.0, 0.0)

    def posed(self, point: Point) -> Point:
        x, y, z = point
        across = x * math.cos(self.lean) - y * math.sin(self.lean)
        up = (x * math.sin(self.lean) + y * math.cos(self.lean)) * self.squash
        return across + self.shift[0], max(0, up + self.shift[1]) + GROUND - FOOT, z

    def triangle(self, a: Point, b: Point, c: Point, paint: Paint) -> None:
        super().triangle(self.posed(a), self.posed(b), self.posed(c), paint)

    def turned(self, a: Point, b: Point, profile: Sequence[tuple[float, float]], paint: Paint,
               sides: int = 12) -> None:
        """Turns (radius, share of the way) pairs about the line from `a` to `b`."""
        across = normal(a, b, moved(a, 0.13, 0.29, 1))
        over = normal(a, b, moved(a, *across))
        spokes = [(math.cos(math.tau * side / sides), math.sin(math.tau * side / sides))
                  for side in range(sides + 1)]
        self.skin([[moved(between(a, b, share), *(radius * (c * u + s * v) for u, v in zip(across, over)))
                    for c, s in spokes] for radius, share in profile], paint)

    def rod(self, a: Point, b: Point, radius: float, paint: Paint, end: float | None = None) -> None:
        self.turned(a, b, [(0, 0), (radius, 0), (radius if end is None else end, 1), (0, 1)], paint)

    def limb(self, joints: Sequence[Point], radius: float, paint: Paint) -> None:
        for a, b in zip(joints, joints[1:]):
            self.rod(a, b, radius, paint)
        for joint in joints:
            self.ball(joint, radius, paint, steps=4)

    def plate(self, corners: Sequence[Point], paint: Paint) -> None:
        """A fan of triangles around the first corner."""
        for b, c in zip(corners[1:], corners[2:]):
            self.triangle(corners[0], b, c, paint)

    def box(self, at: Point, half_width: float, height: float, paint: Paint) -> None:
        radius = half_width * math.sqrt(2)
        self.lathe(at, [(0, 0), (radius, 0), (radius, height), (0, height)], paint, sides=4)

    def spot(self, at: Point, radius: float, color: Color, squash: float = 1) -> None:
        """An unlit disc that faces the viewer."""
        self.plate([moved(at, radius * math.cos(math.tau * i / 12),
                          squash * radius * math.sin(math.tau * i / 12))
                    for i in range(12)], [color])

    def flame(self, at: Point, radius: float, colors: Sequence[Color], sway: float = 0) -> None:
        for layer, color in enumerate(colors):
            size = radius * (1 - layer / len(colors))
            centre = moved(at, 0, size - radius, -layer)
            self.spot(centre, size, color)
            self.plate([moved(centre, -size, 0), moved(centre, sway * size, 2.6 * size),
                        moved(centre, size, 0)],
                       [color])

    def sprite(self, shadow: int = 0) -> Image.Image:
        """Outlined, over a shadow of this radius."""
        image = blank(self.width, self.height)
        if shadow:
            middle = self.width // 2
            ImageDraw.Draw(image).ellipse(
                (middle - shadow, self.height - 2 * GROUND, middle + shadow, self.height - 1), INK)
        body = self.image(INK, dither=0.15)
        image.putdata([under if over == KEY else over
                       for under, over in zip(image.getdata(), body.getdata())])
        return image


def sheet(rows: Sequence[Sequence[Image.Image]]) -> Image.Image:
    width, height = rows[0][0].size
    image = blank(width * max(map(len, rows)), height * len(rows))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            image.paste(cell, (x * width, y * height))
    return image

"""Makes sprites from 3D shapes, lit from the top left and reduced to colour ramps.

x is right of the image's middle, y is up from its foot and z is away from the viewer.
"""

import math
from collections.abc import Callable, Sequence

from PIL import Image

from pixels import Color, Ramp, blank, outlined, shade

Point = tuple[float, float, float]
# A ramp, or a function that picks one for each point of a surface.
Paint = Ramp | Callable[[Point], Ramp]

LIGHT: Point = (-0.66, 0.58, -0.48)
FOOT = 7  # Pixels below y = 0, for what stands in front of the middle.
CREASE_DEPTH = 7  # A pixel this far behind its upper or left neighbour lies in that one's shadow.


def normal(a: Point, b: Point, c: Point) -> Point:
    u = [b[i] - a[i] for i in range(3)]
    v = [c[i] - a[i] for i in range(3)]
    x, y, z = u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]
    length = math.hypot(x, y, z) or 1
    return x / length, y / length, z / length


class Sculpture:
    def __init__(self, width: int, height: int, tilt: float = 0.2, zoom: float = 1) -> None:
        """`tilt` is how far a point rises for each unit of depth, and `zoom` the pixels in a unit."""
        self.width, self.height, self.tilt, self.zoom = width, height, tilt, zoom
        self.pixels: dict[tuple[int, int], tuple[float, Ramp, float]] = {}

    def triangle(self, a: Point, b: Point, c: Point, paint: Paint) -> None:
        (ax, ay), (bx, by), (cx, cy) = [
            (self.width / 2 + x * self.zoom, self.height - FOOT - (y + z * self.tilt) * self.zoom)
            for x, y, z in (a, b, c)]
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        if abs(area) < 1e-6:
            return
        light = sum(n * towards for n, towards in zip(normal(a, b, c), LIGHT)) * math.copysign(1, area)
        for y in range(max(0, int(min(ay, by, cy))), min(self.height, int(max(ay, by, cy)) + 1)):
            for x in range(max(0, int(min(ax, bx, cx))), min(self.width, int(max(ax, bx, cx)) + 1)):
                of_b = ((x + 0.5 - ax) * (cy - ay) - (y + 0.5 - ay) * (cx - ax)) / area
                of_c = ((bx - ax) * (y + 0.5 - ay) - (by - ay) * (x + 0.5 - ax)) / area
                if min(of_b, of_c, 1 - of_b - of_c) < -1e-6:
                    continue
                px, py, pz = (a[i] + (b[i] - a[i]) * of_b + (c[i] - a[i]) * of_c for i in range(3))
                if (x, y) not in self.pixels or pz < self.pixels[x, y][0]:
                    colors = paint((px, py, pz)) if callable(paint) else paint
                    self.pixels[x, y] = pz, colors, (0.3 + 0.68 * light) * (len(colors) - 1)

    def skin(self, rings: Sequence[Sequence[Point]], paint: Paint) -> None:
        """Joins each row of points to the next."""
        for low, high in zip(rings, rings[1:]):
            for i in range(len(low) - 1):
                self.triangle(low[i], low[i + 1], high[i + 1], paint)
                self.triangle(low[i], high[i + 1], high[i], paint)

    def lathe(self, at: Point, profile: Sequence[tuple[float, float]], paint: Paint, sides: int = 20,
              rough: Callable[[], float] = lambda: 1) -> None:
        """Turns (radius, height) pairs about the upright through `at`. `rough` scales each radius."""
        rings = []
        for radius, height in profile:
            spokes = [(math.tau * side / sides + 0.5, radius * rough()) for side in range(sides)]
            ring = [(at[0] + reach * math.cos(angle), at[1] + height, at[2] + reach * math.sin(angle))
                    for angle, reach in spokes]
            rings.append(ring + ring[:1])
        self.skin(rings, paint)

    def ball(self, at: Point, radius: float, paint: Paint, squash: float = 1, steps: int = 8) -> None:
        angles = [math.pi * step / steps for step in range(steps + 1)]
        self.lathe(at, [(radius * math.sin(a), -radius * squash * math.cos(a)) for a in angles], paint,
                   2 * steps)

    def tube(self, path: Sequence[tuple[float, float, float]], paint: Paint, z: float = 0) -> None:
        """Follows (x, y, radius) points at depth `z`."""
        rings = []
        for i, (x, y, radius) in enumerate(path):
            before, after = path[max(i - 1, 0)], path[min(i + 1, len(path) - 1)]
            heading = math.atan2(after[1] - before[1], after[0] - before[0])
            spokes = [(radius * math.cos(math.tau * side / 10), radius * math.sin(math.tau * side / 10))
                      for side in range(11)]
            rings.append([(x - out * math.sin(heading), y + out * math.cos(heading), z + deep)
                          for out, deep in spokes])
        self.skin(rings, paint)

    def image(self, ink: Color | None, dither: float = 0.3) -> Image.Image:
        """The picture, outlined in `ink` if there is one."""
        image = blank(self.width, self.height)
        for (x, y), (depth, colors, level) in self.pixels.items():
            beside = [self.pixels[at][0] for at in ((x - 1, y), (x, y - 1)) if at in self.pixels]
            creased = any(depth - other > CREASE_DEPTH for other in beside)
            image.putpixel((x, y), shade(colors, level - creased, x, y, dither))
        return outlined(image, ink) if ink else image

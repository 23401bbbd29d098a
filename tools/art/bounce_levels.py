#!/usr/bin/python3
"""Paints the five time trials into assets/bounce/levels."""

import math
from collections.abc import Callable

from pixels import ASSETS, Color, blank

WIDTH, LENGTH = 16, 1020
HOLE, CHECKPOINT = (255, 255, 255), (255, 0, 0)

# From the start onward. "#" is a tile, "C" a checkpoint and "." a hole.
Rows = list[str]


def rows_of(length: int, is_solid: Callable[[float, int], bool]) -> Rows:
    """`is_solid` gets a tile's distance to the right of the middle, and its row."""
    return ["".join("#" if is_solid(x + 0.5 - WIDTH / 2, row) else "." for x in range(WIDTH))
            for row in range(length)]


def road(length: int, width: int, centre: float = 0) -> Rows:
    return rows_of(length, lambda x, _: abs(x - centre) < width / 2)


def gap(length: int) -> Rows:
    return road(length, 0)


def checkpoint(width: int = 8) -> Rows:
    """With room before it to land, and after it to gather speed."""
    return road(8, width) + [row.replace("#", "C") for row in road(2, width)] + road(20, width)


def taper(length: int, first: int, last: int) -> Rows:
    return rows_of(length, lambda x, row: abs(x) < (first + (last - first) * row / length) / 2)


def snake(length: int, width: int, swing: float, turns: float) -> Rows:
    return rows_of(length, lambda x,
                   row: abs(x - swing * math.sin(math.tau * turns * row / length)) < width / 2)


def stones(length: int, space: int, width: int, *centres: float) -> Rows:
    return [row for centre in centres for row in gap(space) + road(length, width, centre)]


def fork(length: int, width: int, spread: float) -> Rows:
    """Two ways round a hole. The right one is straighter, but broken."""
    def is_solid(x: float, row: int) -> bool:
        out = spread * math.sin(math.pi * row / length)
        return abs(x + out) < width / 2 or (abs(x - out * 0.6) < width / 2 and abs(row - length / 2) > 6)

    return rows_of(length, is_solid)


def slalom(gates: int, spacing: int, width: int) -> Rows:
    """Long pits that take one side of the road and then the other."""
    return rows_of(gates * spacing, lambda x, row: abs(x) < width / 2
                   and (row % spacing < spacing / 3 or x * (-1) ** (row // spacing) > 0))


def chequers(length: int, side: int, depth: int, width: int) -> Rows:
    return rows_of(length, lambda x, row: abs(x) < width / 2 and (x // side + row // depth) % 2 == 0)


def rails(length: int, width: int, *centres: float) -> Rows:
    return rows_of(length, lambda x, _: any(abs(x - centre) < width / 2 for centre in centres))


def floes() -> list[Rows]:
    """Wide and forgiving. Each stretch teaches one thing."""
    return [road(50, 10) + snake(110, 9, 2.5, 1),
            stones(34, 3, 10, 0, 0) + stones(34, 6, 10, 0, 0),
            fork(90, 6, 4.5) + road(12, 10) + slalom(2, 36, 14),
            snake(130, 7, 3.5, 1.5) + stones(30, 6, 10, 0),
            stones(30, 7, 8, -2, 2, -2, 0) + taper(24, 8, 12)]


def mirage() -> list[Rows]:
    """Long straights, whose gaps ask for speed."""
    return [road(50, 8) + stones(32, 8, 8, 0, 0) + slalom(2, 30, 10),
            snake(110, 6, 4, 1) + road(20, 6) + stones(30, 13, 8, 0),
            chequers(96, 4, 16, 8) + road(14, 8) + rails(50, 3, -3.5, 3.5),
            stones(26, 9, 6, -3, 3, -3, 1) + taper(30, 8, 4),
            fork(80, 4, 5) + road(30, 6) + stones(36, 17, 8, 0)]


def boardwalk() -> list[Rows]:
    """Narrow piers that change sides."""
    return [road(40, 6) + snake(120, 5, 4, 1.5),
            stones(22, 7, 4, -2, 2, -3, 3, -2, 0),
            rails(44, 2, -3, 3) + road(10, 8) + rails(44, 2, -5, 0, 5) + road(10, 12) + slalom(3, 26, 8),
            taper(30, 6, 2) + road(30, 2) + stones(24, 14, 6, 0) + snake(70, 4, 3, 1),
            chequers(84, 3, 14, 12) + stones(20, 10, 4, 3, -2, 0)]


def thicket() -> list[Rows]:
    """Tight turns and small stones, with hardly a straight."""
    return [road(30, 6) + snake(130, 4, 4.5, 2),
            stones(12, 8, 4, -2, 2, 5, 1, -3, -5, -1, 0),
            fork(70, 3, 5.5) + slalom(5, 20, 6),
            chequers(80, 2, 10, 8) + snake(90, 3, 3.5, 1.5),
            stones(11, 11, 3, 2.5, -1.5, 3.5, -0.5, -4.5, -0.5) + road(20, 2) + stones(16, 15, 4, 0)]


def stratosphere() -> list[Rows]:
    """More air than track."""
    return [road(40, 4) + stones(14, 13, 4, 0, 3, -2, 2, 0),
            snake(110, 2, 4, 1.5) + stones(9, 12, 2, 0, 3, 0),
            stones(8, 12, 3, -3.5, 1.5, 5.5, 0.5, -4.5, 0.5, -3.5, 0.5),
            road(34, 2) + stones(12, 22, 4, 0, 2, -2) + rails(36, 1, -2.5, 2.5),
            stones(7, 14, 2, 3, -2, 3, -1) + road(24, 2) + stones(16, 26, 4, 0)]


# The paint chooses the theme.
LEVELS: dict[str, tuple[Callable[[], list[Rows]], Color, int]] = {
    "Floes": (floes, (0, 192, 255), 10), "Mirage": (mirage, (255, 192, 0), 8),
    "Boardwalk": (boardwalk, (128, 64, 0), 8), "Thicket": (thicket, (0, 128, 0), 6),
    "Stratosphere": (stratosphere, (128, 0, 255), 6),
}


def main() -> None:
    folder = ASSETS / "bounce" / "levels"
    folder.mkdir(parents=True, exist_ok=True)
    for name, (design, paint, width) in LEVELS.items():
        first, *others = design()
        rows = first + [row for stretch in others for row in checkpoint(width) + stretch]
        if len(rows) > LENGTH:
            raise ValueError(f"{name} has {len(rows)} rows")
        rows += taper(LENGTH - len(rows), width, WIDTH)
        image = blank(WIDTH, LENGTH)
        for number, row in enumerate(rows):
            for x, cell in enumerate(row):
                image.putpixel((x, LENGTH - 1 - number), {"#": paint, "C": CHECKPOINT, ".": HOLE}[cell])
        image.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()

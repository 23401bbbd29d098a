"""Raid's props, pickups and missiles, and the weapons in the player's hand."""

import math

from PIL import Image

from pixels import Ramp, outlined
from raid_enemies import BREEDS, POSES
from raid_figure import Figure, between, moved, sheet
from raid_palette import BLUE, BONE, BRASS, INK, IRON, LEAF, PLUM, RED, STONE, WHITE, WOOD
from sculpt import Point

FIRE = (BRASS[1], BRASS[3], WHITE)


def start() -> Image.Image:
    """Seen only in the map editor."""
    figure = Figure()
    figure.plate([(26, 28, 0), (-18, 50, 0), (-6, 28, 0), (-18, 6, 0)], [LEAF[3]])
    return figure.sprite()


def gate(phase: float = 0) -> Image.Image:
    """The exit: a golden arch that is full of dawn."""
    figure = Figure()
    for layer, color in enumerate((LEAF[1], LEAF[2], LEAF[3], WHITE)):
        radius = 19 - 4.3 * layer + math.sin(phase + layer) * (layer > 0)
        figure.spot((0, 36, 3 - layer / 2), radius, color)
        figure.plate([(x * radius, y, 3 - layer / 2) for x, y in ((-1, 0), (1, 0), (1, 36), (-1, 36))],
                     [color])
    figure.tube([(21, 0, 3), *((21 * math.cos(i * math.pi / 10), 36 + 20 * math.sin(i * math.pi / 10), 3)
                               for i in range(11)), (-21, 0, 3)], BRASS)
    for side in (-1, 1):
        figure.box((side * 21, 0, 0), 4.5, 7, STONE)
    figure.ball((0, 55, -3), 4.4, LEAF[1:])
    return figure.sprite()


def lamp(phase: float = 0) -> Image.Image:
    figure = Figure()
    figure.lathe((0, 42, 0), [(0, 0), (3, 3), (1, 6), (1, 16), (5, 19)], BRASS)
    for x in (-15, -7, 7, 15):
        figure.tube([(0, 47, 1), (x * 0.5, 43.5, 1), (x, 45, 1), (x, 47, 2.4)], BRASS)
        figure.rod((x, 47, 0), (x, 51, 0), 1.2, BONE)
        figure.flame((x, 53, -3), 1.9, FIRE[1:], 0.6 * math.sin(phase + x))
    return figure.sprite()


def pillar() -> Image.Image:
    figure = Figure(tilt=0)
    figure.lathe((0, -1, 0),
                 [(13, 0), (13, 5), (10, 6), (11, 8), (8, 10), (7, 50), (10, 53), (13, 57), (13, 62)], STONE)
    for x in (-4.5, -1.5, 1.5, 4.5):
        figure.rod((x, 12, -8), (x, 46, -8), 0.5, [STONE[2 if x < 0 else 0]])
    figure.lathe((0, 48, 0), [(8, 0), (9, 1.5), (8, 3)], BRASS)
    return figure.sprite(16)


def brazier(phase: float = 0) -> Image.Image:
    figure = Figure()
    for x, z in ((-9, 2), (9, 2), (0, -8)):
        figure.limb([(x, 1, z), (x / 4, 12, z / 4), (x * 0.8, 22, z)], 1.3, IRON)
    figure.lathe((0, 19, 0), [(0, 0), (8, 2), (11, 7), (12, 8), (9, 9)], BRASS)
    for x, size in ((-5, 4), (5, 4.4), (0, 6.5)):
        figure.flame((x, 27 + size * 0.8, -abs(x) / 4 + 2), size + math.sin(phase + x) / 2, FIRE,
                     0.6 * math.sin(phase + x))
    return figure.sprite(13)


def harp() -> Image.Image:
    figure = Figure()
    neck = [(-12 + 3 * i, 45 - 0.9 * i + 3 * math.sin(i * 0.75), 2.0) for i in range(10)]
    for x, y, _ in neck[1:-1]:
        figure.rod((x, y, 1), (x, 5 + max(0, x + 8) * 1.4, 1), 0.45, [STONE[3]])
    figure.tube(neck, BRASS)
    figure.tube([(-7, 3, 4.5), (15, 38, 2)], WOOD)
    figure.lathe((-12, 0, 0), [(3, 0), (1.8, 8), (1.8, 42), (3.5, 46), (0, 51)], BRASS)
    figure.box((-7, 0, 0), 7, 4, WOOD)
    return figure.sprite(16)


def fern() -> Image.Image:
    figure = Figure()
    figure.lathe((0, 0, 0), [(7, 0), (5, 2), (10, 10), (8, 15), (10, 17), (0, 16)], BLUE)
    for frond, reach in enumerate((-22, 21, -15, 14, -7, 6, 0)):
        spine = [(reach * t / 8,
                  16 + (38 - abs(reach) * 0.6) * math.sin(t / 8 * (1.3 + abs(reach) / 19)) * 0.85,
                  -frond) for t in range(9)]
        for a, b in zip(spine[1:], spine[2:]):
            out = (b[1] - a[1], a[0] - b[0])
            for side in (-1, 1):
                figure.plate([a, b, moved(b, side * out[0], side * out[1] - 1)],
                             [LEAF[1 + (side < 0) + (frond > 3)]])
    return figure.sprite(13)


def barrel() -> Image.Image:
    figure = Figure(tilt=0.2)
    figure.lathe((0, 1, 0), [(10, 0), (12.5, 8), (13, 14), (12.5, 20), (10, 28), (9, 27), (0, 27)], WOOD)
    for y in (5, 22):
        figure.lathe((0, y, 0), [(12.4, 0), (12.6, 2.5)], STONE[:4])
    figure.spot((0, 17, -14), 5.6, INK)
    figure.flame((0, 15.5, -15), 2.8, FIRE[1:], 0.4)
    return figure.sprite(16)


def key(colors: Ramp) -> Image.Image:
    figure = Figure()
    figure.tube([(6 * math.cos(math.tau * i / 12), 33 + 6 * math.sin(math.tau * i / 12), 2)
                 for i in range(13)], colors)
    figure.rod((0, 27, 0), (0, 8, 0), 1.9, colors)
    for y in (10, 15.5):
        figure.rod((0, y, 0), (7, y, 0), 1.6, colors)
    return figure.sprite(6)


def ammo() -> Image.Image:
    figure = Figure(tilt=0.3)
    for x in (-5, 0, 5):
        figure.lathe((x, 8, 0), [(2.2, 0), (2.2, 7), (0, 11)], BRASS[1:])
    figure.box((0, 2, 0), 8, 8, BLUE)
    return figure.sprite(12)


def bomb(figure: Figure, at: Point, radius: float) -> None:
    figure.ball(at, radius, PLUM)
    figure.lathe(moved(at, 0, -radius / 7), [(radius * 1.04, 0), (radius * 1.04, radius / 3.5)], BRASS)
    figure.rod(at, moved(at, 0, radius * 1.3), radius / 3, BRASS)
    figure.flame(moved(at, 0, radius * 1.6), radius / 3.5, FIRE[1:], 0.7)


def kit(figure: Figure, at: Point, size: float) -> None:
    figure.box(at, size, size * 1.5, BONE)
    for wide, high in ((0.6, 0.2), (0.2, 0.6)):
        figure.plate([moved(at, (x * wide - 0.25) * size, (0.95 + y * high) * size, -1.5 * size)
                      for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))], [LEAF[1]])


def gun(figure: Figure, name: str, butt: Point, muzzle: Point, near: float, far: float) -> None:
    """Its thickness runs from `near` to `far`, which puts it in perspective."""
    def at(share: float, aside: float = 0, above: float = 0) -> Point:
        size = near + (far - near) * share
        return moved(between(butt, muzzle, share), aside * size, above * size, -above * size)

    figure.rod(butt, at(0.4), near * 0.8, WOOD, end=near * 0.6)
    if name == "fork":
        figure.ball(at(0.42), near * 0.75, BRASS)
        for side in (-1, 1):
            figure.limb([at(0.42), at(0.5, side * 0.8), at(0.6, side * 1.1)], near * 0.36, STONE[1:])
            figure.rod(at(0.6, side * 1.1), at(1.05, side * 1.2), near * 0.36, STONE[1:], end=far * 0.36)
        figure.ball(at(0.42, 0, 0.6), near * 0.33, BLUE[1:])
    elif name == "horn":
        bore = [(near * 0.7, 0.3), (near * 0.55, 0.65), (near * 0.8, 0.82), (far * 2.4, 0.96), (far * 3.2, 1)]
        figure.turned(butt, muzzle, [*bore, (0, 0.95)], BRASS, 20)
        for share in (0.32, 0.44, 0.56):
            figure.rod(at(share), at(share, -0.3, 1.2), near * 0.2, BRASS)
            figure.ball(at(share, -0.3, 1.3), near * 0.3, BONE, squash=0.6, steps=5)
    else:
        for pipe in range(-2, 3):
            above = 0.6 - abs(pipe) * 0.3
            tip = at(1.05 - abs(pipe) * 0.1, pipe * 0.8, above)
            figure.rod(at(0.3, pipe * 0.65, above), tip, near * 0.36, STONE[1:], end=far * 0.42)
            figure.ball(tip, far * 0.5, BRASS, steps=4)
        figure.limb([at(0.36, -1.4, 0.2), at(0.36, 0, 0.9), at(0.36, 1.4, 0.2)], near * 0.5, PLUM)
        figure.limb([at(0.65, -1.6, 0.3), at(0.65, 0, 1.1), at(0.65, 1.6, 0.3)], near * 0.17, BRASS)


def lying(name: str) -> Image.Image:
    figure = Figure()
    if name == "grenade":
        bomb(figure, (0, 7, 0), 6)
    elif name == "health":
        figure.tilt = 0.3
        kit(figure, (0, 2, 0), 8)
    else:
        gun(figure, name, (7, 4, 0), (-5, 29, 0), 3.6, 3)
    return figure.sprite(9)


def in_hand(name: str) -> Image.Image:
    figure = Figure(112, 84, tilt=0)
    hand = (20, 9, -22)
    if name == "grenade":
        bomb(figure, (14, 28, 0), 18)
    elif name == "health":
        kit(figure, (12, 12, 8), 19)
    else:
        gun(figure, name, (25, -4, -20), (0, 58, 40), 12, 7)
    figure.rod(moved(hand, 8, -4), (50, -22, -40), 13, BLUE, end=17)
    figure.ball(moved(hand, 6, -1), 12.5, BONE)
    for finger in range(4):
        knuckle = moved(hand, 9 - 2.4 * finger, 5.2 * finger - 5, -9 + 2 * finger)
        figure.limb([knuckle, moved(knuckle, -11, 1, -3), moved(knuckle, -18, -1, 4)], 3.1, BONE)
    return figure.sprite().crop((0, 0, 112, 80))


def burst(radius: float, colors: Ramp, spikes: int, turn: float = 0, hollow: float = 0) -> Image.Image:
    """A star of light in the middle of its cell."""
    figure = Figure(tilt=0)
    for layer, color in enumerate(colors):
        size = radius * (1 - layer / (len(colors) + 0.5))
        rim = [(turn + math.pi * i / spikes, size * (0.68 if i % 2 else 1 - 0.05 * (i * 3 % 5)))
               for i in range(2 * spikes)]
        rim.append(rim[0])
        figure.skin([[(reach * share * math.cos(a), 29 + reach * share * math.sin(a), -layer)
                      for a, reach in rim]
                     for share in (hollow, 1)], [color])
    return figure.image(None)


def things() -> Image.Image:
    """The first rows follow the game's list of things, so that they are also a tileset for Tiled."""
    phases = [math.tau * step / 4 for step in range(4)]
    return sheet([
        [start(), gate(), lamp(), pillar(), brazier(), harp(), fern(), barrel()],
        [key(BRASS), key(STONE[1:]), ammo(), *map(lying, ("grenade", "health", "horn", "organ"))],
        [*map(gate, phases), *map(lamp, phases)],
        [*map(brazier, phases),
         *(outlined(burst(27, [RED[2], RED[3], RED[3], WHITE], 6, phase / 6), INK) for phase in phases)],
        [burst(20, FIRE, 7), burst(29, [WOOD[1], *FIRE], 9, 0.3),
         burst(30, [WOOD[1], *FIRE[:2]], 9, 0.5, 0.45),
         burst(30, STONE[:2], 11, 0.6, 0.8), *(breed(POSES[0]) for breed in BREEDS)],
    ])


def hands() -> Image.Image:
    return sheet([[in_hand(name) for name in ("fork", "horn", "organ", "grenade", "health")]])

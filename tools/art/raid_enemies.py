"""Raid's enemies. Each has a row: six steps, two of wind-up, strike, recovery, flinch, four of dying."""

import math
from dataclasses import dataclass

from PIL import Image

from raid_figure import Figure, between, moved, sheet
from raid_palette import BLUE, BONE, BRASS, INK, IRON, RED, STONE, WHITE, WOOD
from sculpt import Point


@dataclass(frozen=True)
class Pose:
    phase: float = 0  # Of the stride, in radians.
    raised: float = 0  # 1 at the top of the wind-up, and -1 at the strike.
    lean: float = 0
    fallen: float = 0


POSES = [*(Pose(phase=math.tau * step / 6, lean=0.04 * math.sin(math.tau * step / 6)) for step in range(6)),
         Pose(raised=0.55), Pose(raised=1), Pose(raised=-1), Pose(raised=-0.4), Pose(raised=0.25, lean=-0.13),
         *(Pose(raised=0.6 - fallen, lean=1.45 * fallen, fallen=fallen) for fallen in (0.15, 0.45, 0.8, 1))]


def stand(pose: Pose) -> Figure:
    figure = Figure()
    figure.lean = pose.lean
    figure.squash = 1 - 0.45 * pose.fallen + 0.06 * min(pose.raised, 0)
    figure.shift = (27 * math.sin(pose.lean) if pose.fallen else 0, 4 * pose.fallen)
    return figure


def swung(pose: Pose, rest: Point, high: Point, low: Point) -> Point:
    return between(rest, high if pose.raised > 0 else low, abs(pose.raised))


def drummer(pose: Pose) -> Image.Image:
    """A horned brute whose belly is a bass drum."""
    figure = stand(pose)
    for side in (-1, 1):
        stride = side * math.sin(pose.phase)
        foot = (side * 9, 3 + 4 * max(0, stride), -3 * stride)
        figure.limb([(side * 7, 15, 2), moved(foot, side, 5, -2), foot], 3.6, RED[:3])
        figure.ball(moved(foot, side, -1, -2), 5, IRON, squash=0.55, steps=5)
        elbow = swung(pose, (side * 22, 27 - 2 * stride, 0), (side * 24, 42, 0), (side * 20, 28, -10))
        fist = swung(pose, (side * 24, 20 - 3 * stride, -8), (side * 22, 50, -3), (side * 13, 21, -20))
        mallet = swung(pose, (side * 26, 39 - 3 * stride, -12), (side * 11, 55, 4), (side * 6, 8, -26))
        figure.limb([(side * 15, 36, 0), elbow, fist], 3.9, RED)
        figure.ball((side * 16, 38, -1), 6, STONE[:4], squash=0.8, steps=5)
        figure.rod((side * 18, 41, -1), (side * 22, 48, -1), 2, BONE, end=0)
        figure.rod(between(fist, mallet, -0.3), mallet, 1.3, WOOD[1:])
        figure.ball(mallet, 4.6 - 1.4 * min(pose.raised, 0), BONE, steps=5)
        figure.tube([(side * 4, 47, 2.4), (side * 9, 49, 2.1), (side * 11, 53, 1.4), (side * 9, 58, 0.2)],
                    BONE, -5)
    figure.ball((0, 33, 4), 14, RED, squash=0.75)
    figure.turned((0, 23, 6), (0, 23, -10), [(14, 0), (14, 0.8), (15, 0.82), (15, 1), (12, 1.05)], BRASS, 20)
    figure.spot((0, 23, -10.5), 12.5, STONE[3])
    figure.spot((-1, 24, -10.6), 11, WHITE)
    for lug in range(8):
        figure.spot((13.6 * math.cos(math.tau * lug / 8), 23 + 13.6 * math.sin(math.tau * lug / 8), -12), 1.3,
                    INK)
    figure.plate([(0, 23, -11), *(((8, 3.4)[i % 2] * math.sin(math.pi * i / 5),
                                   23 + (8, 3.4)[i % 2] * math.cos(math.pi * i / 5), -11)
                                  for i in range(11))],
                 [RED[2]])
    figure.ball((0, 44, -5), 7.2, RED, squash=0.9)
    figure.spot((0, 40.5, -14), 4.4, INK, squash=0.35 + 0.35 * abs(pose.raised))
    for side in (-1, 1):
        figure.plate([(side * 0.8, 44, -14), (side * 5.8, 47.8, -14), (side * 5, 44, -14)],
                     [INK if pose.fallen > 0.4 else BRASS[3]])
        figure.plate([(side * 2, 39, -15), (side * 4.5, 39, -15), (side * 3.8, 43.5, -15)], [WHITE])
    return figure.sprite(19)


def bugler(pose: Pose) -> Image.Image:
    """A skeleton bandsman in a red coat and a tall hat."""
    figure = stand(pose)
    for side in (-1, 1):
        lift = max(0, side * math.sin(pose.phase))
        knee, foot = (side * 4.5, 11 + 5 * lift, -2 - 7 * lift), (side * 4.5, 2 + 6 * lift, -2 * lift)
        figure.limb([(side * 3, 21, 0), knee], 2.5, BONE)
        figure.limb([knee, foot, moved(foot, side * 1.5, -0.5, -4)], 2.3, IRON)
        figure.plate([(side * 2, 23, 3), (side * 7, 23, 2), (side * 11, 11 + 2 * lift, 4)], RED[1:3])
        figure.ball((side * 8.5, 35.5, -1), 3.6, BRASS, squash=0.6, steps=4)
        figure.rod((side * 5.5, 34, -5), (-side * 4, 23, -5), 1, [WHITE])
    figure.lathe((0, 19, 0), [(6.5, 0), (4.6, 4), (7, 13), (6.5, 16), (0, 18)], RED)
    figure.lathe((0, 21, 0), [(5.9, 0), (5.4, 2)], BRASS)
    figure.ball((0, 41.5, -1), 5.2, BONE, steps=6)
    figure.box((0, 35.5, -3), 2.4, 3, BONE)
    for side in (-1, 1):
        figure.spot((side * 2.3, 42, -8), 1.9, INK)
        figure.spot((side * 2.3, 42, -9), 0.8, INK if pose.fallen > 0.4 else RED[2])
    figure.plate([(-2, 38, -9), (2, 38, -9), (2, 37, -9), (-2, 37, -9)], [INK])
    hat = (0, 45 + 5 * pose.fallen, -1)
    figure.lathe(hat, [(7.2, 0), (5, 1), (6, 10), (0, 10.5)], [INK, *BLUE[:3]])
    figure.spot(moved(hat, 0, 5, -8), 2.2, BRASS[3])
    figure.ball(moved(hat, 0, 11.5, -5), 2.3, RED[1:], squash=1.5, steps=4)

    aimed = min(1, abs(pose.raised) * 1.3) * (not pose.fallen)
    mouth, bell = between((6, 24, -8), (0, 37, -8), aimed), between((21, 37, -10), (2, 33, -24), aimed)
    swing = 3 * math.sin(pose.phase)
    figure.limb([(8, 33, 0), (12, 26 + 3 * aimed, -3), between(mouth, bell, 0.3)], 2.2, RED)
    figure.limb([(-8, 33, 0), (-12, 27 + 2 * aimed, -2),
                 between((-12, 20 + swing, -5), (-3, 32, -12), aimed)], 2.2, RED)
    figure.ball(between((-12, 19 + swing, -6), (-3, 32, -13), aimed), 2.3, BONE, steps=4)
    figure.ball(moved(between(mouth, bell, 0.3), 0, -1, -2), 2.3, BONE, steps=4)
    flare = 6 + 2 * abs(pose.raised)
    figure.turned(mouth, bell, [(1.1, 0), (1.5, 0.55), (3, 0.85), (flare, 1), (0, 0.85)], BRASS, 14)
    if abs(pose.raised) == 1:
        figure.spot(moved(bell, 0, 0, -3), 4.5 if pose.raised > 0 else 7, RED[2])
        figure.spot(moved(bell, 0, 0, -4), 2.2 if pose.raised > 0 else 4.5, WHITE)
    return figure.sprite(12)


def knell(pose: Pose) -> Image.Image:
    """A bell with bat's wings, one eye and a fringe of teeth."""
    figure = stand(pose)
    figure.shift = (figure.shift[0] * 1.2, (1.5 * math.cos(pose.phase) + 3 * pose.raised) * (1 - pose.fallen))
    flap = pose.raised or math.sin(pose.phase)
    for side in (-1, 1):
        root, wrist = (side * 7, 39, 3), (side * (18 - 6 * pose.fallen), 46 + 7 * flap, 2)
        spread = 1 - 0.55 * pose.fallen
        tips = [(side * 30 * spread, 40 + 13 * flap, 4), (side * 26 * spread, 29 + 8 * flap, 4),
                (side * 17 * spread, 26 + 4 * flap, 4), (side * 7, 32, 4)]
        for tip, following in zip(tips, tips[1:]):
            scallop = between(between(tip, following, 0.5), wrist, 0.25)
            figure.plate([wrist, tip, scallop], [RED[2]])
            figure.plate([wrist, scallop, following], [RED[1]])
            figure.rod(moved(wrist, 0, 0, -1), tip, 0.8, [RED[0]])
        figure.plate([wrist, tips[-1], root], [RED[1]])
        figure.limb([root, wrist, tips[0]], 1.2, RED[1:])
    figure.lathe((0, 22, 0), [(14, 0), (14, 2), (11, 5), (9.5, 11), (9, 18), (6.5, 23), (0, 25)], BRASS)
    figure.lathe((0, 26, 0), [(12.3, 0), (11.3, 1.5)], WOOD[:2])
    figure.tube([(4 * math.cos(i * math.pi / 5), 47 + 5 * math.sin(i * math.pi / 5), 1.3) for i in range(6)],
                BRASS)
    for x in (-11, -6.5, -2.2, 2.2, 6.5, 11):
        front = -math.sqrt(14 ** 2 - x ** 2)
        figure.rod((x, 23, front), (x, 17, front), 2, BONE, end=0)
    clapper = (5 * math.cos(pose.phase) * (1 - abs(pose.raised)) + 8 * pose.raised, 12, 0)
    figure.rod((0, 24, 0), clapper, 1.2, RED[:2])
    figure.ball(clapper, 3.6, RED, steps=5)
    wide = 0.15 if pose.fallen > 0.4 else 0.8 + 0.25 * abs(pose.raised)
    for layer, (radius, color) in enumerate(((7, INK), (5.8, WHITE), (3.6, RED[2]))):
        figure.spot((0, 36, -12 - layer / 4), radius, color, squash=wide)
    figure.spot((0, 36, -13), 1.2, WHITE if pose.raised == 1 else INK, squash=2.6 * wide)
    return figure.sprite(16 if pose.fallen > 0.5 else 9)


BREEDS = (drummer, bugler, knell)


def enemies() -> Image.Image:
    return sheet([[breed(pose) for pose in POSES] for breed in BREEDS])

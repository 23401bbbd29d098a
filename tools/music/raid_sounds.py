"""Raid's effects. Like the others they hold no pitch, and those that come often are short and quiet."""

from sound_effects import cut, delayed, mix, noise, sparkle, tone
from synth import Wave, saturated


def shot(crack: float, thump: float, decay: float) -> Wave:
    return saturated(mix((1, noise(crack, crack / 5, decay)),
                         (0.8, tone(4 * thump, thump, decay, glide=0.012))), 2.5)


def effects() -> dict[str, tuple[float, Wave]]:
    ratchet = mix(*((1, delayed(0.05 * tooth, noise(900 + 70 * tooth, 700, 0.008, resonance=3)))
                    for tooth in range(9)))
    rumble = mix((1, noise(2600, 90, 0.2, glide=0.1)), (1, tone(130, 30, 0.17, glide=0.08)))
    return {
        "raid-hit": (0.5, cut(mix((1, shot(6500, 110, 0.018)), (0.35, sparkle([8200], 0, 0.03))), 0.12)),
        "raid-fork": (0.36, cut(mix((1, shot(5000, 160, 0.02)), (0.4, tone(2600, 500, 0.03))), 0.14)),
        "raid-horn": (0.5, cut(shot(3000, 55, 0.07), 0.38)),
        "raid-organ": (0.3, cut(shot(4000, 120, 0.014), 0.09)),
        "raid-spark": (0.12, cut(noise(6500, 3500, 0.014, resonance=4), 0.08)),
        "raid-wound": (0.3, cut(mix((1, noise(1300, 400, 0.02)), (0.7, tone(330, 110, 0.025))), 0.12)),
        "raid-death": (0.34, cut(mix((1, sparkle([3300, 2500, 1900, 1300, 900], 0.04, 0.025)),
                                     (0.6, tone(520, 60, 0.07, glide=0.09))), 0.4)),
        "raid-blast": (0.65, cut(saturated(rumble, 3.5), 0.95)),
        "raid-bolt": (0.26, cut(mix((1, saturated(tone(900, 170, 0.05, glide=0.06), 4)),
                                    (0.5, noise(2400, 700, 0.05))),
                                0.26)),
        "raid-swing": (0.28, cut(noise(1800, 300, 0.04, glide=0.08, attack=0.04, resonance=2), 0.22)),
        "raid-arrival": (0.1, cut(noise(500, 4200, 0.03, glide=0.12, attack=0.12, resonance=5), 0.28)),
        "raid-door": (0.3, cut(mix((0.8, ratchet), (0.6, noise(160, 260, 0.12, attack=0.15)),
                                   (1, delayed(0.47, tone(170, 50, 0.04)))), 0.7)),
        "raid-click": (0.25, cut(sparkle([1900, 3100], 0.04, 0.006), 0.09)),
    }

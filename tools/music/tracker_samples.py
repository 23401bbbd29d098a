"""The sounds of the two modules."""

import math
from collections.abc import Callable

from mod_writer import DRUM_RATE, PITCHED_RATE, Sample
from score import key_of
from synth import Synth, Wave, hertz, saturated, scaled

KIT = Synth(DRUM_RATE)
PITCHED = Synth(PITCHED_RATE)

# A harmonic's level, from its number, the note's freshness (1 when struck, 0 in the loop) and a slow sway.
Spectrum = Callable[[int, float, float], float]


def looped(root: str, attack_seconds: float, loop_cycles: int, spectrum: Spectrum) -> Sample:
    """A loop of many whole cycles can be tuned to a cent, where one of a single cycle is 18 cents flat."""
    loop = 2 * round(loop_cycles * PITCHED_RATE / hertz(key_of(root)) / 2)
    attack = 2 * round(attack_seconds * PITCHED_RATE / 2)
    harmonics = range(1, int(0.45 * loop / loop_cycles) + 1)
    wave = []
    for index in range(attack + loop):
        turn = math.tau * index / loop
        fresh = max(0, 1 - index / attack) ** 2
        wave.append(sum(spectrum(number, fresh, math.sin(turn)) * math.sin(number * loop_cycles * turn)
                        for number in harmonics))
    return Sample(scaled(wave), key_of(root), attack)


def pulse(number: int, width: float) -> float:
    return math.sin(math.pi * number * width) / number


def low_pass(number: int, cutoff: float) -> float:
    return 1 / math.hypot(1, (number / cutoff) ** 2)


def pulse_lead() -> Sample:
    return looped("C4", 0.3, 256, lambda number, fresh, sway:
                  pulse(number, 0.3 + 0.13 * sway) * (1 + 0.3 * fresh))


def soft_lead() -> Sample:
    return looped("C4", 0.2, 64, lambda number, fresh, sway:
                  pulse(number, 0.45) * low_pass(number, 2.2 + 2 * fresh + 0.2 * sway))


def chip_chord() -> Sample:
    return looped("C4", 0.4, 64, lambda number, fresh, sway:
                  pulse(number, 0.5) * low_pass(number, 5 + sway + 9 * fresh) * (1 + 1.2 * fresh))


def saw_bass() -> Sample:
    return looped("C2", 0.25, 16, lambda number, fresh, _:
                  low_pass(number, 4 + 22 * fresh) * (1 + 0.3 * fresh) / number)


def round_bass() -> Sample:
    return looped("C2", 0.3, 16, lambda number, fresh, _:
                  low_pass(number, 2.5 + 7 * fresh) * (1 + fresh) / number)


def whistle() -> Sample:
    return looped("C4", 0.15, 64, lambda number, fresh, _: low_pass(number, 1.3 + fresh) / number)


def steel_pan() -> Sample:
    ring = PITCHED.partials(hertz(key_of("C4")), {1: 1, 2: 0.7, 2.006: 0.2, 3: 0.35, 4: 0.25, 6: 0.08}, 0.55)
    return Sample(PITCHED.cut(saturated(ring, 1.2), 1.8), key_of("C4"))


def strum(third: int) -> Sample:
    """A whole chord, so that one channel can play it. `third` is 4 semitones for major and 3 for minor."""
    root, gap = key_of("C4"), 0.007
    harmonics = {float(number): 1 / number for number in range(1, 7)}
    strings = [(1.0, PITCHED.delayed(index * gap, PITCHED.partials(hertz(root + interval), harmonics, 0.2)))
               for index, interval in enumerate([-5, 0, third, 7])]
    return Sample(PITCHED.cut(PITCHED.mix(*strings), 0.6), root)


def drum(wave: Wave, seconds: float, drive: float = 1.5) -> Sample:
    return Sample(KIT.cut(saturated(wave, drive), seconds))


def kick() -> Sample:
    return drum(KIT.mix((1, KIT.tone(240, 50, 0.07, glide=0.025)), (0.4, KIT.noise(3000, 1500, 0.004))), 0.2)


def snare() -> Sample:
    return drum(KIT.mix((0.7, KIT.tone(300, 180, 0.035, glide=0.012)), (1, KIT.noise(4500, 2800, 0.06))),
                0.22, drive=2.5)


def clap() -> Sample:
    hands = [(0.8, KIT.delayed(delay, KIT.noise(1500, 1300, 0.004, resonance=1.5))) for delay in (0, 0.009)]
    return drum(KIT.mix(*hands, (1, KIT.delayed(0.018, KIT.noise(1800, 1400, 0.035, resonance=1.2)))), 0.16)


def hat(decay: float) -> Sample:
    return drum(KIT.noise(8500, 8000, decay, resonance=1.2), 5 * decay)


def tom(frequency: float) -> Sample:
    skin = KIT.tone(2 * frequency, frequency, 0.07, glide=0.06)
    return drum(KIT.mix((1, skin), (0.3, KIT.noise(2500, 900, 0.015))), 0.25)


def crash() -> Sample:
    """With a kick in it, since the drums have only one channel."""
    return drum(KIT.mix((1, kick().wave), (0.8, KIT.noise(5000, 7000, 0.3, glide=0.2))), 1.1)

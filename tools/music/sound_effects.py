"""The game's effects. They are noise and fast glides, which hold no pitch to clash with a song's key.

Only `clear` and `fail` have notes, since they are played when the song is over.
"""

import io
import struct
import wave

from score import key_of
from synth import Synth, Wave, hertz, saturated, scaled

RATE = 48_000
SYNTH = Synth(RATE)
tone, noise, mix, delayed, cut = SYNTH.tone, SYNTH.noise, SYNTH.mix, SYNTH.delayed, SYNTH.cut


def hit() -> Wave:
    return mix((1, noise(4200, 2600, 0.012, resonance=1.5)), (0.6, tone(1400, 300, 0.009, glide=0.01)))


def sparkle(frequencies: list[int], gap: float, decay: float) -> Wave:
    return mix(*((1, delayed(index * gap, noise(frequency, frequency, decay, resonance=9)))
                 for index, frequency in enumerate(frequencies)))


def jingle(notes: str, gap: float, harmonics: dict[float, float], decay: float) -> Wave:
    return mix(*((1, delayed(index * gap, SYNTH.partials(hertz(key_of(name)), harmonics, decay)))
                 for index, name in enumerate(notes.split())))


def effects() -> dict[str, tuple[float, Wave]]:
    """Each effect's peak, which sets its loudness among the others, and its sound."""
    thud = tone(210, 55, 0.035)
    rubble = mix((1, noise(3500, 220, 0.13, glide=0.12)), (0.8, tone(150, 35, 0.1, glide=0.07)))
    fanfare = jingle("G4 C5 E5 G5 C6 E6", 0.085, {1: 1, 2: 0.45, 3: 0.3, 4: 0.12}, 0.38)
    lament = jingle("G4 Eb4 C4 G3 C3", 0.17, {1: 1, 2: 0.3, 3: 0.4, 5: 0.2}, 0.2)
    return {
        "hit": (0.55, cut(hit(), 0.07)),
        "perfect": (0.6, cut(mix((1, hit()), (0.55, sparkle([7300, 9400], 0.012, 0.04))), 0.18)),
        "miss": (0.45, cut(saturated(mix((1, thud), (0.8, noise(900, 250, 0.04, glide=0.05))), 3), 0.17)),
        "stray": (0.35, cut(mix((1, noise(1100, 600, 0.012)), (0.4, tone(400, 150, 0.01))), 0.06)),
        "crash": (0.5, cut(saturated(rubble, 2.5), 0.65)),
        "bonus": (0.38, cut(sparkle([2300, 3100, 4300, 5900, 7700], 0.045, 0.045), 0.42)),
        "leap": (0.45, cut(mix((1, noise(450, 5500, 0.08, glide=0.16, attack=0.1, resonance=2.5)),
                               (0.4, tone(160, 1100, 0.04, glide=0.1))), 0.42)),
        # Its peak comes within a millisecond, so that calibration measures the player and not the sound.
        "count": (0.7, cut(mix((1, SYNTH.partials(1650, {1: 1, 1.58: 0.5, 2.41: 0.3}, 0.007)),
                               (0.5, noise(4000, 4000, 0.002))), 0.05)),
        "clear": (0.6, cut(mix((1, fanfare), (0.25, delayed(0.42, sparkle([5900, 7700, 9400], 0.07, 0.12)))),
                           1.7)),
        "fail": (0.45, cut(mix((1, lament), (0.5, thud)), 1.5)),
        "menu-move": (0.25, cut(noise(3200, 3200, 0.008, resonance=5), 0.05)),
        "menu-choose": (0.36, cut(sparkle([2600, 3900, 5200], 0.035, 0.025), 0.2)),
        "menu-back": (0.3, cut(sparkle([2600, 1500], 0.045, 0.025), 0.17)),
        "land": (0.5, cut(mix((1, tone(420, 80, 0.022, glide=0.02)), (0.45, noise(2000, 700, 0.01))), 0.11)),
        "fall": (0.3, cut(mix((0.6, tone(1300, 70, 0.25, glide=0.55)),
                              (1, noise(2600, 180, 0.25, glide=0.5, resonance=3))), 0.8)),
    }


def wav_file(sound: Wave, peak: float) -> bytes:
    samples = [round(32767 * value) for value in scaled(sound, peak)]
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"{len(samples)}h", *samples))
    return data.getvalue()

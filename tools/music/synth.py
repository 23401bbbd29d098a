"""A few ways to make and shape sound, for the trackers' samples and the effects. Times are in seconds."""

import math
import random
from dataclasses import dataclass

Wave = list[float]


def hertz(key: float) -> float:
    return 440 * math.pow(2, (key - 69) / 12)


def scaled(wave: Wave, peak: float = 1) -> Wave:
    gain = peak / max(abs(value) for value in wave)
    return [value * gain for value in wave]


def saturated(wave: Wave, drive: float) -> Wave:
    return scaled([math.tanh(drive * value) for value in scaled(wave)])


@dataclass(frozen=True)
class Synth:
    """Makes sounds that die away: `decay` is the time in which one falls to 1/e."""

    rate: float

    def shaped(self, wave: Wave, decay: float, attack: float) -> Wave:
        times = (index / self.rate for index in range(len(wave)))
        return scaled([value * min(1, time / attack) ** 2 * math.exp(-max(0, time - attack) / decay)
                       for value, time in zip(wave, times)])

    def sweep(self, start: float, end: float, glide: float, decay: float, attack: float) -> list[float]:
        """A frequency for each sample of a sound, until it is 60 dB down."""
        return [end * math.pow(start / end, math.exp(-index / self.rate / glide))
                for index in range(round((attack + 7 * decay) * self.rate))]

    def tone(self, start: float, end: float, decay: float, glide: float = 0.03, attack: float = 1e-4) -> Wave:
        """A sine that glides from one frequency toward another."""
        wave, phase = [], 0.0
        for frequency in self.sweep(start, end, glide, decay, attack):
            wave.append(math.sin(phase))
            phase += math.tau * frequency / self.rate
        return self.shaped(wave, decay, attack)

    def noise(self, start: float, end: float, decay: float, glide: float = 0.03, attack: float = 1e-4,
              resonance: float = 0.7) -> Wave:
        """Noise through a state-variable band-pass filter whose centre glides."""
        source = random.Random(round(start + end))
        wave, band_state, low_state = [], 0.0, 0.0
        for frequency in self.sweep(start, end, glide, decay, attack):
            gain = math.tan(math.pi * frequency / self.rate)
            drive = source.uniform(-1, 1) - low_state
            band = (band_state + gain * drive) / (1 + gain * (gain + 1 / resonance))
            band_state = 2 * band - band_state
            low_state += 2 * gain * band
            wave.append(band)
        return self.shaped(wave, decay, attack)

    def partials(self, base: float, levels: dict[float, float], decay: float) -> Wave:
        """A struck thing: sines at these multiples of `base`, of which the higher die sooner."""
        return self.mix(*((level, self.tone(base * ratio, base * ratio, decay / math.sqrt(ratio)))
                          for ratio, level in levels.items()))

    def delayed(self, delay: float, wave: Wave) -> Wave:
        return [0.0] * round(delay * self.rate) + wave

    def cut(self, wave: Wave, seconds: float) -> Wave:
        """The start of a sound, with its last third faded to nothing."""
        wave = wave[:round(seconds * self.rate)]
        last = len(wave) - 1
        return [value * min(1, 3 * (last - index) / last) for index, value in enumerate(wave)]

    @staticmethod
    def mix(*layers: tuple[float, Wave]) -> Wave:
        """The sum of waves, each at its level, scaled to a peak of 1."""
        total = [0.0] * max(len(wave) for _, wave in layers)
        for level, wave in layers:
            for index, value in enumerate(wave):
                total[index] += level * value
        return scaled(total)

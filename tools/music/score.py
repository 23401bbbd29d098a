"""The text notation of the scores. Time is in steps, sixteen to a bar, and `|` separates bars.

Chords are symbols, such as `Am | F G`. Those of one bar share it equally.

A pitched part is a row of words, `PITCH:STEPS`. Without `:STEPS` a word lasts as long as the one before.
    C#5  a note          1 3 5 8 10 12  a degree of the chord, from its root    *  the whole chord
    r    a rest          _              holds the note before for longer
In front of the pitch, `'` plays it softly; in a MOD, `/` slides into it and `>` fades it out.

Drums are a grid, a letter from DRUMS or a dot for each step. A capital is loud, and `&` separates layers.

A part or a layer that is shorter than its section is repeated.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

BEAT = 4
BAR = 16
OCTAVE = 12
SOFT = 0.65
DRUMS = {"k": "kick", "s": "snare", "h": "hat", "o": "open_hat", "c": "crash", "p": "clap",
         "t": "high_tom", "l": "low_tom"}

LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
QUALITIES = {"": (0, 4, 7), "m": (0, 3, 7), "sus": (0, 5, 7)}
DEGREES = {"1": (0, 0), "3": (1, 0), "5": (2, 0), "8": (0, 1), "10": (1, 1), "12": (2, 1)}  # Tone, octave.
WORD = re.compile(r"(?P<marks>['/>]*)(?P<pitch>[^:\s]+)(:(?P<steps>\d+))?")


@dataclass(frozen=True)
class Note:
    part: str
    start: int
    length: int
    keys: tuple[int, ...]  # MIDI numbers, rising. A drum has none.
    marks: str = ""

    @property
    def end(self) -> int:
        return self.start + self.length

    @property
    def level(self) -> float:
        return SOFT if "'" in self.marks else 1.0


@dataclass(frozen=True)
class Section:
    chords: str
    parts: dict[str, str]
    drums: str
    transpose: int = 0


@dataclass(frozen=True)
class Score:
    title: str
    tempo: int
    floors: dict[str, str]  # The lowest note at which each accompanying part places a root or a chord.
    sections: list[Section]

    @property
    def length(self) -> int:
        return sum(len(chord_steps(section.chords)) for section in self.sections)

    def notes(self) -> Iterator[Note]:
        offset = 0
        for section in self.sections:
            chords = chord_steps(section.chords)
            notes = [note for layer in section.drums.split("&") for note in read_drums(layer, len(chords))]
            for part, text in section.parts.items():
                notes += read_part(part, text, chords, key_of(self.floors.get(part, "C4")))
            for note in notes:
                keys = tuple(key + section.transpose for key in note.keys)
                yield replace(note, start=offset + note.start, keys=keys)
            offset += len(chords)


def bars(usual: str, count: int, last: str) -> str:
    """`count` bars of one figure, but for the last, which is a fill."""
    return "|".join([usual] * (count - 1) + [last])


def split_name(name: str) -> tuple[int, str]:
    """The pitch class at the start of a note's or a chord's name, and what follows it."""
    accidental = {"#": 1, "b": -1}.get(name[1:2], 0)
    return LETTERS[name[0]] + accidental, name[1 + abs(accidental):]


def key_of(name: str) -> int:
    pitch_class, octave = split_name(name)
    return pitch_class + OCTAVE * (int(octave) + 1)


def chord_steps(text: str) -> list[str]:
    """The chord that sounds at each step."""
    return [symbol for bar in text.split("|") for symbol in bar.split()
            for _ in range(BAR // len(bar.split()))]


def keys_of(pitch: str, chord: str, floor: int) -> tuple[int, ...]:
    root, quality = split_name(chord)
    tones = QUALITIES[quality]
    if pitch == "*":
        # Keeping every chord inside one octave makes its voices move by small steps.
        return tuple(sorted(floor + (root + tone - floor) % OCTAVE for tone in tones))
    if pitch in DEGREES:
        tone, octave = DEGREES[pitch]
        return (floor + (root - floor) % OCTAVE + tones[tone] + OCTAVE * octave,)
    return (key_of(pitch),)


def repeated_bars(text: str, steps: int) -> list[str]:
    written = text.split("|")
    repeats, left_over = divmod(steps // BAR, len(written))
    if left_over:
        raise ValueError(f"{len(written)} bars do not fill a section of {steps // BAR}: {text}")
    return written * repeats


def read_part(part: str, text: str, chords: list[str], floor: int) -> list[Note]:
    notes: list[Note] = []
    step, length = 0, BEAT
    for number, bar in enumerate(repeated_bars(text, len(chords)), start=1):
        for word in WORD.finditer(bar):
            length = int(word["steps"] or length)
            if word["pitch"] == "_":
                notes[-1] = replace(notes[-1], length=notes[-1].length + length)
            elif word["pitch"] != "r":
                keys = keys_of(word["pitch"], chords[step], floor)
                notes.append(Note(part, step, length, keys, word["marks"]))
            step += length
        if step != number * BAR:
            raise ValueError(f"a bar of {part} is not {BAR} steps long: {bar}")
    return notes


def read_drums(layer: str, steps: int) -> list[Note]:
    grid = ["".join(bar.split()) for bar in repeated_bars(layer, steps)]
    if any(len(bar) != BAR for bar in grid):
        raise ValueError(f"a bar of drums is not {BAR} steps long: {layer}")
    return [Note(DRUMS[letter.lower()], step, 1, (), "" if letter.isupper() else "'")
            for step, letter in enumerate("".join(grid)) if letter != "."]

"""Writes a score as a four-channel M.K. ProTracker module, a row for each step."""

import math
import struct
from dataclasses import dataclass, replace

from score import BEAT, Note, Score

CHANNELS, PATTERN_ROWS, SAMPLE_SLOTS, ORDER_SLOTS = 4, 64, 31, 128
TICKS_PER_ROW = 6
PAULA_CLOCK = 3_546_895
PERIODS = [856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453,
           428, 404, 381, 360, 339, 320, 302, 285, 269, 254, 240, 226,
           214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113]
ROOT_INDEX, DRUM_INDEX = 12, 29  # C-2 plays a pitched sample's root. Drums play at F-3, for their treble.
PITCHED_RATE = PAULA_CLOCK / PERIODS[ROOT_INDEX]
DRUM_RATE = PAULA_CLOCK / PERIODS[DRUM_INDEX]

ARPEGGIO, SLIDE, VIBRATO, FADE, SET_VOLUME, BREAK, SET_TEMPO = 0x000, 0x300, 0x400, 0xA00, 0xC00, 0xD00, 0xF00
VIBRATO_SPEED = 0x80
VIBRATO_DELAY = 2  # Rows.
VIBRATO_WIDTH = 0.017  # Of the period, each way: 30 cents.


@dataclass(frozen=True)
class Sample:
    wave: list[float]  # From -1 to 1.
    root: int = 0  # The key that is heard at PITCHED_RATE. A drum has none.
    loop_start: int | None = None  # Even. The loop runs to the end.


@dataclass(frozen=True)
class Instrument:
    name: str
    sample: Sample
    channel: int  # An Amiga plays 0 and 3 on the left, 1 and 2 on the right.
    volume: int  # Up to 64.
    vibrato: bool = False


@dataclass(frozen=True)
class Cell:
    instrument: int = 0
    period: int = 0
    effect: int = 0

    def __bytes__(self) -> bytes:
        high, low = divmod(self.instrument, 16)
        return struct.pack(">HH", high << 12 | self.period, low << 12 | self.effect)


def period_of(note: Note, sample: Sample) -> int:
    indices = [ROOT_INDEX + key - sample.root for key in note.keys] or [DRUM_INDEX]
    if indices[0] < 0 or indices[-1] >= len(PERIODS):
        raise ValueError(f"outside ProTracker's three octaves: {note}")
    return PERIODS[indices[0]]


def effect_of(note: Note, instrument: Instrument, row: int) -> int:
    """What a note does with its one effect, `row` rows after it starts."""
    if len(note.keys) == 3:
        low, middle, high = note.keys
        return ARPEGGIO | (middle - low) << 4 | high - low
    if row == 0 and note.level < 1:
        return SET_VOLUME | round(instrument.volume * note.level)
    if ">" in note.marks and note.length - row <= math.ceil(instrument.volume / (TICKS_PER_ROW - 1)):
        return FADE | 1
    if instrument.vibrato and note.length >= BEAT and row >= VIBRATO_DELAY:
        # A unit of depth swings the period by two.
        return VIBRATO | VIBRATO_SPEED | max(1, round(period_of(note, instrument.sample) * VIBRATO_WIDTH / 2))
    return 0


def channel_cells(notes: list[Note], instruments: dict[str, Instrument], rows: int) -> list[Cell]:
    """Of notes that start together, the one written last is played."""
    cells = [Cell()] * rows
    last_period = 0
    for note in sorted(notes, key=lambda note: note.start):
        instrument = instruments[note.part]
        period = period_of(note, instrument.sample)
        cells[note.start:note.end] = [Cell(effect=effect_of(note, instrument, row))
                                      for row in range(note.length)]
        effect = cells[note.start].effect
        if "/" in note.marks:
            effect = SLIDE | math.ceil(abs(period - last_period) / (TICKS_PER_ROW - 1))
        cells[note.start] = Cell(list(instruments).index(note.part) + 1, period, effect)
        if instrument.sample.loop_start is not None and note.end < rows:
            cells[note.end] = Cell(effect=SET_VOLUME)
        last_period = period
    return cells


def add_command(row: list[Cell], effect: int) -> None:
    free = [cell.effect for cell in row].index(0)
    row[free] = replace(row[free], effect=effect)


def sample_data(sample: Sample) -> bytes:
    # ProTracker repeats the first two bytes after a sample that has no loop, so they must be silent.
    wave = [0, 0, *sample.wave[2:len(sample.wave) // 2 * 2]]
    return struct.pack(f"{len(wave)}b", *(round(127 * value) for value in wave))


def sample_header(instrument: Instrument) -> bytes:
    words, loop_start = len(instrument.sample.wave) // 2, instrument.sample.loop_start
    loop = (0, 1) if loop_start is None else (loop_start // 2, words - loop_start // 2)
    return struct.pack(">22sHBBHH", instrument.name.encode("ascii"), words, 0, instrument.volume, *loop)


def mod_file(score: Score, instruments: dict[str, Instrument]) -> bytes:
    notes = list(score.notes())
    length = math.ceil(score.length / PATTERN_ROWS) * PATTERN_ROWS
    columns = [channel_cells([note for note in notes if instruments[note.part].channel == channel],
                             instruments, length) for channel in range(CHANNELS)]
    rows = [list(row) for row in zip(*columns)]
    add_command(rows[0], SET_TEMPO | score.tempo)
    if score.length < length:
        add_command(rows[score.length - 1], BREAK)

    played = [b"".join(bytes(cell) for row in rows[first:first + PATTERN_ROWS] for cell in row)
              for first in range(0, length, PATTERN_ROWS)]
    patterns = list(dict.fromkeys(played))
    order = bytes(patterns.index(pattern) for pattern in played)
    unused = [Instrument("", Sample([]), 0, 0)] * (SAMPLE_SLOTS - len(instruments))
    return b"".join([struct.pack("20s", score.title.encode("ascii")),
                     *map(sample_header, [*instruments.values(), *unused]),
                     struct.pack(f"BB{ORDER_SLOTS}s4s", len(order), 127, order, b"M.K."),
                     *patterns,
                     *(sample_data(instrument.sample) for instrument in instruments.values())])

"""Hare and Hound: a chip tune in A minor. It leaps, dives, and ends its phrases on long notes."""

from dataclasses import replace

import tracker_samples as samples
from mod_writer import Instrument, mod_file
from score import Score, Section, bars

FLOORS = {"bass": "G1", "chords": "A3"}

GALLOP = "1:2 1:1 '1 8:2 1:1 '1 5:2 1:1 '1 8:2 5"
POLKA = "1:2 r 5 r 8 r 5 3"
OFF_BEATS = "r:2 * r * r * r *:1 '*"
SWEEP = "*:6 * *:4"

TROT = "K.h. S.hk K.h. S.hh"
CHASE = "K.hk S.O. K.hk S.Os"
TUMBLE = "K.hk S.ss TtTl LlSS"
OPENING = "C... S.hk K.h. S.hh"

START = Section("Am | E", {"bass": GALLOP, "chords": OFF_BEATS}, f"K.h. K.h. K.h. K.hh | {TUMBLE}")

BOLT = "A4:2 C5 E5:4 A5 E5 | G5:2 E5 D5:4 B4 G4 | A4:2 C5 F5:4 A5 F5:2 E5"
HARE = Section("Am | G | F | E | Am | G | F E | Am", {
    "lead": f"""{BOLT} | E5:10 r:2 B4 G#4 |
                A4:2 C5 E5:4 A5 B5:2 A5 | G5:4 D5:2 G5 B4:4 D5 | F5:2 E5 C5:4 B4:2 G#4 E4:4 | A4:12 r:4""",
    "chords": OFF_BEATS, "bass": POLKA,
}, f"{OPENING} | {bars(TROT, 7, TUMBLE)}")

HOUND = Section("Dm | Am | Dm | E | Dm | Am | F | E", {
    "lead": """D4:2 D4 F4:4 D4:2 D4 A4:4 | E4:2 E4 A4:4 E4:2 E4 C5:4 | F4:2 F4 A4:4 D5 F5 | E5:4 B4 E4:8 |
               D4:2 D4 F4:4 D4:2 D4 A4:4 | E4:2 E4 A4:4 C5 E5 | F5:2 C5 A4 C5 F5:4 A5 | /G#5:12 r:4""",
    "chords": "*:2 r:6 *:2 * r:4", "bass": GALLOP,
}, f"{OPENING} | {bars('K.kk S.l. K.kk S.tl', 7, TUMBLE)}")

OPEN_FIELD = Section("C | G | Am | F | C | G | F G | C E", {
    "lead": """G5:6 E5:2 C5:4 E5:2 G5 | /B5:8 G5:4 D5 | A5:6 E5:2 C5:4 E5:2 A5 | F5:8 C5:4 A4 |
               G4:2 C5 E5 G5 E5:4 G5 | D5:2 G5 /B5:8 G5:4 | A5:4 F5:2 C5 B4:4 D5:2 G5 | E5:8 B4:4 G#4""",
    "chords": SWEEP, "bass": GALLOP,
}, f"{OPENING} | {bars(CHASE, 3, 'K.hk S.O. K.ss S.tl')} | {OPENING} | {bars(CHASE, 3, TUMBLE)}")

BURROW = Section("F | Em | Dm | E", {
    "flute": "A4:8 C5:4 F5 | E5:8 B4:4 G4 | F4:8 A4:4 D5 | B4:8 /E5", "chords": "*:16", "bass": "'1:12 '5:4",
}, bars("k... ..h. ..k. h...", 4, "k.s. k.s. ssss SSSS"))

HOME = Section("F G | A", {
    "lead": "A5:2 F5 C5 F5 B5 G5 D5 G5 | >A5:16", "chords": "*:4 * * * | *:16", "bass": "1:4 8 1 8 | >1:16",
}, "K.S. K.S. K.SS TtLl | C... .... .... ....")

SCORE = Score("Hare and Hound", 136, FLOORS, [
    START, HARE, HOUND, OPEN_FIELD, BURROW, replace(HARE, parts=HARE.parts | {"bass": GALLOP}), OPEN_FIELD,
    HOME,
])


def song() -> bytes:
    drums = {"kick": ("Kick", samples.kick(), 54), "snare": ("Snare", samples.snare(), 44),
             "hat": ("Hi-hat", samples.hat(0.012), 22), "open_hat": ("Open hi-hat", samples.hat(0.05), 18),
             "high_tom": ("High tom", samples.tom(200), 40), "low_tom": ("Low tom", samples.tom(120), 44),
             "crash": ("Crash cymbal", samples.crash(), 50)}
    return mod_file(SCORE, {
        "lead": Instrument("Pulse lead", samples.pulse_lead(), channel=1, volume=58, vibrato=True),
        "flute": Instrument("Soft lead", samples.soft_lead(), channel=1, volume=34, vibrato=True),
        "chords": Instrument("Chip chords", samples.chip_chord(), channel=0, volume=32),
        "bass": Instrument("Round bass", samples.round_bass(), channel=3, volume=54),
    } | {key: Instrument(name, sample, channel=2, volume=volume)
         for key, (name, sample, volume) in drums.items()})

"""Copper Run: an Amiga demo tune in D minor, with a chorus in F, a quiet middle and a solo."""

from dataclasses import replace

import tracker_samples as samples
from mod_writer import Instrument, mod_file
from score import Score, Section, bars

FLOORS = {"bass": "G1", "chords": "A3"}

OCTAVES = "1:1 r 8 r 1 '1 8 r 1 r 8 '1 r 1 8 '5"
FUNK = "1:3 1:1 r:2 8 1 r:1 1 5:2 8"
STABS = "*:2 r:1 *:2 r:1 *:2 r *:2 r:1 * *:2"
SHIMMER = "*:3 * *:2 *:3 * *:2"

GROOVE = "K.Hh S.Hk h.Kh S.Hh"
DRIVE = "KhO. ShO. KhOk ShOs"
FILL = "K.Hh S.Ks SsTt LlSS"
CRASHED = "C... S.Hk h.Kh S.Hh"
GROOVE_BARS = f"{CRASHED} | {bars(GROOVE, 3, 'K.Hh S.Hk h.Ks S.ss')} | {bars(GROOVE, 4, FILL)}"
DRIVE_BARS = f"{CRASHED} | {bars(DRIVE, 3, 'KhO. ShO. KsKs S.Tl')} | {CRASHED} | {bars(DRIVE, 3, FILL)}"

INTRO = Section("Dm | Dm | Bb | C", {
    "chords": SHIMMER, "bass": "1:16 | _:12 /8:4 | 1:2 1 8 1 1 8 1 8 | 1 1 8 1 1 8 5 8",
}, "C... .... .... .... | ..h. ..h. ..h. ..hh | K.H. K.H. K.H. K.Hh | K.s. K.s. ssss SSSS")

THEME = """D5:2 A4 D5 E5 F5:4 E5:2 D5 | F5 /G5:4 F5:2 D5:6 r:2 | C5 G4 C5 D5 E5:4 D5:2 C5 |
           G5 /A5:4 F5:2 C5:6 r:2 | Bb4 G4 Bb4 C5 D5:4 C5:2 Bb4 | A4 D5 F5 A5:4 G5:2 F5 D5"""
THEME_CHORDS = "Dm | Bb | C | F | Gm | Dm"

QUESTION = Section(f"{THEME_CHORDS} | Bb | A", {
    "lead": f"{THEME} | F5:3 E5 D5:2 F5:3 E5 D5:2 | E5:8 C#5:4 A4", "chords": STABS, "bass": FUNK,
}, GROOVE_BARS)

ANSWER = replace(QUESTION, chords=f"{THEME_CHORDS} | Gm A | Dm C", parts=QUESTION.parts | {
    "lead": f"{THEME} | G5:3 F5 D5:2 E5:3 D5 C#5:2 | D5:8 r:2 C5 E5 G5",
})

CHORUS = Section("F | C | Gm | Dm | Bb | F | G | A", {
    "lead": """A5:3 A5 A5:2 G5 F5 C5:4 | G5:3 G5 G5:2 F5 E5 C5:4 | D5:2 E5 F5 G5:4 /Bb5 A5:1 G5 | A5:12 r:4 |
               F5:3 F5 F5:2 E5 D5 Bb4:4 | A5:3 A5 A5:2 G5 F5 C5:4 | B4:2 D5 G5 A5:4 /B5 G5:2 |
               A5:8 G5:1 F5 E5 D5 C#5:2 A4""",
    "chords": SHIMMER, "bass": OCTAVES,
}, DRIVE_BARS)

LULL = Section("Bb | Am | Gm | Dm | Bb | Am | Eb | A", {
    "flute": """D5:6 F5:2 /A5:8 | G5:4 E5 C5:8 | Bb4:6 D5:2 /F5:8 | E5:4 D5 A4:8 |
                D5:6 F5:2 /A5:8 | G5:4 E5 C5:6 E5:2 | G5:6 F5:2 Eb5:4 Bb4 | C#5:8 /E5""",
    "chords": "*:6 *:10", "bass": "'1:10 r:2 '5 '8",
}, "C... .... .... ..h. |" + bars("k... h... ..h. h.h.", 7, "k.s. k.s. ssss TTLL"))

RUNS = """D4:1 F4 A4 D5 F5:2 D5 A4:1 D5 F5 G5 A5:4 | C4:1 E4 G4 C5 E5:2 C5 G4:1 C5 E5 F5 G5:4 |
          Bb3:1 D4 F4 Bb4 D5:2 Bb4 F4:1 Bb4 D5 E5 F5:4"""
SOLO = Section("Dm | C | Bb | A | Dm | C | Bb | A", {
    "lead": f"{RUNS} | E5:2 F5:1 E5 D5:2 E5:1 D5 C#5:4 A4 | {RUNS} | A4:1 C#5 E5 G5 /A5:10 r:2",
    "chords": "r:2 * r * r * r *", "bass": OCTAVES,
}, DRIVE_BARS)

ENDING = Section("Bb | C | D | D", {
    "lead": "F5:3 F5 F5:2 E5 D5 F5:4 | G5:3 G5 G5:2 F5 E5 C5:4 | >D5:16 | _:12 r:4",
    "chords": f"{SHIMMER} | {SHIMMER} | *:16 | r",
    "bass": "1:3 1 1:2 8 5 1:4 | 1:3 1 1:2 8 5 1:4 | >1:16 | _:12 r:4",
}, "C..S ..S. K.Hh S.ss | C..S ..S. SsTt LlSS | C... .... .... .... | .... .... .... ....")

SCORE = Score("Copper Run", 150, FLOORS, [
    INTRO, QUESTION, ANSWER, CHORUS, LULL, SOLO, ANSWER, CHORUS, ENDING,
])


def song() -> bytes:
    return mod_file(SCORE, {
        "lead": Instrument("Pulse lead", samples.pulse_lead(), channel=1, volume=56, vibrato=True),
        "flute": Instrument("Soft lead", samples.soft_lead(), channel=1, volume=32, vibrato=True),
        "chords": Instrument("Chip chords", samples.chip_chord(), channel=0, volume=38),
        "bass": Instrument("Saw bass", samples.saw_bass(), channel=3, volume=56),
        "kick": Instrument("Kick", samples.kick(), channel=2, volume=60),
        "snare": Instrument("Snare", samples.snare(), channel=2, volume=52),
        "hat": Instrument("Hi-hat", samples.hat(0.016), channel=2, volume=26),
        "open_hat": Instrument("Open hi-hat", samples.hat(0.06), channel=2, volume=22),
        "high_tom": Instrument("High tom", samples.tom(150), channel=2, volume=48),
        "low_tom": Instrument("Low tom", samples.tom(95), channel=2, volume=52),
        "crash": Instrument("Crash cymbal", samples.crash(), channel=2, volume=60),
    })

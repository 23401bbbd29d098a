"""Midnight Muster: a haunted march in E minor. Its tune leaves room to aim, and each section is a room."""

from dataclasses import replace

import tracker_samples as samples
from mod_writer import Instrument, Sample, mod_file
from score import Score, Section, bars

FLOORS = {"bass": "G1", "chords": "A3"}

GALLOP = "1:2 '1:1 '1 1:2 '1:1 '1 1:2 '1:1 '1 5:2 8"
TREAD = "1:3 r:1 5:3 r:1 1:3 r:1 8:2 5"
OFFBEATS = "r:2 * r * r * r *"

MARCH = "K.h. S.hh K.Kh S.ss"
CHARGE = "K.Ok S.O. KkO. S.Os"
ROLL = "K.ss S.ss SsSs TTLL"
CRASHED = "C... S.hh K.Kh S.h."
MARCH_BARS = f"{CRASHED} | {bars(MARCH, 7, ROLL)}"
CHARGE_BARS = f"{CRASHED} | {bars(CHARGE, 3, 'K.Ok S.O. KkSs S.Tl')} | {CRASHED} | {bars(CHARGE, 3, ROLL)}"

INTRO = Section("Em | C | Am | B", {
    "bell": "E5:8 B4 | C5 G4 | A4 C5:4 E5 | D#5:8 B4", "chords": "*:16", "bass": "1:12 1:2 1",
}, f"L... .... l... ..ss | L... .... l... ..ss | K... s.ss K... s.ss | {ROLL}")

CALL = "E4:4 B4 B4:3 A4:1 G4:2 A4 | B4:4 E5 B4:6 r:2 | C5:4 E5 G5:3 F#5:1 E5:2 C5 | B4:4 G4 E4:6 r:2"

MUSTER = Section("Em | Em | C | Em | Am | Em | F | B", {
    "lead": f"{CALL} | A4:4 C5 E5:3 D5:1 C5:2 A4 | G4:4 B4 E5:6 r:2 | F5:4 C5 A4 F4 | F#4:4 B4 D#5:6 r:2",
    "chords": OFFBEATS, "bass": TREAD,
}, MARCH_BARS)

ADVANCE = replace(MUSTER, chords="Em | Em | C | Em | Am | C | B | Em", parts=MUSTER.parts | {
    "lead": f"{CALL} | A4:4 C5 E5:3 F#5:1 G5:2 A5 | G5:4 E5 C5 E5 | F#5:4 D#5 B4 D#5 | E5:10 r:2 B4 D5",
})

ASSAULT = Section("C | D | G | Em | Am | D | B | B", {
    "lead": """E5:6 E5:2 G5:4 E5 | F#5:6 F#5:2 A5:4 F#5 | G5:2 F#5 G5 A5 /B5:4 G5 | E5:12 r:4 |
               C5:6 C5:2 E5:4 A5 | A5:3 G5 F#5:2 D5:4 F#5 | D#5:2 E5 F#5 G5 A5:4 F#5 | /B5:10 r:6""",
    "chords": "*:3 * *:2 *:3 * *:2", "bass": GALLOP,
}, CHARGE_BARS)

CLOISTER = Section("Am | Em | F | C | Dm | Am | C | B", {
    "bell": """E5:6 C5:2 A4:8 | G4:4 B4 E5:8 | F5:6 C5:2 A4:8 | G4:4 C5 E5:8 |
               F5:6 E5:2 D5:4 A4 | C5:4 E5 A5:8 | G5:4 E5 C5 E5 | D#5:4 F#5 B4:8""",
    "chords": "*:8 *", "bass": "'1:12 '5:4",
}, "C... .... .... .... |" + bars("k... ..h. l... ..h.", 7, ROLL))

VOLLEYS = Section("Em | F | Em | D | Em | F | C | B", {
    "lead": """E5:1 E5 E5 E5 E5:2 r B4:4 G5 | F5:1 F5 F5 F5 F5:2 r C5:4 A5 | G5:1 F#5 E5 D5 E5:2 r B4:4 G4 |
               A4:4 D5 F#5:6 r:2 | E5:1 E5 E5 E5 E5:2 r G5:4 B5 | A5:1 A5 A5 A5 A5:2 r F5:4 C5 |
               C5:1 D5 E5 F#5 G5:2 r E5:4 C5 | B4:4 D#5 F#5:6 r:2""",
    "chords": "*:4 r *:2 r * r", "bass": GALLOP,
}, CHARGE_BARS)

ENDING = Section("C | B | E | E", {
    "lead": "E5:6 E5:2 G5:4 E5 | F#5:4 D#5 B4 D#5 | >E5:16 | _:12 r:4",
    "chords": "*:6 * *:4 | *:4 * * * | *:16 | r", "bass": f"{GALLOP} | {TREAD} | >1:16 | _:12 r:4",
}, f"{CRASHED} | {ROLL} | C... .... .... .... | .... .... .... ....")

SCORE = Score("Midnight Muster", 132, FLOORS,
              [INTRO, MUSTER, ADVANCE, ASSAULT, CLOISTER, VOLLEYS, ASSAULT, ENDING])


def bugle() -> Sample:
    return samples.looped("C4", 0.25, 128, lambda number, fresh, sway:
                          samples.low_pass(number, 5 + 7 * fresh + sway) * (1 + 0.4 * fresh) / number)


def song() -> bytes:
    return mod_file(SCORE, {
        "lead": Instrument("Bugle", bugle(), channel=1, volume=58, vibrato=True),
        "bell": Instrument("Bell", samples.steel_pan(), channel=1, volume=52),
        "chords": Instrument("Organ chords", samples.chip_chord(), channel=0, volume=34),
        "bass": Instrument("Saw bass", samples.saw_bass(), channel=3, volume=56),
        "kick": Instrument("Bass drum", samples.kick(), channel=2, volume=60),
        "snare": Instrument("Side drum", samples.snare(), channel=2, volume=50),
        "hat": Instrument("Hi-hat", samples.hat(0.016), channel=2, volume=24),
        "open_hat": Instrument("Open hi-hat", samples.hat(0.06), channel=2, volume=22),
        "high_tom": Instrument("High tom", samples.tom(130), channel=2, volume=48),
        "low_tom": Instrument("Low tom", samples.tom(75), channel=2, volume=54),
        "crash": Instrument("Crash cymbal", samples.crash(), channel=2, volume=58),
    })

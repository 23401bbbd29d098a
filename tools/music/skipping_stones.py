"""Skipping Stones: a calypso in G. No two notes of its tune are closer than an eighth, which is 312 ms."""

from dataclasses import replace

import tracker_samples as samples
from mod_writer import Instrument, mod_file
from score import BAR, Score, Section, bars, chord_steps

FLOORS = {"bass": "A1", "major": "A3", "minor": "A3"}

OFF_BEATS = "r:2 1:1 '1 r:2 1 r 1:1 '1 r:2 1"
SPRING = "1:2 r:1 3:2 r:1 5:2 1 r:1 8:2 r:1 5:2"
WALK = "1:2 r:1 '1 5:2 r 8 r:1 '8 5:2 3"

SKIP = "K.hP ..H. K.hP ..Ph"
DANCE = "KhoP KhOh KhoP KhPh"
FILL = "K.hP ..Ph TtTl .LPP"
CRASHED = "C... ..H. K.hP ..Ph"
SKIP_BARS = f"{CRASHED} | {bars(SKIP, 3, 'K.hP ..H. K.tt .lP.')} | {bars(SKIP, 4, FILL)}"


def strummed(chords: str, parts: dict[str, str], drums: str) -> Section:
    """Adds the ukulele, whose major and minor chords are two samples. Each takes the bars of its kind."""
    minor = [symbol.endswith("m") for symbol in chord_steps(chords)[::BAR]]
    return Section(chords, parts | {
        "major": "|".join("r:16" if is_minor else OFF_BEATS for is_minor in minor),
        "minor": "|".join(OFF_BEATS if is_minor else "r:16" for is_minor in minor),
    }, drums)


INTRO = strummed("G | D", {"bass": SPRING}, f"K.h. ..H. K.h. ..Hh | {FILL}")

# Like a stone's, each skip is a little lower than the one before.
SKIPS = "G5:3 D5 B4:2 D5:4 G5 | E5:3 C5 G4:2 C5:4 E5 | D5:3 B4 G4:2 B4:3 C5 B4:2"
VERSE = strummed("G | C | G | D | G | C | D | G", {
    "pan": f"""{SKIPS} | A4:4 F#4 A4 D5 |
               G5:3 D5 B4:2 D5:4 G5 | A5:3 G5 E5:2 C5:4 E5 | D5:3 F#5 A5:2 C5:4 A4 | G4 B4 G4 r""",
    "bass": SPRING,
}, SKIP_BARS)

REFRAIN = "E5:2 G5:4 E5:2 G5:4 A5 | F#5:2 A5:4 F#5:2 D5:8 | D5:2 F#5:4 D5:2 F#5:4 B5 | G5:2 B5:4 G5:2 E5:8"
CHORUS = strummed("C | D | Bm | Em | Am | Bm | D | G", {
    "pan": f"""{REFRAIN} |
               C5:3 E5 A5:2 G5:4 E5 | B4:3 D5 F#5:2 B5:4 F#5 | A5:3 G5 F#5:2 D5:3 E5 F#5:2 | G5:4 D5 G5 r""",
    "bass": WALK,
}, f"{CRASHED} | {bars(DANCE, 3, 'KhoP KhOh KtTl KlPP')} | {CRASHED} | {bars(DANCE, 3, FILL)}")

POOL = strummed("Em | C | Am | D", {
    "whistle": "B4:4 E5 G5:6 F#5:2 | E5:4 G5 C5:8 | A4:4 C5 E5:6 G5:2 | F#5:4 E5 D5 F#5",
    "bass": "1:6 r:2 '5:6 r:2",
}, bars("k... h.h. t..l ..h.", 4, "k... h.h. p.p. pppP"))

LAST_CHORUS = replace(CHORUS, parts=CHORUS.parts | {"bass": SPRING})

ENDING = Section("D | G", {
    "pan": "A5:3 F#5 D5:2 C5:3 A4 F#4:2 | G4:4 G5:12",
    "major": "1:3 1 1:2 1:3 1 1:2 | 1:4 1:12", "bass": "1:3 1 1:2 5:3 3 1:2 | 1:2 r 1:4 r:8",
}, "K..P ..P. T..T ..Ll | K... C... .... ....")

SCORE = Score("Skipping Stones", 96, FLOORS, [INTRO, VERSE, CHORUS, POOL, VERSE, LAST_CHORUS, ENDING])


def song() -> bytes:
    return mod_file(SCORE, {
        "pan": Instrument("Steel pan", samples.steel_pan(), channel=1, volume=64),
        "whistle": Instrument("Whistle", samples.whistle(), channel=1, volume=26, vibrato=True),
        "major": Instrument("Ukulele, major", samples.strum(4), channel=0, volume=58),
        "minor": Instrument("Ukulele, minor", samples.strum(3), channel=0, volume=58),
        "bass": Instrument("Round bass", samples.round_bass(), channel=3, volume=52),
        "kick": Instrument("Kick", samples.kick(), channel=2, volume=48),
        "clap": Instrument("Clap", samples.clap(), channel=2, volume=38),
        "hat": Instrument("Hi-hat", samples.hat(0.016), channel=2, volume=20),
        "open_hat": Instrument("Open hi-hat", samples.hat(0.05), channel=2, volume=16),
        "high_tom": Instrument("High bongo", samples.tom(260), channel=2, volume=32),
        "low_tom": Instrument("Low bongo", samples.tom(175), channel=2, volume=34),
        "crash": Instrument("Crash cymbal", samples.crash(), channel=2, volume=48),
    })

"""Night Ferry: synth-pop in A minor, whose last chorus goes up a tone. A saxophone takes the bridge."""

from dataclasses import replace

from midi_writer import Patch, midi_file
from score import Score, Section, bars

PATCHES = {
    "lead": Patch("Lead synth", 81, volume=104, velocity=112, reverb=60),
    "sax": Patch("Saxophone", 65, volume=96, velocity=104, reverb=80),
    "bass": Patch("Bass", 38, volume=104, velocity=104, reverb=0),
    "strings": Patch("String pad", 50, volume=80, velocity=84, pan=48, reverb=80),
    "brass": Patch("Brass chords", 62, volume=80, velocity=88, pan=84, reverb=50),
    "ripple": Patch("Arpeggio", 5, volume=88, velocity=92, pan=92, reverb=60),
    "bells": Patch("Harbour bells", 11, volume=116, velocity=116, pan=36, reverb=90),
}
KIT = Patch("Drums", 0, volume=120, velocity=120, reverb=30)
FLOORS = {"bass": "E1", "strings": "G3", "brass": "A3", "ripple": "E3"}

PULSE = "1:2 1 8 1 1 8 1 8"
GALLOP = "1:2 8:1 '8 1:2 8:1 '8 1:2 8:1 '8 1:2 8:1 '5"
RIPPLE = "1:1 '5 '8 10 '8 '5 12 '8 1 '5 '8 10 '8 '5 10 '8"
HELD = "*:16"

REST = ".... .... .... ...."
BACKBEAT = "K... S... K.k. S..."
FOUR_KICKS = "K... K... K... K..."
EIGHTHS = "H.h. H.h. H.h. H.h."
CRASH = "|".join(["C... .... .... ...."] + [REST] * 3)

INTRO = Section("Am | Am | F | G", {
    "bells": "A5:8 G5:2 A5:4 E5:2 | _:16 | A5:8 G5:2 A5:4 D5:2 | _:16",
    "bass": PULSE, "ripple": RIPPLE, "strings": "'*:16",
}, f"{bars(FOUR_KICKS, 4, 'K... K... S.ss TtLl')} & {REST} | {REST} | {EIGHTHS} | {REST}")

VERSE = Section("Am | Am | F | G | Am | Am | Dm | Em", {
    "lead": """A4:3 A4 E5:4 D5:2 C5 B4 | C5:3 B4 A4:6 r:2 G4 | A4:3 A4 F5:4 E5:2 D5 C5 | D5:12 r:4 |
               A4:3 A4 E5:4 D5:2 C5 B4 | C5:3 B4 A4:6 r:2 E4 | F4:3 A4 D5:4 C5:2 A4 C5 | B4:12 r:4""",
    "bass": bars(PULSE, 4, "1:2 1 8 1 1 8 5 3"), "strings": "'*:16",
}, f"{bars(BACKBEAT, 8, 'K... S... K.Tt L.Ss')} & {bars(EIGHTHS, 4, 'H.h. H.h. H.h. H.O.')}")

SECOND_VERSE = replace(VERSE, drums=f"{VERSE.drums} & {CRASH}", parts=VERSE.parts | {
    "ripple": RIPPLE,
    "bells": "r:16 | r | r | r:6 B5:2 A5 G5 D5:4 | r:16 | r | r | r:6 G5:2 E5 D5 B4:4",
})

LIFT = Section("Dm | Em | F | G", {
    "lead": """r:2 A4 A4 C5 D5:4 C5:2 A4 | r B4 B4 D5 E5:4 D5:2 B4 |
               r C5 C5 E5 F5:4 E5:2 C5 | D5:8 r:2 C5 D5 E5""",
    "bass": bars("1:2 1 1 1 1 1 1 1", 4, "1:2 1 1 1 1:4 r"), "strings": HELD, "ripple": RIPPLE,
}, f"""{FOUR_KICKS} & {EIGHTHS} &
       .... S... .... S... | .... S... .... S... | s.s. S.s. s.s. S.s. | ssss SsSs SSSS TTLL""")

HOOK = """A5:8 G5:2 A5:4 G5:2 | _:4 D5 r:2 B4 C5 D5 | G5:8 E5:2 G5:4 E5:2 | _:4 C5 r:2 A4 B4 C5 |
          F5:8 E5:2 F5:4 E5:2 | _:4 B4 r:2 G#4 A4 B4 | C5:3 D5 E5:2 D5:3 C5 B4:2"""
HOOK_CHORDS = "F | G | Em | Am | Dm | E | F G"

CHORUS = Section(f"{HOOK_CHORDS} | Am", {
    "lead": f"{HOOK} | A4:12 r:4",
    "bass": GALLOP, "strings": "*:8 *", "ripple": RIPPLE, "brass": "*:2 r:1 *:2 r:1 *:2 r *:2 r *",
}, f"""{FOUR_KICKS} & {bars('.... S... .... S...', 8, '.... S..s S.Tt T.Ll')} & .... P... .... P... &
       HhO. HhO. HhO. HhO. & {CRASH}""")

# A major ends this chorus, and is already the dominant of the next one's key.
TURNING_CHORUS = replace(CHORUS, chords=f"{HOOK_CHORDS} | A",
                         parts=CHORUS.parts | {"lead": f"{HOOK} | A4:8 r:2 D5 E5 F#5"})

LAST_CHORUS = replace(CHORUS, transpose=2, parts=CHORUS.parts | {
    "bells": "C6:16 | B5:4 G5 D6:8 | B5:16 | A5:4 E5 C6:8 | A5:16 | G#5:4 E5 B5:8 | A5 G5 | E5:16",
})

BRIDGE = Section("F | C | Dm | Am | Bb | F | Gm | Asus A", {
    "sax": """r:2 C4 F4 G4 A4:6 C5:2 | G4:12 E4:2 G4 | F4 D4 F4 A4 D5:6 E5:2 | C5:12 r:4 |
              r:2 F4 Bb4 C5 D5:6 F5:2 | C5:12 A4:2 C5 | Bb4 G4 Bb4 D5 F5:4 E5:2 D5 | D5:8 C#5""",
    "bass": "1:6 1:8 '5:2", "strings": "'*:8 '*", "ripple": "1:2 '5 8 '10 12 '10 8 '5",
}, f"{bars('K... ..k. P... ....', 8, 'K... ..k. P.t. t.ll')} & h... h... h... h.h.")

ENDING = Section("F | G | A | A", {
    "lead": "C5:3 D5 E5:2 F5:8 | D5:3 E5 F#5:2 G5:8 | A5:16 | _:4 r:12",
    "bass": "1:3 1 1:2 1:8 | 1:3 1 1:2 1:8 | 1:16 | _:4 r:12",
    "brass": "*:3 * *:2 *:8 | *:3 * *:2 *:8 | *:16 | _:4 r:12",
    "strings": "*:16 | * | * | _:4 r:12",
    "bells": "r:16 | r | A4:2 C#5 E5 A5 C#6 E6:6 | _:16",
}, f"""K..K ..K. K... .... | K..K ..K. K... .... | K... .... .... .... | {REST} &
       S..S ..S. C... ..ss | S..S ..S. SsTt TtLL | C... .... .... .... | {REST}""", transpose=2)

SCORE = Score("Night Ferry", 132, FLOORS, [
    INTRO, VERSE, LIFT, CHORUS, SECOND_VERSE, BRIDGE, LIFT, TURNING_CHORUS, LAST_CHORUS, ENDING,
])


def song() -> bytes:
    return midi_file(SCORE, PATCHES, KIT)

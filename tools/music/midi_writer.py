"""Writes a score as a format 1 General MIDI file, a track for each part and one for the drums."""

import struct
from dataclasses import dataclass

from score import BEAT, Note, Score

TICKS_PER_STEP = 24
NOTE_OFF, NOTE_ON, CONTROL, PROGRAM = 0x80, 0x90, 0xB0, 0xC0
VOLUME, PAN, REVERB = 7, 10, 91
TRACK_NAME, END_OF_TRACK, TEMPO, TIME_SIGNATURE = 0x03, 0x2F, 0x51, 0x58
DRUM_CHANNEL = 9
DRUM_KEYS = {"kick": 36, "snare": 40, "clap": 39, "hat": 42, "open_hat": 46, "crash": 49,
             "high_tom": 48, "low_tom": 43}
DRUM_LEVELS = {"kick": 1.0, "snare": 0.9, "clap": 0.8, "hat": 0.75, "open_hat": 0.65, "crash": 0.85,
               "high_tom": 0.85, "low_tom": 0.9}
OFF_BEAT_LEVEL = 0.93
RELEASE_TICKS = 4  # A note ends this early, so that a repeated pitch is heard as two notes.

Event = tuple[int, bytes]  # Its tick and its message.


@dataclass(frozen=True)
class Patch:
    name: str
    program: int
    volume: int
    velocity: int
    pan: int = 64
    reverb: int = 40


def variable_length(number: int) -> bytes:
    groups = [number & 0x7F]
    while number := number >> 7:
        groups.append(number & 0x7F | 0x80)
    return bytes(reversed(groups))


def meta(kind: int, data: bytes) -> bytes:
    return bytes([0xFF, kind]) + variable_length(len(data)) + data


def track(name: str, events: list[Event], steps: int) -> bytes:
    data, now = b"\0" + meta(TRACK_NAME, name.encode("ascii")), 0
    end = (steps * TICKS_PER_STEP, meta(END_OF_TRACK, b""))
    for tick, message in [*sorted(events, key=lambda event: event[0]), end]:
        data += variable_length(tick - now) + message
        now = tick
    return b"MTrk" + struct.pack(">I", len(data)) + data


def part_track(patch: Patch, channel: int, notes: list[Note], steps: int) -> bytes:
    controls = {VOLUME: patch.volume, PAN: patch.pan, REVERB: patch.reverb}
    events = [(0, bytes([PROGRAM | channel, patch.program]))]
    events += [(0, bytes([CONTROL | channel, *control])) for control in controls.items()]
    for note in notes:
        level = note.level * DRUM_LEVELS.get(note.part, 1) * (OFF_BEAT_LEVEL if note.start % BEAT else 1)
        velocity = round(patch.velocity * level)
        for key in note.keys or [DRUM_KEYS[note.part]]:
            events.append((note.start * TICKS_PER_STEP, bytes([NOTE_ON | channel, key, velocity])))
            events.append((note.end * TICKS_PER_STEP - RELEASE_TICKS, bytes([NOTE_OFF | channel, key, 0])))
    return track(patch.name, events, steps)


def midi_file(score: Score, patches: dict[str, Patch], kit: Patch) -> bytes:
    notes = list(score.notes())
    four_four = meta(TIME_SIGNATURE, bytes([4, 2, 24, 8]))
    tempo = meta(TEMPO, round(60_000_000 / score.tempo).to_bytes(3, "big"))
    tracks = [track(score.title, [(0, four_four), (0, tempo)], score.length)]
    for channel, (part, patch) in enumerate(patches.items()):
        tracks.append(part_track(patch, channel, [note for note in notes if note.part == part], score.length))
    tracks.append(part_track(kit, DRUM_CHANNEL, [note for note in notes if not note.keys], score.length))
    return b"MThd" + struct.pack(">IHHH", 6, 1, len(tracks), BEAT * TICKS_PER_STEP) + b"".join(tracks)

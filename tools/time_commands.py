#!/usr/bin/env python3
"""Times each command on made-up songs of two lengths, and prints the table of docs/benchmarks.md."""

import argparse
import os
import random
import struct
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

GROWTH = 10
MOST_GROWTH = 12
COMMANDS = {
    "info": "info {song} --json --notes",
    "chart": "chart {song} --difficulty expert --json",
    "chart -o": "chart {song} --difficulty expert -o a.png",
    "check": "check {song} --difficulty expert --mode all",
    "replay": "replay {song}.rbr --verify",
    "record .png": "record {song} -o a.png",
    "render": "render {song} -o /dev/null",
    "record .gif": "record {song} -o a.gif --seconds {seconds}",
    "record .mp4": "record {song} -o a.mp4 --seconds {seconds}",
}


def midi_song(minutes: int, parts: int, steps: tuple[int, ...]) -> bytes:
    """Each part wanders through its register, with a note every few of a second's 192 ticks."""
    chance = random.Random(1)
    tracks = []
    for part in range(parts):
        step, low = steps[part % len(steps)], 36 + 5 * (part % 8)
        events, key = bytearray([0, 0xC0 | part, 8 * part]), low
        for _ in range(minutes * 60 * 192 // step):
            key = min(max(key + chance.randint(-4, 4), low), low + 16)
            events += bytes([0, 0x90 | part, key, chance.randint(50, 120), step, key, 0])
        tracks.append(b"MTrk" + struct.pack(">I", len(events) + 4) + events + b"\0\xff\x2f\0")
    return b"MThd" + struct.pack(">IHHH", 6, 1, parts, 96) + b"".join(tracks)


def mod_song(patterns: int) -> bytes:
    """Each pattern lasts 7.68 s, and has a note in half of its cells."""
    chance = random.Random(1)
    periods = (428, 381, 339, 320, 285, 254, 226, 214)
    sample = bytes(22) + struct.pack(">HBBHH", 16, 0, 48, 0, 16)
    header = (bytes(20) + 4 * sample).ljust(950, b"\0") + bytes([patterns, 127, *range(patterns)])
    notes = (struct.pack(">HH", chance.choice(periods), 1 + cell % 4 << 12) for cell in range(256 * patterns))
    cells = (chance.choice((note, bytes(4))) for note in notes)
    return header.ljust(1080, b"\0") + b"M.K." + b"".join(cells) + 4 * bytes(range(0, 256, 8))


SONGS: dict[str, Callable[[int], bytes]] = {
    "band.mid": lambda scale: midi_song(scale, 6, (96, 48, 96, 24)),
    "band.mod": lambda scale: mod_song(12 * scale),
    "dense.mid": lambda scale: midi_song(12 * scale, 12, (12, 16, 24)),
}
# Sound and video are slow, and video does not depend on the song.
LEFT_OUT = {"band.mid": ("record .gif", "record .mp4"), "dense.mid": ("render", "record .gif", "record .mp4")}


def measure(program: Path, words: str, folder: str) -> tuple[float, float]:
    """The least of a few runs, in seconds and in MiB."""
    runs: list[tuple[float, float]] = []
    while len(runs) < 5 and sum(seconds for seconds, _ in runs) < 1:
        # A child of this process would start with its peak of memory, so GNU time stands between.
        start = time.perf_counter()
        result = subprocess.run(["time", "-f", "%M", program, *words.split()], cwd=folder, check=True,
                                stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                                env={"HOME": folder, "PATH": os.environ["PATH"]})
        runs.append((time.perf_counter() - start, int(result.stderr.split()[-1]) / 1024))
    return min(runs)


def cell(program: Path, command: str, song: str, folder: str) -> str:
    if command in LEFT_OUT.get(song, ()):
        return ""
    small, large = (measure(program, COMMANDS[command].format(song=f"{scale}{song}", seconds=scale), folder)
                    for scale in (1, GROWTH))
    missed = any(much > MOST_GROWTH * little for little, much in zip(small, large))
    return (f"{1000 * small[0]:.0f} to {1000 * large[0]:.0f} ms, {small[1]:.0f} to {large[1]:.0f} MiB"
            + (": **missed**" if missed else ""))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=lambda path: Path(path).resolve())
    parser.add_argument("--only", action="append", choices=COMMANDS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name, write in SONGS.items():
            for scale in (1, GROWTH):
                song = Path(folder, f"{scale}{name}")
                song.write_bytes(write(scale))
                subprocess.run([options.program, "check", song, "--save-replay", f"{song}.rbr"],
                               cwd=folder, check=True, stdout=subprocess.DEVNULL)
        seconds, memory = measure(options.program, "--version", folder)
        print(f"Start-up takes {1000 * seconds:.0f} ms and {memory:.0f} MiB.\n")
        print("| Command |", " | ".join(SONGS), "|\n|---" + "|---" * len(SONGS) + "|")
        for command in options.only or COMMANDS:
            cells = (cell(options.program, command, song, folder) for song in SONGS)
            print(f"| `{command}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()

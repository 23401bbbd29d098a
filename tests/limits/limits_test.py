"""Each limit of docs/limits.md from both sides, under a cap on memory and on processor time."""

import resource
import struct
import subprocess
import unittest

from makers import (MIB, NOTE, black_png, midi, midi_of_length, midi_of_notes, midi_of_size, slowest_mod, tmj,
                    tmx)
from program import MOD, PROGRAM, ProgramTest

# The times are ten times what is needed, and there only to stop work that grows faster than its input.
WITHIN = {resource.RLIMIT_DATA: 1024 * MIB, resource.RLIMIT_CPU: 60}
PAST = {resource.RLIMIT_DATA: 512 * MIB, resource.RLIMIT_CPU: 20}


class Limits(ProgramTest):
    def capped(self, caps, *words):
        def apply():
            for kind, cap in caps.items():
                resource.setrlimit(kind, (cap, cap))

        return subprocess.run([PROGRAM, *map(str, words)], cwd=self.folder, env=self.env, text=True,
                              capture_output=True, preexec_fn=apply)

    def taken(self, name, content, *words):
        (self.folder / name).write_bytes(content)
        result = self.capped(WITHIN, *(words or ["check"]), name)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def refused(self, name, content, cause, *words):
        (self.folder / name).write_bytes(content)
        result = self.capped(PAST, *(words or ["check"]), name)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertRegex(result.stderr, rf"\Arasterbeat: .*{cause}.*\n\Z")

    def test_song_bytes(self):
        floods = {"controls": (b"\0\xb0\x07\x64", b"\0\x07\x60\0\x07\x64"),
                  "programs": (b"\0\xc0\0", b"\0\x01\0\x02"),
                  "tempos": (b"", b"\x01\xff\x51\x03\0\0\x02"),
                  "metres": (b"", b"\0\xff\x58\x04\x03\x02\x18\x08"),
                  "texts": (b"", b"\0\xff\x01\x01a")}
        for name, flood in floods.items():
            with self.subTest(name):
                self.taken("a.mid", midi_of_size(64 * MIB, *flood))
        self.refused("a.mid", midi_of_size(64 * MIB + 1, *floods["texts"]), "64 MiB")
        self.assertIn("64 MiB", self.capped(PAST, "info", "/dev/zero").stderr)

    def test_song_notes(self):
        self.assertIn("notes 2000000", self.taken("a.mid", midi_of_notes(2_000_000), "info"))
        self.taken("a.mid", midi_of_notes(2_000_000), "check", "--mode", "all")
        for count in (2_000_001, 11_000_000):
            self.refused("a.mid", midi_of_notes(count), "2 million notes")

    def test_song_length(self):
        self.assertIn("120:00", self.taken("a.mid", midi_of_length(7_200_000), "info"))
        self.taken("a.mid", midi_of_length(7_200_000), "check", "--mode", "all")
        self.refused("a.mid", midi_of_length(7_200_001), "2 hours")
        self.refused("a.mid", midi(NOTE + b"\xff\xff\xff\x7f\x3c\x64" * 100_000), "2 hours")
        self.assertIn("118:50", self.taken("a.mod", slowest_mod(46), "info"))
        self.refused("a.mod", slowest_mod(47), "2 hours")

    def test_midi_tracks(self):
        self.assertIn("notes 65535", self.taken("a.mid", midi(*[NOTE] * 65_535), "info"))
        self.refused("a.mid", midi(*[NOTE] * 65_536), "65,535 tracks")

    def test_image_side(self):
        self.taken("a.png", black_png(16, 8192))
        self.refused("a.png", black_png(16, 8193), "8192")
        self.refused("a.png", black_png(2**31 - 1, 2**31 - 1, rows=0), "8192")
        for width in (15, 17):
            self.refused("a.png", black_png(width, 99), "16 pixels wide")

    def test_map_bytes(self):
        for name, content in (("a.tmj", tmj()), ("a.tmx", tmx())):
            self.taken(name, content.ljust(64 * MIB))
            self.refused(name, content.ljust(64 * MIB + 1), "64 MiB")

    def test_map_cells(self):
        self.taken("a.tmj", tmj(128, layers=1024))
        self.taken("a.tmj", tmj(128, layers=1024, packed=False))
        self.taken("a.tmx", tmx(128, layers=1024))
        self.refused("a.tmj", tmj(128, layers=1025), "16 million cells")
        self.refused("a.tmx", tmx(128, layers=1025), "16 million cells")

    def test_map_nesting(self):
        self.taken("a.tmx", tmx(depth=64))
        self.taken("a.tmj", tmj(depth=63))
        for depth in (65, 1_000_000):
            self.refused("a.tmx", tmx(depth=depth), "limit of 64")
        for depth in (64, 30_000_000):
            self.refused("a.tmj", tmj(depth=depth), "limit of 64")

    def test_map_with_all_that_it_names(self):
        (self.folder / "t.tx").write_bytes(b"<template><object/></template>".ljust(MIB))
        (self.folder / "t.tsx").write_bytes(b"<tileset/>".ljust(MIB))
        long_text = b'<properties><property name="a" value="' + b"a" * MIB + b'"/></properties>'
        uses = {"templates": (b"<objectgroup>%b</objectgroup>", b'<object template="t.tx"/>'),
                "tilesets": (b"%b", b'<tileset firstgid="1" source="t.tsx"/>'),
                "layer's name": (b'<objectgroup name="' + b"a" * MIB + b'">%b</objectgroup>', b"<object/>"),
                "tile's text": (b'<tileset firstgid="1"><tile id="0">' + long_text + b"</tile></tileset>"
                                b"<objectgroup>%b</objectgroup>", b'<object gid="1"/>')}
        for name, (frame, use) in uses.items():
            with self.subTest(name):
                whole = tmx().replace(b"</map>", frame + b"</map>")
                self.taken("a.tmx", whole % (use * 255))
                for count in (257, 100_000):
                    self.refused("a.tmx", whole % (use * count), "256 MiB")

    def test_raid_maps(self):
        self.taken("a.tmj", tmj(254, ["drummer"] * 250 + ["ammo"] * 3748))
        self.refused("a.tmj", tmj(255), "254 cells")
        self.refused("a.tmj", tmj(254, ["drummer"] * 251), "250 of them")
        for count in (3999, 60_000):
            self.refused("a.tmj", tmj(254, ["ammo"] * count), "4000 objects")

    def test_replay_bytes(self):
        self.refused("a.rbr", b"RBREPLAY".ljust(64 * MIB), "damaged", "replay", "--verify")
        self.refused("a.rbr", b"RBREPLAY".ljust(64 * MIB + 1), "64 MiB", "replay", "--verify")

    def test_settings_bytes(self):
        self.env["XDG_CONFIG_HOME"] = str(self.folder)
        (self.folder / "rasterbeat").mkdir()
        for size, complaint in ((MIB, r"\A\Z"), (MIB + 1, "settings.toml: .*1 MiB")):
            (self.folder / "rasterbeat/settings.toml").write_bytes(b"version = 1".ljust(size))
            result = self.capped(WITHIN, "render", MOD, "--seconds", 1, "-o", "a.wav")
            self.assertRegex(result.stderr, complaint)

    def test_frame_size(self):
        for size, status in (("160x120", 0), ("7680x4320", 0), ("159x120", 2), ("160x119", 2),
                             ("7681x4320", 2), ("7680x4321", 2)):
            result = self.capped(WITHIN, "record", MOD, "--size", size, "-o", "a.png")
            self.assertEqual(result.returncode, status, result.stderr)
        self.assertEqual(struct.unpack_from(">II", (self.folder / "a.png").read_bytes(), 16), (7680, 4320))

    def test_sample_rate(self):
        for rate, status in ((8000, 0), (192_000, 0), (7999, 2), (192_001, 2)):
            result = self.capped(WITHIN, "render", MOD, "--rate", rate, "--seconds", 1, "-o", "a.wav")
            self.assertEqual(result.returncode, status, result.stderr)

    def test_wav_bytes(self):
        words = ["render", "--rate", 192_000, "-o", "/dev/stdout", "--seconds"]
        self.refused("a.mod", slowest_mod(46), "4 GiB", *words, 5593)
        with self.start(*words, 5592, "a.mod") as process:
            self.assertEqual(struct.unpack_from("<I", process.stdout.buffer.read(44), 40), (5592 * 768_000,))


if __name__ == "__main__":
    unittest.main()

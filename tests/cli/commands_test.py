"""The command line's contract."""

import json
import shutil
import signal
import subprocess
import time
import unittest
import wave

from program import MIDI, MOD, ProgramTest


class Commands(ProgramTest):
    def refused(self, words, *phrases, status=1, **env):
        before = sorted(self.folder.iterdir())
        errors = self.call(*words, status=status, **env)[1]
        self.assertEqual(errors.count("\n"), 1, errors)
        for phrase in phrases:
            self.assertIn(phrase, errors)
        self.assertEqual(sorted(self.folder.iterdir()), before)

    def streams(self, name):
        probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", self.folder / name]
        return json.loads(subprocess.check_output(probe))["streams"]

    def test_help_and_version(self):
        self.assertIn("record", self.call("--help")[0])
        self.assertIn("(scalar)", self.call("--version", RASTERBEAT_SIMD="scalar")[0])

    def test_every_target_is_a_note_that_info_lists(self):
        for song, kind in ((MIDI, "midi"), (MOD, "mod")):
            info = self.json("info", song, "--notes")
            self.assertEqual(info["format"], kind)
            self.assertEqual(info["parts"][info["lead"]]["role"], "lead")
            self.assertEqual(sum(part["notes"] for part in info["parts"]), len(info["notes"]))
            self.assertLessEqual(set(info["bars"]), set(info["beats"]))
            notes = {(note["start"], note["part"], note["key"]) for note in info["notes"]}
            targets = self.json("chart", song)["targets"]
            self.assertLessEqual({(it["time"], it["part"], it["key"]) for it in targets}, notes)
            self.assertEqual(self.json("check", song)["hit"], len(targets))

    def test_render_writes_the_asked_rate_and_length(self):
        self.call("render", MOD, "-o", "a.wav", "--rate", 44100, "--seconds", 2.5)
        with wave.open(str(self.folder / "a.wav")) as sound:
            self.assertEqual(sound.getparams()[:4], (2, 2, 44100, 110250))

    def test_a_solo_is_silent_until_its_first_note(self):
        for song in (MIDI, MOD):
            info = self.json("info", song, "--notes")
            start = min(note["start"] for note in info["notes"] if note["part"] == info["lead"])
            self.call("render", song, "-o", "a.wav", "--solo", info["lead"], "--seconds", start + 1)
            with wave.open(str(self.folder / "a.wav")) as sound:
                samples = memoryview(sound.readframes(sound.getnframes())).cast("h")
            first = next(i for i, sample in enumerate(samples) if sample != 0)
            self.assertAlmostEqual(first / 96000, start, delta=0.002)

    def test_record_writes_pictures_and_videos(self):
        self.call("record", MOD, "-o", "a.png", "--display", "cpc")
        self.call("record", MOD, "-o", "-a:b.gif", "--size", "161x121", "--seconds", 1)
        self.call("record", MIDI, "-o", "a.mp4", "--size", "320x180", "--at", 20, "--seconds", 1)
        for name, size in (("a.png", (320, 200)), ("-a:b.gif", (161, 121)), ("a.mp4", (320, 180))):
            self.assertEqual((self.streams(name)[0]["width"], self.streams(name)[0]["height"]), size)
        seconds = {it["codec_type"]: round(float(it["duration"]), 1) for it in self.streams("a.mp4")}
        self.assertEqual(seconds, {"video": 1, "audio": 1})
        self.assertEqual(len(list(self.folder.iterdir())), 3)

    def test_a_replay_verifies_records_and_knows_its_song(self):
        result = self.json("check", MOD, "--bot", "human", "--fps", 37, "--save-replay", "a.rbr")
        self.assertIn(result["hash"], self.call("replay", "a.rbr", "--verify", "--song", MOD)[0])
        self.call("record", "a.rbr", "-o", "replay.png")
        self.call("record", MOD, "--bot", "human", "-o", "bot.png")
        self.assertEqual((self.folder / "replay.png").read_bytes(), (self.folder / "bot.png").read_bytes())
        self.refused(["replay", "a.rbr", "--verify", "--song", MIDI], "wrong song")
        (self.folder / "a.rbr").write_bytes((self.folder / "a.rbr").read_bytes()[:-1])
        self.refused(["replay", "a.rbr", "--verify"], "a.rbr", "damaged")

    def test_check_goes_through_a_folder_in_order_past_a_bad_file(self):
        for name in ("c.MOD", "mod.d", 'a"\x1b.mod'):
            shutil.copy(MOD, self.folder / name)
        for name in ("b.mid", "notes.txt"):
            (self.folder / name).write_text("no song")
        output, errors = self.call("check", ".", "--json", status=1)
        self.assertEqual([json.loads(line)["song"] for line in output.splitlines()],
                         ['./a"\x1b.mod', "./c.MOD", "./mod.d"])
        self.assertEqual(errors.count("\n"), 1)
        self.assertIn("b.mid", errors)
        self.assertNotIn("\x1b", output + self.call("check", ".", status=1)[0])

    def test_bad_songs_get_one_line_from_every_command(self):
        files = {"empty.mid": b"", "text.mod": b"words " * 999, "cut.mid": MIDI.read_bytes()[:30],
                 "cut.mod": MOD.read_bytes()[:1084]}
        for name, content in files.items():
            (self.folder / name).write_bytes(content)
        for name in [*files, "missing.mid"]:
            for command in (["play"], ["info"], ["chart"], ["check"], ["render", "-o", "a.wav"],
                            ["record", "-o", "a.gif"]):
                self.refused([*command, name], name)

    def test_options_alone_take_a_bundled_song(self):
        self.call("record", "--difficulty", "hard", "-o", "default.png")
        self.call("record", MIDI, "--difficulty", "hard", "-o", "named.png")
        self.assertEqual((self.folder / "default.png").read_bytes(), (self.folder / "named.png").read_bytes())

    def test_a_song_without_notes_says_so(self):
        (self.folder / "a.mid").write_bytes(b"MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0\4\0\xff\x2f\0")
        self.assertEqual(self.json("info", "a.mid")["parts"], [])
        self.refused(["check", "a.mid"], "a.mid", "no notes")

    def test_what_is_missing_is_named_with_its_remedy(self):
        self.refused(["render", MIDI, "-o", "a.wav", "--soundfont", "none.sf2"], "none.sf2")
        self.refused(["record", MOD, "-o", "a.mp4"], "install", "ffmpeg", PATH="/nowhere")
        self.refused([MOD], "no display", "DISPLAY")

    def test_wrong_usage_is_status_two(self):
        for words in (["info"], ["chart", MOD, "--difficulty", "mad"], ["record", MOD, "-o", "a.txt"],
                      ["record", MOD, "-o", "a.png", "--size", "1x1"], ["--nonsense"], ["inof", MOD],
                      ["render", MOD, "-o", "a.mp3"],
                      ["render", MOD, "-o", "a.wav", "--seconds", "nan"]):
            self.refused(words, status=2)

    def test_an_output_never_replaces_the_input(self):
        shutil.copy(MOD, self.folder / "a.mod")
        (self.folder / "link.wav").symlink_to("a.mod")
        self.refused(["render", "a.mod", "-o", "link.wav"], "input")
        self.refused(["check", "a.mod", "--save-replay", "./a.mod"], "input")
        self.assertEqual((self.folder / "a.mod").read_bytes(), MOD.read_bytes())

    def test_an_interrupt_leaves_no_file(self):
        process = self.start("record", MOD, "-o", "a.mp4")
        while not any(self.folder.iterdir()) and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
        process.communicate()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()

"""Runs every example as a user would."""

import array
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from screen import open_screen

ROOT = Path(__file__).resolve().parents[2]
BUILT = Path(os.environ["EXAMPLES"]).resolve()
NAMES = [path.stem for path in (ROOT / "examples").glob("*.cpp")] + [f"tutorial_{n}" for n in range(1, 5)]
SONG = ROOT / "assets" / "songs" / "hare-and-hound.mod"


def decode(file, *options):
    return subprocess.check_output(["ffmpeg", "-v", "error", "-i", file, *options, "-"])


def pixels(file):
    return array.array("I", decode(file, "-f", "rawvideo", "-pix_fmt", "rgba"))


def sound(file):
    return array.array("h", decode(file, "-f", "s16le", "-ac", "1", "-ar", "48000"))


def onset(samples):
    """The second at which the sound starts."""
    return next(index for index, sample in enumerate(samples) if abs(sample) > 500) / 48000


class Examples(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.env = {"PATH": os.environ["PATH"]}

    def start(self, name, *words):
        process = subprocess.Popen([BUILT / name, *map(str, words)], cwd=self.folder, env=self.env, text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def end(self, process, status=0):
        output, errors = process.communicate(timeout=120)
        self.assertEqual(process.returncode, status, errors)
        return output + errors

    def call(self, name, *words, status=0):
        return self.end(self.start(name, *words), status)

    def frame(self, name, *words):
        self.call(name, "--record", "frame.png", *words)
        return pixels(self.folder / "frame.png")

    def test_each_draws_moves_and_replays(self):
        for name in NAMES:
            with self.subTest(name):
                early = self.frame(name, "--seconds", 0.1)
                late = self.frame(name, "--seconds", 1.4, "--press", "Right@0-1", "--save-replay", "replay")
                self.assertGreater(len(set(late)), 3)
                self.assertNotEqual(early, late)
                self.assertEqual(self.frame(name, "--headless", "--replay", "replay"), late)

    def test_the_first_is_short_and_needs_no_assets(self):
        self.assertLessEqual(len((ROOT / "examples" / "first.cpp").read_text().splitlines()), 15)
        alone = shutil.copy(BUILT / "first", self.folder)
        self.assertEqual(self.frame(alone, "--seconds", 1), self.frame("first", "--seconds", 1))

    def test_drawing_needs_no_synthesiser(self):
        self.assertIn("fluidsynth", subprocess.check_output(["ldd", BUILT / "first"], text=True))
        self.assertNotRegex(subprocess.check_output(["ldd", BUILT / "fonts"], text=True), "fluid|xmp|sqlite")

    def test_a_mistake_is_one_line(self):
        self.assertEqual(self.call("first", "no.mid", status=1), "no.mid: No such file or directory\n")
        self.assertRegex(self.call("first", status=1), r"^there is no display.*\n$")
        self.assertIn("--save-replay", self.call("first", "--help"))

    def test_a_film_has_every_frame_and_its_sound_in_time(self):
        film, wav = self.folder / "a.mp4", ROOT / "assets" / "sounds" / "hit.wav"
        for words in [], [wav]:
            self.call("tutorial_2", *words, "--record", film, "--seconds", 1, "--press", "Space@0.5")
            self.assertEqual(len(decode(film, "-s", "1x1", "-f", "rawvideo", "-pix_fmt", "gray")), 60)
            self.assertAlmostEqual(onset(sound(film)), 0.5, delta=0.005)

    def test_ctrl_c_leaves_no_half_film(self):
        process = self.start("first", "--record", "a.gif", "--seconds", 9000)
        while not any(path.stat().st_size for path in self.folder.iterdir()):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        self.assertIn("a.gif: interrupted", self.end(process, -signal.SIGINT))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_the_raycaster_has_six_steps(self):
        frames = [self.frame("raycaster", "--seconds", 0.1, "--press", f"{step}@0") for step in range(1, 7)]
        colors = [len(set(frame)) for frame in frames]
        self.assertEqual(colors[0], 2)
        self.assertLessEqual(max(colors[1:5]), 16)
        self.assertGreater(colors[5], 16)
        self.assertEqual(len({frame[len(frame) // 4:].tobytes() for frame in frames}), 6)

    def test_the_games_reward_play(self):
        def score(*words):
            return int(re.search(r"core: (\d+)", self.call(*words, "--headless", "--seconds", 3))[1])
        # Their first notes come after 2 and 2.5 seconds.
        for second, points in (1.85, 0), (1.93, 1), (2.03, 2):
            self.assertEqual(score("one_button", "--press", f"Space@{second}"), points)
        self.assertEqual(score("halo"), 0)
        self.assertGreater(score("halo", "--press", "Space@0"), 0)
        self.assertEqual(score("halo", "--press", "Space@0", "--press", "Left@0.1-0.7"), 0)

    def test_a_game_in_a_window_replays_exactly(self):
        self.env |= open_screen(self, "dummy")
        game = self.start("halo", SONG, "--save-replay", "replay")
        # The first note comes from above.
        for command in ("search --sync --onlyvisible --name Halo windowfocus --sync windowsize 1 1 sleep 0.2 "
                        "windowsize 600 400 sleep 0.2 mousemove --window %1 300 50",
                        "sleep 0.3 click 1 sleep 0.3"):
            subprocess.run(["xdotool", *command.split()], env=self.env, check=True, timeout=60)
        game.send_signal(signal.SIGSTOP)
        time.sleep(0.7)
        game.send_signal(signal.SIGCONT)
        time.sleep(3)
        game.send_signal(signal.SIGINT)
        result = self.end(game)
        self.assertRegex(result, r"^Best score: [1-9]\d*\n$")
        self.assertEqual(self.call("halo", "--headless", "--replay", "replay"), result)
        self.assertEqual(self.call("halo", "--replay", "replay"), result)


if __name__ == "__main__":
    unittest.main()

"""Plays in a real window, with real key presses."""

import re
import subprocess
import time
import unittest

from program import MIDI, MOD, ProgramTest
from screen import open_screen

LANE_KEYS = ["d", "f", "space", "j", "k"]
COUNT_IN = 3
CALIBRATION_BEAT = 0.7


class Window(ProgramTest):
    def setUp(self):
        super().setUp()
        self.env |= open_screen(self, "none")

    def xdotool(self, *words):
        return subprocess.check_output(["xdotool", *words], env=self.env, timeout=60, text=True)

    def play(self, song):
        """Strikes the first targets by the wall clock. Returns the peak memory in MiB."""
        targets = self.json("chart", song, "--difficulty", "easy")["targets"][:10]
        game = self.enterContext(self.start(song, "--difficulty", "easy", "--save-replay", "a.rbr"))
        self.addCleanup(game.kill)
        # The song starts with the first sound, for which this line stands.
        self.assertIn("plays silently", game.stderr.readline())
        start = time.monotonic() + COUNT_IN - targets[0]["time"]
        self.xdotool("search", "--sync", "--name", "Rasterbeat", "windowfocus")
        for target in targets:
            time.sleep(max(0, start + target["time"] - time.monotonic()))
            self.xdotool("key", LANE_KEYS[target["lane"]])
        with open(f"/proc/{game.pid}/status") as status:
            peak = int(re.search(r"VmHWM:\s*(\d+)", status.read())[1]) / 1024
        self.xdotool("key", "Escape", "q")
        result = game.communicate(timeout=60)[0]
        self.assertEqual(game.returncode, 0)
        # Left alone, the ship would meet only the gems of the middle lane.
        self.assertLess(sum(target["lane"] == 2 for target in targets), 8)
        self.assertGreaterEqual(int(re.search(r"(\d+) hit", result)[1]), 8, result)
        self.assertIn(result, self.call("replay", "a.rbr", "--verify")[0])
        return peak

    def title(self):
        window = self.xdotool("search", "--sync", "--name", "Rasterbeat").split()[0]
        self.xdotool("windowfocus", window)
        return self.xdotool("getwindowname", window)

    def wait_for(self, pattern, key=None, every=0.05):
        """Until the window's title matches, perhaps tapping a key all the while."""
        start = time.monotonic()
        for turn in range(int(180 / every)):
            if found := re.search(pattern, self.title()):
                return found
            time.sleep(max(0, start + (turn + 1) * every - time.monotonic()))
            if key:
                self.xdotool("key", key)
        self.fail(f"never saw {pattern}, but {self.title()}")

    def open_setup(self):
        self.wait_for("^Title")
        self.xdotool("key", "Return")
        self.wait_for("^Songs, 5 found")
        self.xdotool("type", "copper")
        self.wait_for("^Songs, 1 found")
        self.xdotool("key", "Return")
        return int(self.wait_for(r"ride, normal, best (\d+)")[1])

    def quit_from_setup(self, game):
        self.xdotool("key", "Escape", "Escape", "Escape", "Up", "Return")
        game.communicate(timeout=60)
        self.assertEqual(game.returncode, 0)

    def test_a_score_is_found_after_a_restart(self):
        game = self.enterContext(self.start())
        self.addCleanup(game.kill)
        self.wait_for("^Welcome")
        self.xdotool("key", "Return")
        self.wait_for("^Calibrated", "space", every=CALIBRATION_BEAT)
        self.xdotool("key", "Return")
        self.assertEqual(self.open_setup(), 0)
        self.xdotool("key", "Return")
        # Left alone, the ship meets the gems of its own lane until the misses end the game.
        score = int(self.wait_for(r"score (\d+)")[1])
        self.assertGreater(score, 0)
        time.sleep(1)  # The results ignore keys at first.
        self.xdotool("key", "Escape")
        self.wait_for(f"best {score}")
        self.quit_from_setup(game)

        game = self.enterContext(self.start())
        self.addCleanup(game.kill)
        self.assertEqual(self.open_setup(), score)
        self.quit_from_setup(game)

    def calibrate(self, finish, **env):
        game = self.enterContext(self.start("calibrate", **env))
        self.addCleanup(game.kill)
        self.wait_for("^Calibration")
        if finish:
            self.wait_for("^Calibrated", "space", every=CALIBRATION_BEAT)
        self.xdotool("key", "Escape")
        output, errors = game.communicate(timeout=60)
        return game.returncode, output, errors

    def test_a_calibration_that_is_given_up_fails(self):
        status, output, errors = self.calibrate(finish=False)
        self.assertEqual((status, output), (1, ""))
        self.assertIn("given up", errors)

    def test_a_calibration_that_cannot_be_saved_fails(self):
        (self.folder / "file").touch()
        status, output, errors = self.calibrate(finish=True, XDG_CONFIG_HOME=str(self.folder / "file"))
        self.assertEqual(status, 1)
        self.assertIn("audio offset", output)
        self.assertIn("not saved", errors)

    def test_a_midi_song(self):
        self.play(MIDI)

    def test_a_mod_in_sixty_mebibytes(self):
        self.assertLessEqual(self.play(MOD), 60)


if __name__ == "__main__":
    unittest.main()

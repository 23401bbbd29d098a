"""Plays in a real window, with real key presses."""

import re
import subprocess
import time
import unittest

from program import MIDI, MOD, ProgramTest

LANE_KEYS = ["d", "f", "space", "j", "k"]
COUNT_IN = 3


class Window(ProgramTest):
    def setUp(self):
        super().setUp()
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24"],
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.enterContext(server)
        self.addCleanup(server.terminate)
        self.env |= {"DISPLAY": ":" + server.stdout.readline().strip(), "SDL_FRAMEBUFFER_ACCELERATION": "0",
                     "SDL_AUDIODRIVER": "none"}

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

    def test_a_midi_song(self):
        self.play(MIDI)

    def test_a_mod_in_sixty_mebibytes(self):
        self.assertLessEqual(self.play(MOD), 60)


if __name__ == "__main__":
    unittest.main()

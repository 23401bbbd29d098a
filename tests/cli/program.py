"""Runs the built program in a folder of its own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.path.abspath(os.environ["RASTERBEAT"])
SONGS = Path(__file__).resolve().parents[2] / "assets" / "songs"
MIDI = SONGS / "night-ferry.mid"
MOD = SONGS / "copper-run.mod"


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        home = self.enterContext(tempfile.TemporaryDirectory())
        self.env = {"PATH": os.environ["PATH"], "HOME": home}

    def start(self, *words, **env):
        return subprocess.Popen([PROGRAM, *map(str, words)], cwd=self.folder, env=self.env | env, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def call(self, *words, status=0, **env):
        process = self.start(*words, **env)
        output, errors = process.communicate()
        self.assertEqual(process.returncode, status, errors)
        return output, errors

    def json(self, *words):
        return json.loads(self.call(*words, "--json")[0])

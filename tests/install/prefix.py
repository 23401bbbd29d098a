"""Installs a component of the build, and runs commands far from the checkout."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["BUILD"]).resolve()


def recipe(*words, page="installing.md"):
    """The first block of code on a page of the manual that has all these words."""
    blocks = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    return next(block for block in blocks if all(word in block for word in words))


class InstalledTest(unittest.TestCase):
    component = None

    @classmethod
    def setUpClass(cls):
        first = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "first"
        subprocess.run(["cmake", "--install", BUILD, "--component", cls.component, "--prefix", first],
                       check=True, stdout=subprocess.DEVNULL)
        # Nothing may remember where it was installed.
        cls.prefix = first.rename(first.with_name("moved"))

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("RASTERBEAT_")}
        self.env |= {"XDG_CONFIG_HOME": str(self.folder), "XDG_DATA_HOME": str(self.folder)}

    def call(self, *words, status=0, **env):
        result = subprocess.run(words, cwd=self.folder, env=self.env | env, text=True, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT)
        self.assertEqual(result.returncode, status, result.stdout)
        return result.stdout

"""The public headers: each compiles alone, and the umbrella has them all."""

import os
import re
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
UMBRELLA = INCLUDE / "rasterbeat" / "rasterbeat.hpp"
HEADERS = sorted(str(path.relative_to(INCLUDE)) for path in INCLUDE.glob("rasterbeat/*/*.hpp"))


def complaints(header):
    source = Path(os.environ["SCRATCH"], header).with_suffix(".cpp")
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text(f"#include <{header}>\n")
    command = [*os.environ.get("LAUNCHER", "").split(), os.environ["CXX"], "-std=c++20", "-Wall", "-Wextra",
               "-Wpedantic", f"-I{INCLUDE}", "-c", source, "-o", source.with_suffix(".o")]
    return subprocess.run(command, text=True, capture_output=True).stderr


class Headers(unittest.TestCase):
    def test_the_umbrella_includes_every_header(self):
        self.assertEqual(re.findall(r'#include "(.*)"', UMBRELLA.read_text()), HEADERS)

    def test_each_compiles_alone(self):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            self.assertEqual("".join(pool.map(complaints, HEADERS)), "")


if __name__ == "__main__":
    unittest.main()

#!/usr/bin/python3
"""Writes the bundled songs into assets/songs."""

from pathlib import Path

import copper_run
import night_ferry

ASSETS = Path(__file__).resolve().parents[2] / "assets"


def main() -> None:
    (ASSETS / "songs" / "night-ferry.mid").write_bytes(night_ferry.song())
    (ASSETS / "songs" / "copper-run.mod").write_bytes(copper_run.song())


if __name__ == "__main__":
    main()

#!/usr/bin/python3
"""Writes the bundled songs into assets/songs and the sound effects into assets/sounds."""

from pathlib import Path

import copper_run
import hare_and_hound
import midnight_muster
import night_ferry
import raid_sounds
import skipping_stones
import sound_effects

ASSETS = Path(__file__).resolve().parents[2] / "assets"


def main() -> None:
    (ASSETS / "songs" / "night-ferry.mid").write_bytes(night_ferry.song())
    (ASSETS / "songs" / "copper-run.mod").write_bytes(copper_run.song())
    (ASSETS / "songs" / "skipping-stones.mod").write_bytes(skipping_stones.song())
    (ASSETS / "songs" / "midnight-muster.mod").write_bytes(midnight_muster.song())
    (ASSETS / "songs" / "hare-and-hound.mod").write_bytes(hare_and_hound.song())
    for name, (peak, wave) in (sound_effects.effects() | raid_sounds.effects()).items():
        (ASSETS / "sounds" / f"{name}.wav").write_bytes(sound_effects.wav_file(wave, peak))


if __name__ == "__main__":
    main()

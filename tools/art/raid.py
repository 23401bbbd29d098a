#!/usr/bin/python3
"""Writes the art of the Midnight Conservatory, where the raid takes place, into assets/raid."""

from pixels import save_theme
from raid_enemies import enemies
from raid_things import hands, things
from raid_tiles import tiles


def main() -> None:
    save_theme("raid", {"tiles": tiles(), "things": things(), "enemies": enemies(), "hands": hands()})


if __name__ == "__main__":
    main()

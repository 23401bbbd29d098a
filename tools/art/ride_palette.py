"""The colours of Ride's places. Green is kept for gems and red for obstacles."""

from typing import NamedTuple

from pixels import Ramp, ramp

DECK = ramp(0x181438, 0x241E54, 0x342A74, 0x4C3C98)
GEM = ramp(0x08906C, 0x20D060, 0x80F850, 0xE8F8B0)
HAZARD = ramp(0xF85868, 0xF86860, 0xF87058, 0xF8C0A0)
INK = DECK[0]


class Hues(NamedTuple):
    """A place's own ramps, which its ribbons and the ship take too."""
    violet: Ramp
    blue: Ramp
    rose: Ramp
    amber: Ramp
    stone: Ramp

    def palette(self) -> list[Ramp]:
        """In the order of game::ride::Hue."""
        return [DECK, *self, GEM, HAZARD]


SOUND = Hues(violet=ramp(0x382878, 0x5C40AC, 0x9068DC, 0xD0A8F8),
             blue=ramp(0x1C3080, 0x2458B8, 0x3C98E8, 0x98E4F8),
             rose=ramp(0x58247C, 0x9838A0, 0xD864C0, 0xF8B4E0),
             amber=ramp(0x743848, 0xC87038, 0xF8AC48, 0xF8E898),
             stone=ramp(0x585090, 0x9488BC, 0xD4C4E0, 0xF8F8F0))
DUNES = Hues(violet=ramp(0x402450, 0x683870, 0xA870A8, 0xE0B8E0),
             blue=ramp(0x144060, 0x187490, 0x38B8C8, 0xA8F0E8),
             rose=ramp(0x502040, 0x984460, 0xD07880, 0xF8B8A8),
             amber=ramp(0x603840, 0xC08050, 0xE8B060, 0xF8E8A8),
             stone=ramp(0x705870, 0xB09098, 0xE8D0C0, 0xF8F8F0))
CITY = Hues(violet=ramp(0x301C70, 0x5030B0, 0x9058F8, 0xD0B0F8),
            blue=ramp(0x102C68, 0x145CA8, 0x20C0F8, 0xB0F8F8),
            rose=ramp(0x501868, 0x982098, 0xF848D8, 0xF8B8F0),
            amber=ramp(0x604058, 0xB07840, 0xF8C830, 0xF8F8A0),
            stone=ramp(0x404878, 0x7880B8, 0xC0C8E8, 0xF8F8F8))
FJORD = Hues(violet=ramp(0x303878, 0x5058B0, 0x8890E0, 0xC8D0F8),
             blue=ramp(0x184070, 0x2878B0, 0x58C0E8, 0xB8F0F8),
             rose=ramp(0x503070, 0x884C98, 0xC880C8, 0xF8C8E8),
             amber=ramp(0x603C48, 0xA06848, 0xF0B058, 0xF8E8A0),
             stone=ramp(0x586898, 0x90A8D0, 0xD0E0F0, 0xF8F8F8))

"""The colours of Bounce's five places. Pink is kept for targets."""

from typing import NamedTuple

from pixels import Color, Ramp, ramp

INK, WHITE = ramp(0x181438, 0xF8F8F8)
TARGET = ramp(0xB82078, 0xF850A0, 0xF8A8D0)
GOLD = ramp(0xC87020, 0xF8B030, 0xF8E878)

# For colour-blind players, targets are yellow and what is won is blue. The first is the targets' main colour.
SWAPS = ([TARGET[1], TARGET[0], TARGET[2], *GOLD, *ramp(0xE53B44, 0xFB922B)],
         ramp(0xF8D820, 0xA07808, 0xF8F8A0, 0x2048C0, 0x3880F8, 0x98D0F8, 0xFFE762, 0x0484D1))


class Theme(NamedTuple):
    deck: Ramp
    floor: Ramp
    far: Ramp  # Hazy, for the horizon and the clouds.
    first: Ramp  # Two for the props.
    second: Ramp
    air: Ramp  # The zenith, the horizon, and the glow of the track's edges.
    rock: Ramp  # The gorge, from its depths to its rim. These are among the colours above.
    plain: Ramp  # The sky and the floor on a display with few colours.

    @property
    def pale(self) -> Ramp:
        return [*self.far[1:], WHITE]

    def palette(self) -> list[Color]:
        """In the order of game::bounce::Colors."""
        return [*self.air[:2], self.deck[0], self.air[2], self.rock[1], self.floor[3], *self.plain]


DAY_SKY, DEEP_GREEN, DEEP_BROWN = 0x0484D1, 0x193D3F, 0x3F2832

THEMES = {
    "ice": Theme(deck=ramp(0x3868B0, 0x78B8E8, 0xB0E0F8, 0xE0F8F8),
                 floor=ramp(0x0C2860, 0x104890, 0x1870B8, 0x68C8E8),
                 far=ramp(0x6088D0, 0x80A8E0, 0xB0D0F0, 0xE0F0F8),
                 first=ramp(0x181438, 0x203058, 0x385078, 0x6080A0),
                 second=ramp(0x104858, 0x187878, 0x30B0A0, 0x98F0D0),
                 air=ramp(0x1858C8, 0xC0E8F8, 0x40D8F8),
                 rock=ramp(0x181438, 0x0C2860, 0x203058, 0x104890, 0x1870B8, 0x78B8E8),
                 plain=ramp(DAY_SKY, DEEP_GREEN)),
    "desert": Theme(deck=ramp(0x202848, 0x385070, 0x6088A0, 0xB0D0D0),
                    floor=ramp(0x884848, 0xD08850, 0xE8B068, 0xF8D890),
                    far=ramp(0xA07090, 0xC89090, 0xE8B898, 0xF8E0B8),
                    first=ramp(0x184848, 0x287850, 0x58A848, 0xB0D868),
                    second=ramp(0x582848, 0x984838, 0xC87040, 0xE8B068),
                    air=ramp(0x2080C8, 0xF8E8C0, 0x30B8C8),
                    rock=ramp(0x181438, 0x202848, 0x582848, 0x884848, 0xC87040, 0xE8B068),
                    plain=ramp(DAY_SKY, DEEP_BROWN)),
    "meadow": Theme(deck=ramp(0x583038, 0x986040, 0xC89050, 0xF0C880),
                    floor=ramp(0x184848, 0x308040, 0x50A040, 0x98D058),
                    far=ramp(0x5890B8, 0x78B0C0, 0xA8D0D8, 0xE0F0E8),
                    first=ramp(0x184848, 0x206838, 0x50A040, 0xC0E068),
                    second=ramp(0x283068, 0x385898, 0x5088C0, 0x88C0E0),
                    air=ramp(0x2878E0, 0xD0F0E8, 0xC89830),
                    rock=ramp(0x181438, 0x283068, 0x583038, 0x583038, 0x986040, 0xC89050),
                    plain=ramp(DAY_SKY, DEEP_GREEN)),
    "forest": Theme(deck=ramp(0x303858, 0x687890, 0x98B0B0, 0xD0E0C8),
                    floor=ramp(0x0C2030, 0x143C40, 0x185848, 0x308850),
                    far=ramp(0x286870, 0x409088, 0x70B8A0, 0xC0E8C0),
                    first=ramp(0x0C2030, 0x185848, 0x308850, 0x88C860),
                    second=ramp(0x382038, 0x683830, 0xA86030, 0xE09848),
                    air=ramp(0x186080, 0xB8E8B8, 0x58E888),
                    rock=ramp(0x0C2030, 0x143C40, 0x382038, 0x303858, 0x683830, 0xA86030),
                    plain=ramp(0x4F6781, DEEP_GREEN)),
    "sky": Theme(deck=ramp(0x282068, 0x4838A0, 0x6858D0, 0xA098F0),
                 floor=ramp(0x4888E0, 0x88B0F0, 0xC0D8F8, 0xF0F0F8),
                 far=ramp(0x8098E0, 0xA8B8F0, 0xD0D8F8, 0xF0F0F8),
                 first=ramp(0x185858, 0x288860, 0x58C060, 0xC0E878),
                 second=ramp(0x403060, 0x706080, 0xA89098, 0xE0C8B0),
                 air=ramp(0x1840B8, 0xD8E8F8, 0xF8F8F8),
                 rock=ramp(0x181438, 0x282068, 0x403060, 0x4838A0, 0x6858D0, 0xA8B8F0),
                 plain=ramp(DAY_SKY, DEEP_GREEN)),
}

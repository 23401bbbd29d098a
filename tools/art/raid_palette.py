"""The colours of the Midnight Conservatory. Many are Endesga 16's, so that they survive that display."""

from pixels import ramp

INK = ramp(0x261B3A)[0]
STONE = ramp(0x383A62, 0x4F6781, 0x8094B0, 0xAFBFD2, 0xF4F0E4)
WOOD = ramp(0x3F2832, 0x743F39, 0xB86F50, 0xE4A672)
BRASS = ramp(0x743F39, 0xC27A2E, 0xF0B03C, 0xFFE762)
LEAF = ramp(0x193D3F, 0x327345, 0x63A04D, 0xB5D86A)
BLUE = ramp(0x1F2F66, 0x21529C, 0x0484D1, 0x7DBBE8)
PLUM = ramp(0x33224C, 0x52326C, 0x7A4690, 0xAE74B8)
# Only enemies and their bolts are red.
RED = ramp(0x5E1F3E, 0x9E2835, 0xE53B44, 0xFF8A78)

IRON = [INK, *STONE[:3]]
BONE = [STONE[2], STONE[3], STONE[4], STONE[4]]
WHITE = STONE[4]

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "rasterbeat/gfx/surface.hpp"

// The video memory of the two machines. Images are one palette index for each pixel, as to_indices() gives.
// Only the bits of an index that the mode has count. Each function throws if the sizes do not fit together.
namespace rb {

/// The value is the bits in a pixel.
enum class Lprs2Depth : std::uint8_t { one_bit = 1, four_bits = 4 };

/// Each 32-bit word has its leftmost pixel lowest. A row must fill whole words.
std::vector<std::uint32_t> pack_lprs2(View<const std::uint8_t> indices, Lprs2Depth depth);
void unpack_lprs2(View<std::uint8_t> indices, std::span<const std::uint32_t> words, Lprs2Depth depth);

enum class CpcMode : std::uint8_t {
  mode0,  ///< 160x200 in 16 pens.
  mode1,  ///< 320x200 in 4 pens.
  mode2,  ///< 640x200 in 2 pens.
};

constexpr Size cpc_size(CpcMode mode) { return {160 << static_cast<int>(mode), 200}; }

inline constexpr int cpc_screen_base = 0xC000;

/// Where byte `column` (0 to 79) of line `y` is. Each line of a character row has a block of 2 KiB.
constexpr int cpc_address(int column, int y) {
  return cpc_screen_base + 80 * (y / 8) + 2048 * (y % 8) + column;
}

/// The memory from cpc_screen_base on.
using CpcScreen = std::array<std::uint8_t, 0x4000>;

/// The image has the mode's cpc_size().
CpcScreen pack_cpc(View<const std::uint8_t> pens, CpcMode mode);
void unpack_cpc(View<std::uint8_t> pens, const CpcScreen& screen, CpcMode mode);

}  // namespace rb

#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "rasterbeat/gfx/color.hpp"

namespace rb {

/// The Endesga 16 palette, by ENDESGA.
inline constexpr std::array<Color, 16> endesga16 = {
    rgb(0xE4A672), rgb(0xB86F50), rgb(0x743F39), rgb(0x3F2832), rgb(0x9E2835), rgb(0xE53B44),
    rgb(0xFB922B), rgb(0xFFE762), rgb(0x63C64D), rgb(0x327345), rgb(0x193D3F), rgb(0x4F6781),
    rgb(0xAFBFD2), rgb(0xFFFFFF), rgb(0x2CE8F4), rgb(0x0484D1)};

/// The Amstrad CPC's colours by firmware number: 9 * green + 3 * red + blue, each 0, 1 or 2.
inline constexpr std::array<Color, 27> cpc_colors = [] {
  constexpr std::array levels = {0, 128, 255};
  std::array<Color, 27> colors{};
  for (int i = 0; i < 27; ++i) colors[i] = rgb(levels[i / 3 % 3], levels[i / 9], levels[i % 3]);
  return colors;
}();

/// What the CPC's gate array calls each of cpc_colors.
inline constexpr std::array<std::uint8_t, 27> cpc_hardware_codes = {
    0x14, 0x04, 0x15, 0x1C, 0x18, 0x1D, 0x0C, 0x05, 0x0D, 0x16, 0x06, 0x17, 0x1E, 0x00,
    0x1F, 0x0E, 0x07, 0x0F, 0x12, 0x02, 0x13, 0x1A, 0x19, 0x1B, 0x0A, 0x03, 0x0B};

/// One to sixteen colours, and how to dither any other colour with them.
/// Making one takes a few milliseconds, so make it once.
class Palette {
 public:
  static constexpr int max_colors = 16;

  /// A colour is shown as `second` in `share` of every 16 pixels, and as `first` in the others.
  struct Recipe {
    std::uint8_t pair = 0;  ///< The index of `first` in the low four bits, of `second` in the high four.
    std::uint8_t share = 0;
  };

  /// Throws unless there are 1 to 16 colours.
  explicit Palette(std::span<const Color> colors);
  Palette(std::initializer_list<Color> colors) : Palette(std::span(colors.begin(), colors.size())) {}

  std::span<const Color> colors() const { return {colors_.data(), count_}; }

  /// The colours, and black for each unused index.
  const std::array<Color, max_colors>& padded_colors() const { return colors_; }

  /// Indexed by Color. A colour of the palette is shown as itself.
  const Recipe* recipes() const { return recipes_.data(); }

 private:
  std::array<Color, max_colors> colors_{};
  std::size_t count_ = 0;
  std::vector<Recipe> recipes_;
};

}  // namespace rb

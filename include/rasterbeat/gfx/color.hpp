#pragma once

#include <cstdint>

namespace rb {

/// One RGB565 pixel: red in the top five bits, blue in the bottom five.
using Color = std::uint16_t;

/// From channels of 0 to 255.
constexpr Color rgb(int red, int green, int blue) {
  return static_cast<Color>((red >> 3) << 11 | (green >> 2) << 5 | blue >> 3);
}

/// From 0xRRGGBB.
constexpr Color rgb(std::uint32_t hex) { return rgb(hex >> 16 & 255, hex >> 8 & 255, hex & 255); }

}  // namespace rb

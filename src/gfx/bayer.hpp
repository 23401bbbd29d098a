#pragma once

#include <array>

namespace rb {

inline constexpr int bayer_size = 4, bayer_levels = 16;

/// The ordered-dither threshold of a pixel, from 0 to 15.
constexpr int bayer(int x, int y) {
  constexpr std::array matrix = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
  return matrix[y % bayer_size * bayer_size + x % bayer_size];
}

}  // namespace rb

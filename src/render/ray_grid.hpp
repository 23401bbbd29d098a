#pragma once

#include <array>
#include <vector>

#include "rasterbeat/render/raycaster.hpp"

namespace rb::ray {

// These take values near the grid or the frame, where an int is cheaper than the C library.
template <class Real>
int floor_of(Real value) {
  return static_cast<int>(value) - static_cast<int>(value < static_cast<Real>(static_cast<int>(value)));
}
inline int ceiling_of(float value) { return -floor_of(-value); }
/// Of a value from 0 to 2^29.
inline int rounded(double value) { return (static_cast<int>(2 * value) + 1) >> 1; }

/// NaN becomes `low`.
inline float within(float value, float low, float high) { return value > low ? std::min(value, high) : low; }

struct Grid {
  struct Block {
    RayCell::Shape shape = RayCell::Shape::open;
    std::uint8_t opened = 0;  ///< In 255ths.
    std::uint16_t wall = 0;
  };
  static constexpr int cell_count = ray_grid_side * ray_grid_side;

  static int index_of(int x, int y) {
    return (y & (ray_grid_side - 1)) * ray_grid_side + (x & (ray_grid_side - 1));
  }
  Color light_at(int index) const { return floors[index] >> 16; }

  std::vector<Block> blocks = std::vector<Block>(cell_count);
  /// A cell's light in the high half, and the number of its flats in the low half.
  std::vector<std::uint32_t> floors = std::vector<std::uint32_t>(cell_count, std::uint32_t{full_light} << 16);
};

/// A camera and its frame, with every number in range. A column's ray is `ahead + slant * right`.
struct Lens {
  using Pair = std::array<float, 2>;  ///< x and y, for code that treats both axes alike.

  Lens() = default;
  Lens(Size frame, const RayCamera& camera);

  float depth_of(Pair offset) const { return offset[0] * ahead[0] + offset[1] * ahead[1]; }
  float aside_of(Pair offset) const { return offset[0] * right[0] + offset[1] * right[1]; }
  /// How far a ring's rows are from the horizon. An odd height has one on it.
  float half_rows_to(int ring) const { return static_cast<float>(2 * ring + 1 - size.height % 2); }
  /// From 0, all fog, to 65535.
  std::uint16_t clarity_at(float depth) const {
    return static_cast<std::uint16_t>(65535 * std::max(0.0F, 1 - depth / sight));
  }

  Size size;
  Pair eye{}, ahead{1, 0}, right{0, 1};
  float focal = 1, spread = 1;  ///< Rows for one cell, and cells for one column, at a depth of 1.
  float sight = 1;
  Color fog = 0;
};

/// A coordinate's place on the wrapping grid.
float wrapped(float coordinate);

}  // namespace rb::ray

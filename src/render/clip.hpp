#pragma once

#include <array>
#include <cstddef>

#include "rasterbeat/render/triangles.hpp"

namespace rb::raster {

struct Polygon {
  /// Rounding can dent a polygon, and then each of the five cuts can add half as many corners again.
  static constexpr std::size_t most_corners = 19;

  std::array<Vertex, most_corners> corners;
  std::size_t size = 0;
};

/// What the near plane and the guard band leave of a triangle in view space; nothing unless it is finite.
/// Corners that are inside stay as they are, and an edge is cut alike in both triangles that share it.
Polygon clip(const std::array<Vertex, 3>& triangle, float near_plane);

}  // namespace rb::raster

#pragma once

#include <span>

#include "rasterbeat/render/tilemap.hpp"

namespace rb::tilemap {

/// The part of a frame that shows one row of cells.
struct Band {
  SurfaceView pixels;
  const Tileset& tileset;
  std::span<const TileLayer> layers;
  std::chrono::milliseconds time;
  std::int64_t row;
  int line;  ///< Of the tiles, at the band's top.
  int camera_x, left;
};

constexpr std::int64_t floor_of(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

}  // namespace rb::tilemap

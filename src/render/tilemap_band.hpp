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

/// What one layer shows along a stretch of a band, in upright slices of equal width.
struct Stretch {
  static constexpr int most_slices = 42;

  std::array<Tileset::Image, most_slices + 1> slices;  ///< Whole, from the tiles' top line.
  int across = 0;                                      ///< Pixels of the first that lie before the stretch.
  /// Bit n tells of slices n and n + 1, which share the stretch's nth strip of their width.
  std::uint64_t shown = 0, solid = 0;

  /// For `count` strips from column `x` of the band. `width` divides the tiles' width.
  void look_up(const Band& band, const TileLayer& layer, int x, int count, int width);
};

/// This many layers are drawn at once.
inline constexpr int most_layers = 3;
using Stretches = std::array<Stretch, most_layers>;

}  // namespace rb::tilemap

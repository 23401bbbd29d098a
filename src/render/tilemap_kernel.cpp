// A whole layer is drawn inside one dispatched function, so that a tile costs little more than its rows'
// moves.
#include <algorithm>

#include "rasterbeat/render/tilemap.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/tilemap_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rb::tilemap::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t widest_strip = 16;

// Copies upright strips of one vector each, then the rest with vectors of half the width.
template <std::size_t most_lanes>
HWY_INLINE void copy_strips(SurfaceView to, Tileset::Image from, std::ptrdiff_t from_pitch) {
  const hn::CappedTag<Color, most_lanes> tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  for (; to.width >= lanes; to.width -= lanes, to.pixels += lanes, from.pixels += lanes) {
    if (from.keyed) {
      const auto key = hn::Set(tag, from.key);
      for (int y = 0; y < to.height; ++y) {
        const auto pixels = hn::LoadU(tag, from.pixels + y * from_pitch);
        hn::StoreU(hn::IfThenElse(hn::Eq(pixels, key), hn::LoadU(tag, to.row(y)), pixels), tag, to.row(y));
      }
    } else {
      for (int y = 0; y < to.height; ++y)
        hn::StoreU(hn::LoadU(tag, from.pixels + y * from_pitch), tag, to.row(y));
    }
  }
  if constexpr (most_lanes > 1) {
    if (to.width > 0) copy_strips<most_lanes / 2>(to, from, from_pitch);
  }
}

// The layer's pixel `left`, `top` falls on the frame's corner.
void layer_kernel(SurfaceView frame, const Tileset& tileset, const TileLayer& layer, std::int64_t left,
                  std::int64_t top, std::chrono::milliseconds time) {
  const int width = tileset.tile_size().width, height = tileset.tile_size().height;
  const std::int64_t whole_width = std::int64_t{layer.columns} * width;
  if (layer.repeats) left = (left % whole_width + whole_width) % whole_width;
  const std::int64_t first_x = std::max<std::int64_t>(left, 0);
  const std::int64_t end_x = layer.repeats ? left + frame.width : std::min(left + frame.width, whole_width);
  const std::int64_t end_y = std::min(top + frame.height, std::int64_t{layer.rows()} * height);

  for (std::int64_t y = std::max<std::int64_t>(top, 0); y < end_y;) {
    const int down = static_cast<int>(y % height);
    const int rows = static_cast<int>(std::min<std::int64_t>(height - down, end_y - y));
    const TileCell* const cells = layer.cells.data() + y / height * layer.columns;
    Color* const line = frame.row(static_cast<int>(y - top));
    std::int64_t column = first_x / width;
    int across = static_cast<int>(first_x % width);
    for (std::int64_t x = first_x; x < end_x; x += width - across, across = 0) {
      Tileset::Image image = tileset.image(cells[column], time);
      if (++column == layer.columns) column = 0;
      if (image.pixels == nullptr) continue;
      image.pixels += down * width + across;
      const int shown = static_cast<int>(std::min<std::int64_t>(width - across, end_x - x));
      copy_strips<widest_strip>({line + (x - left), shown, rows, frame.pitch}, image, width);
    }
    y += rows;
  }
}

}  // namespace
}  // namespace rb::tilemap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rb {
namespace tilemap {

HWY_EXPORT(layer_kernel);

}  // namespace tilemap

void draw_tilemap(const Canvas& target, const TileMap& map, Point camera, std::chrono::milliseconds time) {
  using namespace tilemap;
  const Rect clip = target.clip();
  for (const TileLayer& layer : map.layers) {
    if (layer.rows() == 0) continue;
    const std::int64_t way = std::int64_t{camera.x} * layer.parallax;
    const std::int64_t scrolled = way / 100 - (way % 100 < 0 ? 1 : 0);
    HWY_DYNAMIC_DISPATCH(layer_kernel)
    (target.view().part(clip), map.tileset, layer, scrolled + clip.x, std::int64_t{camera.y} + clip.y, time);
  }
}

}  // namespace rb
#endif

// A whole row of tiles is drawn inside one dispatched function, so that a tile costs little more than its
// rows' moves.
#include <algorithm>
#include <span>

#include "rasterbeat/render/tilemap.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/tilemap_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rb::tilemap::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t widest_strip = Tileset::padding;
constexpr hn::CappedTag<Color, widest_strip> strip;
using Vector = hn::Vec<hn::CappedTag<Color, widest_strip>>;
using Mask = hn::Mask<hn::CappedTag<Color, widest_strip>>;
constexpr int usual_side = 16;

// Copies upright strips of one vector each, then the rest with vectors of half the width.
template <std::size_t most_lanes>
HWY_INLINE void copy_strips(SurfaceView to, Tileset::Image from, std::ptrdiff_t from_pitch) {
  const hn::CappedTag<Color, most_lanes> tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  for (; to.width >= lanes; to.width -= lanes, to.pixels += lanes, from.pixels += lanes) {
    if (!from.solid) {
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

// Walks along one line of pixels in a row of cells.
struct Cursor {
  const Tileset& tileset;
  std::span<const TileCell> cells;
  std::chrono::milliseconds time;
  int line_start;  // Within a tile's pixels.
  std::size_t column;
  int across;

  HWY_INLINE Tileset::Image image(std::size_t its_column) const {
    Tileset::Image found = tileset.image(cells[its_column], time);
    found.pixels += line_start;
    return found;
  }
  HWY_INLINE std::size_t next_column() const { return column + 1 == cells.size() ? 0 : column + 1; }

  /// By at most a tile's width. Returns whether that led into another cell.
  HWY_INLINE bool advance(int pixels, int width) {
    across += pixels;
    if (across < width) return false;
    across -= width;
    column = next_column();
    return true;
  }
};

void draw_tiles(SurfaceView to, Cursor& cursor) {
  const int width = cursor.tileset.tile_size().width;
  for (int x = 0; x < to.width;) {
    const int run = std::min(to.width - x, width - cursor.across);
    Tileset::Image image = cursor.image(cursor.column);
    image.pixels += cursor.across;
    if (!image.clear) copy_strips<widest_strip>({to.pixels + x, run, to.height, to.pitch}, image, width);
    cursor.advance(run, width);
    x += run;
  }
}

// Draws a strip whose first lanes come from one tile, and the others from the next.
template <bool keyed>
HWY_INLINE void copy_seam(SurfaceView to, const Color* left, const Color* right, std::ptrdiff_t from_pitch,
                          Mask is_left, Vector keys) {
  const auto copy_line = [&](std::ptrdiff_t from) HWY_ATTR {
    const Vector pixels =
        hn::IfThenElse(is_left, hn::LoadU(strip, left + from), hn::LoadU(strip, right + from));
    hn::StoreU(keyed ? hn::IfThenElse(hn::Eq(pixels, keys), hn::LoadU(strip, to.pixels), pixels) : pixels,
               strip, to.pixels);
    to.pixels += to.pitch;
  };
  if (to.height == usual_side && from_pitch == usual_side) {
#pragma GCC unroll 16
    for (int y = 0; y < usual_side; ++y) copy_line(y * usual_side);
  } else {
    for (int y = 0; y < to.height; ++y) copy_line(y * from_pitch);
  }
}

// `to` is a whole number of strips wide, and tiles are at least one.
void draw_strips(SurfaceView to, Cursor& shared) {
  Cursor cursor = shared;  // A copy, which no store to a pixel can be thought to change.
  const int width = cursor.tileset.tile_size().width, lanes = static_cast<int>(hn::Lanes(strip));
  Tileset::Image left = cursor.image(cursor.column), right = cursor.image(cursor.next_column());
  for (; to.width > 0; to.width -= lanes, to.pixels += lanes) {
    const int split = std::min(width - cursor.across, lanes);
    const Mask is_left = hn::FirstN(strip, split);
    if (left.solid && right.solid) {
      copy_seam<false>(to, left.pixels + cursor.across, right.pixels - split, width, is_left,
                       hn::Zero(strip));
    } else if ((static_cast<int>(left.clear) & static_cast<int>(right.clear)) == 0) {  // One branch to guess.
      copy_seam<true>(to, left.pixels + cursor.across, right.pixels - split, width, is_left,
                      hn::IfThenElse(is_left, hn::Set(strip, left.key), hn::Set(strip, right.key)));
    }
    if (cursor.advance(lanes, width)) {
      left = right;
      right = cursor.image(cursor.next_column());
    }
  }
  shared.column = cursor.column;
  shared.across = cursor.across;
}

// A store that straddles two vectors costs several, so wide tiles are drawn in the frame's own strips.
HWY_INLINE void draw_row(SurfaceView to, Cursor cursor) {
  const int lanes = static_cast<int>(hn::Lanes(strip));
  if (lanes == 1 || cursor.tileset.tile_size().width < lanes) return draw_tiles(to, cursor);
  const int lane = static_cast<int>(reinterpret_cast<std::uintptr_t>(to.pixels) / sizeof(Color) % lanes);
  const int head = std::min((lanes - lane) % lanes, to.width), body = (to.width - head) / lanes * lanes;
  draw_tiles({to.pixels, head, to.height, to.pitch}, cursor);
  draw_strips({to.pixels + head, body, to.height, to.pitch}, cursor);
  draw_tiles({to.pixels + head + body, to.width - head - body, to.height, to.pitch}, cursor);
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
  if (first_x >= end_x) return;

  for (std::int64_t y = std::max<std::int64_t>(top, 0); y < end_y;) {
    const int down = static_cast<int>(y % height);
    const int rows = static_cast<int>(std::min<std::int64_t>(height - down, end_y - y));
    const SurfaceView part{&frame.at(static_cast<int>(first_x - left), static_cast<int>(y - top)),
                           static_cast<int>(end_x - first_x), rows, frame.pitch};
    draw_row(part,
             {tileset, std::span(layer.cells).subspan(y / height * layer.columns, layer.columns), time,
              down * width, static_cast<std::size_t>(first_x / width), static_cast<int>(first_x % width)});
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
  // All layers of a band are drawn while its pixels are in the nearest cache.
  constexpr int least_band_rows = 16;
  const int tile_height = map.tileset.tile_size().height;
  const int band_rows = (least_band_rows + tile_height - 1) / tile_height * tile_height;
  const Rect clip = target.clip();
  for (int y = clip.y; y < clip.y + clip.height;) {
    const std::int64_t top = std::int64_t{camera.y} + y;
    const int rows = band_rows - static_cast<int>((top % band_rows + band_rows) % band_rows);
    const SurfaceView band = target.view().part(overlap(clip, {clip.x, y, clip.width, rows}));
    for (const TileLayer& layer : map.layers) {
      if (layer.rows() == 0) continue;
      const std::int64_t way = std::int64_t{camera.x} * layer.parallax;
      const std::int64_t left = way / 100 - (way % 100 < 0 ? 1 : 0) + clip.x;
      HWY_DYNAMIC_DISPATCH(layer_kernel)(band, map.tileset, layer, left, top, time);
    }
    y += rows;
  }
}

}  // namespace rb
#endif

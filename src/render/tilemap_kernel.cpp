// A whole row of tiles is drawn inside one dispatched function, so that a tile costs little more than its
// rows' moves.
#include <algorithm>
#include <span>

#include "render/tilemap_band.hpp"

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

// Walks along one line of pixels in a layer.
class Cursor {
 public:
  Cursor() = default;
  Cursor(const Band& band, const TileLayer& layer, int x)
      : band_(&band), width_(band.tileset.tile_size().width) {
    const std::int64_t way = std::int64_t{band.camera_x} * layer.parallax;
    const std::int64_t left = floor_of(way, 100) + x;
    column_ = floor_of(left, width_);
    across = static_cast<int>(left - column_ * width_);
    if (band.row >= 0 && layer.columns > 0 && (band.row + 1) * layer.columns <= std::ssize(layer.cells)) {
      cells_ = std::span(layer.cells).subspan(band.row * layer.columns, layer.columns);
      if (layer.repeats) wrap_ = layer.columns;
      if (layer.repeats && (column_ < 0 || column_ >= wrap_)) column_ -= floor_of(column_, wrap_) * wrap_;
    }
    here = fetch();
    next = fetch();
  }

  /// By at most a tile's width.
  HWY_INLINE void advance(int pixels) {
    across += pixels;
    if (HWY_UNLIKELY(across < width_)) return;
    across -= width_;
    here = next;
    next = fetch();
  }

  Tileset::Image here, next;
  int across = 0;

 private:
  HWY_INLINE Tileset::Image fetch() {
    const bool inside = static_cast<std::uint64_t>(column_) < cells_.size();
    Tileset::Image image =
        band_->tileset.image(HWY_LIKELY(inside) ? cells_[column_] : TileCell{}, band_->time);
    image.pixels += band_->line * width_;
    if (HWY_UNLIKELY(++column_ == wrap_)) column_ = 0;
    return image;
  }

  const Band* band_ = nullptr;
  int width_ = 0;
  std::span<const TileCell> cells_;
  std::int64_t column_ = 0, wrap_ = INT64_MAX;
};

// One layer after another, a tile at a time.
void draw_tiles(const Band& band, int from, int to) {
  const int width = band.tileset.tile_size().width;
  for (const TileLayer& layer : from < to ? band.layers : std::span<const TileLayer>()) {
    Cursor cursor(band, layer, band.left + from);
    for (int x = from; x < to;) {
      const int run = std::min(to - x, width - cursor.across);
      Tileset::Image image = cursor.here;
      image.pixels += cursor.across;
      if (!image.clear)
        copy_strips<widest_strip>({band.pixels.pixels + x, run, band.pixels.height, band.pixels.pitch}, image,
                                  width);
      cursor.advance(run);
      x += run;
    }
  }
}

// A layer's share of a strip: the first lanes come from one tile, and the others from the next.
struct Seam {
  const Color *left, *right;
  int split;
  Color left_key, right_key;
};

// Joins the seams in registers, so that each pixel is stored once. A `solid` first seam hides the frame.
template <bool solid, int count>
HWY_INLINE void copy_seams(SurfaceView to, const Seam* from, std::ptrdiff_t from_pitch) {
  struct Lanes {
    const Color *left, *right;
    Mask is_left;
    Vector keys;
  };
  Lanes seams[count];
#pragma GCC unroll 4
  for (int i = 0; i < count; ++i) {
    const Mask is_left = hn::FirstN(strip, from[i].split);
    seams[i] = {from[i].left, from[i].right, is_left,
                hn::IfThenElse(is_left, hn::Set(strip, from[i].left_key), hn::Set(strip, from[i].right_key))};
  }
  const auto copy_line = [&](std::ptrdiff_t line) HWY_ATTR {
    Vector shown = solid ? hn::Zero(strip) : hn::LoadU(strip, to.pixels);
#pragma GCC unroll 4
    for (int i = 0; i < count; ++i) {
      const Vector pixels = hn::IfThenElse(seams[i].is_left, hn::LoadU(strip, seams[i].left + line),
                                           hn::LoadU(strip, seams[i].right + line));
      shown = solid && i == 0 ? pixels : hn::IfThenElse(hn::Eq(pixels, seams[i].keys), shown, pixels);
    }
    hn::StoreU(shown, strip, to.pixels);
    to.pixels += to.pitch;
  };
  if (solid && to.height == usual_side && from_pitch == usual_side) {
#pragma GCC unroll 8
    for (int y = 0; y < usual_side; ++y) copy_line(y * usual_side);
  } else {
    for (int y = 0; y < to.height; ++y) copy_line(y * from_pitch);
  }
}

template <bool solid>
HWY_INLINE void copy_seams(SurfaceView to, const Seam* seams, int count, std::ptrdiff_t from_pitch) {
  if (count == 3) return copy_seams<solid, 3>(to, seams, from_pitch);
  if (count == 2) return copy_seams<solid, 2>(to, seams, from_pitch);
  if (count == 1) return copy_seams<solid, 1>(to, seams, from_pitch);
}

// Up to three layers at once. The range is a whole number of strips wide, and tiles are at least one.
template <int layer_count>
void draw_strips(const Band& band, const TileLayer* layers, int from, int to) {
  const int lanes = static_cast<int>(hn::Lanes(strip));
  const int width = band.tileset.tile_size().width;
  const SurfaceView pixels = band.pixels;
  Cursor cursors[layer_count];
  for (int i = 0; i < layer_count; ++i) cursors[i] = Cursor(band, layers[i], band.left + from);
  for (int x = from; x < to; x += lanes) {
    const bool solid = cursors[0].here.solid && cursors[0].next.solid;
    Seam seams[layer_count];
    int count = 0;
#pragma GCC unroll 4
    for (Cursor& cursor : cursors) {
      const int split = std::min(width - cursor.across, lanes);
      seams[count] = {cursor.here.pixels + cursor.across, cursor.next.pixels - split, split, cursor.here.key,
                      cursor.next.key};
      count += 1 - (static_cast<int>(cursor.here.clear) &
                    static_cast<int>(cursor.next.clear));  // No branch to guess.
      cursor.advance(lanes);
    }
    const SurfaceView target{pixels.pixels + x, lanes, pixels.height, pixels.pitch};
    if (solid) {
      copy_seams<true>(target, seams, count, width);
    } else {
      copy_seams<false>(target, seams, count, width);
    }
  }
}

// A store that straddles two vectors costs several, so wide tiles are drawn in the frame's own strips.
void band_kernel(const Band& band) {
  const int lanes = static_cast<int>(hn::Lanes(strip)), width = band.pixels.width;
  if (lanes == 1 || band.tileset.tile_size().width < lanes) return draw_tiles(band, 0, width);
  const int lane =
      static_cast<int>(reinterpret_cast<std::uintptr_t>(band.pixels.pixels) / sizeof(Color) % lanes);
  const int first = std::min((lanes - lane) % lanes, width), end = first + (width - first) / lanes * lanes;
  draw_tiles(band, 0, first);
  std::span<const TileLayer> layers = band.layers;
  for (; layers.size() >= 3; layers = layers.subspan(3)) draw_strips<3>(band, layers.data(), first, end);
  for (const TileLayer& layer : layers) draw_strips<1>(band, &layer, first, end);
  draw_tiles(band, end, width);
}

}  // namespace
}  // namespace rb::tilemap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rb {
namespace tilemap {

HWY_EXPORT(band_kernel);

}  // namespace tilemap

void draw_tilemap(const Canvas& target, const TileMap& map, Point camera, std::chrono::milliseconds time) {
  using namespace tilemap;
  const int tile_height = map.tileset.tile_size().height;
  const Rect clip = target.clip();
  for (int y = clip.y; y < clip.y + clip.height;) {
    const std::int64_t top = std::int64_t{camera.y} + y;
    const std::int64_t row = floor_of(top, tile_height);
    const int line = static_cast<int>(top - row * tile_height);
    const SurfaceView pixels = target.view().part(overlap(clip, {clip.x, y, clip.width, tile_height - line}));
    HWY_DYNAMIC_DISPATCH(band_kernel)({pixels, map.tileset, map.layers, time, row, line, camera.x, clip.x});
    y += pixels.height;
  }
}

}  // namespace rb
#endif

// A whole row of tiles is drawn inside one dispatched function, so that a tile costs little more than its
// rows' moves.
#include <algorithm>
#include <bit>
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

// One layer after another, a tile at a time.
void draw_tiles(const Band& band, Stretch& stretch, int from, int to) {
  const int width = band.tileset.tile_size().width;
  for (; from < to; from += Stretch::most_slices * width) {
    const int end = std::min(to, from + Stretch::most_slices * width);
    for (const TileLayer& layer : band.layers) {
      stretch.look_up(band, layer, from, (end - from + width - 1) / width, width);
      for (int tile = 0, x = from, across = stretch.across; x < end;
           ++tile, x += width - across, across = 0) {
        Tileset::Image image = stretch.slices[tile];
        if (image.clear) continue;
        image.pixels += band.line * width + across;
        copy_strips<widest_strip>({band.pixels.pixels + x, std::min(end - x, width - across),
                                   band.pixels.height, band.pixels.pitch},
                                  image, width);
      }
    }
  }
}

// Strips that show the same layers.
struct Batch {
  std::uint64_t strips;
  std::array<const Stretch*, most_layers> layers;
  int layer_count = 0;
};

// A layer's share of a strip is a seam: its first lanes come from one slice, and the others from the next.
// The seams are joined in registers, so that each pixel is stored once. A `solid` first one hides the frame.
template <bool solid, int count, class Tag>
HWY_NOINLINE void copy_seams(Tag tag, const Band& band, int x, const Batch& batch) {
  const int lanes = static_cast<int>(hn::Lanes(tag)), width = band.tileset.tile_size().width;
  const SurfaceView pixels = band.pixels;
  struct Seam {
    hn::Mask<Tag> is_left;
    int start;
    hn::Vec<Tag> keys;
    const Color *left, *right;
  };
  Seam seams[count];
#pragma GCC unroll 4
  for (int i = 0; i < count; ++i) {
    seams[i].is_left = hn::FirstN(tag, lanes - batch.layers[i]->across);
    seams[i].start = band.line * width + batch.layers[i]->across;
  }
  for (std::uint64_t strips = batch.strips; strips != 0; strips &= strips - 1) {
    const int strip = std::countr_zero(strips);
#pragma GCC unroll 4
    for (int i = 0; i < count; ++i) {
      const Tileset::Image &left = batch.layers[i]->slices[strip],
                           &right = batch.layers[i]->slices[strip + 1];
      seams[i].keys = hn::IfThenElse(seams[i].is_left, hn::Set(tag, left.key), hn::Set(tag, right.key));
      seams[i].left = left.pixels + seams[i].start;
      seams[i].right = right.pixels + seams[i].start - lanes;
    }
    Color* to = pixels.pixels + x + strip * lanes;
    const auto copy_line = [&](std::ptrdiff_t line) HWY_ATTR {
      hn::Vec<Tag> shown = solid ? hn::Zero(tag) : hn::LoadU(tag, to);
#pragma GCC unroll 4
      for (int i = 0; i < count; ++i) {
        const auto joined = hn::IfThenElse(seams[i].is_left, hn::LoadU(tag, seams[i].left + line),
                                           hn::LoadU(tag, seams[i].right + line));
        shown = solid && i == 0 ? joined : hn::IfThenElse(hn::Eq(joined, seams[i].keys), shown, joined);
      }
      hn::StoreU(shown, tag, to);
      to += pixels.pitch;
    };
    if (solid && pixels.height == usual_side && width == usual_side) {
#pragma GCC unroll 16
      for (int y = 0; y < usual_side; ++y) copy_line(y * usual_side);
    } else {
      for (int y = 0; y < pixels.height; ++y) copy_line(y * width);
    }
  }
}

template <bool solid>
HWY_INLINE void draw_batch(auto tag, const Band& band, int x, const Batch& batch) {
  if (batch.strips == 0) return;
  if (batch.layer_count == 1) copy_seams<solid, 1>(tag, band, x, batch);
  if (batch.layer_count == 2) copy_seams<solid, 2>(tag, band, x, batch);
  if (batch.layer_count == 3) copy_seams<solid, 3>(tag, band, x, batch);
}

// Strips are drawn by which layers show in them, and not from left to right, so that no branch has to be
// guessed for each. What a nearer layer covers is left out.
void draw_stretches(auto tag, const Band& band, int x, Stretches& layers) {
  std::uint64_t covered = 0;
#pragma GCC unroll 4
  for (int layer = most_layers - 1; layer >= 0; --layer) {
    layers[layer].shown &= ~covered;
    covered |= layers[layer].solid;
  }
#pragma GCC unroll 8
  for (unsigned chosen = (1U << most_layers) - 1; chosen > 0; --chosen) {
    Batch batch{.strips = ~std::uint64_t{0}};
#pragma GCC unroll 4
    for (int layer = 0; layer < most_layers; ++layer) {
      const bool is_chosen = (chosen >> layer & 1) != 0;
      batch.strips &= is_chosen ? layers[layer].shown : ~layers[layer].shown;
      if (is_chosen) batch.layers[batch.layer_count++] = &layers[layer];
    }
    const std::uint64_t strips = batch.strips;
    batch.strips = strips & covered;
    draw_batch<true>(tag, band, x, batch);
    batch.strips = strips & ~covered;
    draw_batch<false>(tag, band, x, batch);
  }
}

// A store that straddles two vectors costs several, so the band is cut into the frame's own strips.
void draw_strips(auto tag, const Band& band, Stretches& stretches) {
  const int lanes = static_cast<int>(hn::Lanes(tag)), width = band.pixels.width;
  const int lane =
      static_cast<int>(reinterpret_cast<std::uintptr_t>(band.pixels.pixels) / sizeof(Color) % lanes);
  const int first = std::min((lanes - lane) % lanes, width), end = first + (width - first) / lanes * lanes;
  draw_tiles(band, stretches[0], 0, first);
  for (int x = first; x < end; x += Stretch::most_slices * lanes) {
    const int strips = std::min(Stretch::most_slices, (end - x) / lanes);
    for (std::span<const TileLayer> layers = band.layers; !layers.empty();) {
      const std::size_t count = std::min(layers.size(), stretches.size());
      for (std::size_t i = 0; i < count; ++i) stretches[i].look_up(band, layers[i], x, strips, lanes);
      for (Stretch& unused : std::span(stretches).subspan(count)) unused.shown = unused.solid = 0;
      draw_stretches(tag, band, x, stretches);
      layers = layers.subspan(count);
    }
  }
  draw_tiles(band, stretches[0], end, width);
}

void band_kernel(const Band& band, Stretches& stretches) {
  const auto fits = [&](auto tag) HWY_ATTR {
    return hn::Lanes(tag) > 1 && band.tileset.tile_size().width % hn::Lanes(tag) == 0;
  };
  const hn::CappedTag<Color, widest_strip> wide;
  const hn::CappedTag<Color, widest_strip / 2> narrow;
  if (fits(wide)) return draw_strips(wide, band, stretches);
  if (fits(narrow)) return draw_strips(narrow, band, stretches);
  draw_tiles(band, stretches[0], 0, band.pixels.width);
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
  Stretches stretches;
  for (int y = clip.y; y < clip.y + clip.height;) {
    const std::int64_t top = std::int64_t{camera.y} + y;
    const std::int64_t row = cell_holding(top, tile_height);
    const int line = static_cast<int>(top - row * tile_height);
    const SurfaceView pixels = target.view().part(overlap(clip, {clip.x, y, clip.width, tile_height - line}));
    HWY_DYNAMIC_DISPATCH(band_kernel)
    ({pixels, map.tileset, map.layers, time, row, line, camera.x, clip.x}, stretches);
    y += pixels.height;
  }
}

}  // namespace rb
#endif

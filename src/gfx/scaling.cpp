// Neighbouring pixels come from close together in the source, so a byte shuffle of a small window of it
// replaces a gather. Every row has the same windows and shuffles, which are worked out once.
#include <array>

#include "gfx/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gfx/scaling.cpp"
#include <hwy/foreach_target.h>

#include "gfx/lanes-inl.hpp"

#include "core/shuffle-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::HWY_NAMESPACE {
namespace {

using shuffles::HWY_NAMESPACE::pick_bytes;

template <class Pixel>
void gather(View<Pixel> target, View<const Pixel> source, Stretch across, Stretch down) {
  for (int y = 0; y < target.height; ++y) {
    Pixel* output = target.row(y);
    if (y > 0 && down[y] == down[y - 1]) {
      std::copy_n(target.row(y - 1), target.width, output);
      continue;
    }
    const Pixel* row = source.row(down[y]);
#pragma GCC unroll 4
    for (int x = 0; x < target.width; ++x) output[x] = row[across[x]];
  }
}

/// Resamples a few rows at a time with `resample(tile, down)`, and draws them.
template <class Resample>
void draw_through_tiles(SurfaceView target, const SpriteView& sprite, Stretch across, Stretch down,
                        const kernels::Ink& ink, const Resample& resample) {
  kernels::Tile tile;
  std::uint8_t* alpha = sprite.alpha.pixels ? tile.alpha.data() : nullptr;
  const int width = target.width, rows = kernels::Tile::area / width;
  for (int y = 0; y < target.height; y += rows) {
    const int height = std::min(rows, target.height - y);
    resample(SurfaceView{tile.pixels.data(), width, height, width}, down.from(y));
    if (alpha) gather<std::uint8_t>({alpha, width, height, width}, sprite.alpha, across, down.from(y));
    kernels::draw({target.row(y), width, height, target.pitch}, {tile.pixels.data(), width, alpha, width},
                  ink);
  }
}

#if HWY_TARGET != HWY_SCALAR

/// How each vector of a row is made. Each of its blocks draws on `Windows` windows, a block wide each.
template <class D, int Windows>
class Shuffles {
 public:
  Shuffles(SurfaceView target, int source_width, Stretch across) : last_(target.width - lanes) {
    // In a long row, one more vector lets all but the first and last be stored aligned.
    if (target.width >= 6 * lanes)
      lead_ = static_cast<int>(reinterpret_cast<std::uintptr_t>(target.pixels) / sizeof(Color) % lanes);
    count_ = (target.width + lead_ + lanes - 1) / lanes;
    for (int vector = 0; vector < count_; ++vector)
      plan(vector, source_width, across.from(std::clamp(vector * lanes - lead_, 0, last_)));
    // Apart from the loop above, so that these loads need not wait for its stores.
    const D d;
    for (int slot = 0; slot < count_ * lanes; slot += lanes) {
      hn::Store(hn::Add(hn::Mul(hn::Load(d, &bytes_[slot]), hn::Set(d, 0x0202)), hn::Set(d, 0x0100)), d,
                &bytes_[slot]);
    }
  }

  /// Calls `store(output, pixels)` for vectors that cover `target`. Some pixels are stored twice.
  template <class Store>
  HWY_INLINE void resample(SurfaceView target, ConstSurfaceView source, Stretch down,
                           const Store& store) const {
    if (count_ == 1) {
      for (int y = 0; y < target.height; ++y) store(target.row(y), pick(source.row(down[y]), 0));
      return;
    }
    const std::ptrdiff_t last = last_, second_x = lanes - lead_;
    // Two rows at a time share the loads of the plan, and all the work where they come from the same row.
    for (int y = 0; y < target.height; y += 2) {
      const int next = std::min(y + 1, target.height - 1);
      const Color *upper = source.row(down[y]), *lower = source.row(down[next]);
      Color *upper_output = target.row(y), *lower_output = target.row(next);
      const auto each_vector = [&](bool same) HWY_ATTR {
        std::size_t vector = 0;
        const auto next_at = [&](std::ptrdiff_t x) HWY_ATTR {
          const auto first = pick(upper, vector), second = same ? first : pick(lower, vector);
          store(upper_output + x, first);
          store(lower_output + x, second);
          ++vector;
        };
        next_at(0);
        for (std::ptrdiff_t x = second_x; x < last; x += lanes) next_at(x);
        next_at(last);
      };
      upper == lower ? each_vector(true) : each_vector(false);
    }
  }

 private:
  static constexpr int lanes = lanes_of<D>, group = block_lanes / Windows,
                       slots = kernels::strip_width + lanes;

  /// Sets the vector's windows, and for now which pixel of its window each lane takes.
  void plan(int vector, int source_width, Stretch picks) {
    for (int slot = vector * lanes; slot < (vector + 1) * lanes; slot += group, picks = picks.from(group)) {
      const int start = std::min({picks[0], picks[group - 1], source_width - block_lanes});
      starts_[static_cast<unsigned>(slot) / group] = start;
#pragma GCC unroll 8
      for (int i = 0; i < group; ++i) bytes_[slot + i] = picks[i] - start;
    }
  }

  /// Block n of the result is the block of `row` that begins at starts[n * Windows].
  template <class Part>
  static HWY_INLINE hn::Vec<Part> load_windows(Part d, const Color* row, const unsigned* starts) {
    if constexpr (lanes_of<Part> == block_lanes) {
      return hn::LoadU(d, row + *starts);
    } else {
      const hn::Half<Part> half;
      return hn::Combine(d, load_windows(half, row, starts + lanes_of<Part> / 2 / group),
                         load_windows(half, row, starts));
    }
  }

  HWY_INLINE hn::Vec<D> pick(const Color* row, std::size_t vector) const {
    const D d;
    const unsigned* starts = &starts_[vector * (lanes / group)];
    const auto bytes = hn::Load(d, &bytes_[vector * lanes]);
    const auto first = pick_bytes(load_windows(d, row, starts), bytes);
    if constexpr (Windows == 1) return first;
    const auto in_first = hn::Eq(hn::And(hn::Iota(d, 0), hn::Set(d, group)), hn::Zero(d));
    return hn::IfThenElse(in_first, first, pick_bytes(load_windows(d, row, starts + 1), bytes));
  }

  alignas(
      64) std::array<std::uint16_t, slots> bytes_;  // Where in its window the two bytes of each pixel are.
  std::array<unsigned, slots / group> starts_;
  int last_, lead_ = 0, count_;
};

template <int Windows, class D>
HWY_NOINLINE HWY_FLATTEN void draw_shuffled(D d, const SurfaceView& target, const SpriteView& sprite,
                                            const Stretch& across, const Stretch& down,
                                            const kernels::Ink& ink) {
  const Shuffles<D, Windows> shuffles(target, sprite.pixels.width, across);
  const auto copy = [&](SurfaceView output, Stretch rows) HWY_ATTR {
    shuffles.resample(output, sprite.pixels, rows,
                      [d](Color* place, auto pixels) HWY_ATTR { hn::StoreU(pixels, d, place); });
  };
  if (!ink.covers() || sprite.alpha.pixels)
    return draw_through_tiles(target, sprite, across, down, ink, copy);
  if (!ink.keyed) return copy(target, down);
  shuffles.resample(target, sprite.pixels, down, [d, key = ink.key](Color* place, auto pixels) HWY_ATTR {
    hn::StoreU(hn::IfThenElse(hn::Eq(pixels, hn::Set(d, key)), hn::LoadU(d, place), pixels), d, place);
  });
}

#endif

void draw_stretched(const SurfaceView& target, const SpriteView& sprite, const Stretch& across,
                    const Stretch& down, const kernels::Ink& ink) {
  const bool shuffles = sprite.pixels.width >= block_lanes && across.fits(block_lanes / 2, block_lanes);
  with_vector_for(shuffles ? target.width : 1, [&]([[maybe_unused]] auto d) HWY_ATTR {
#if HWY_TARGET != HWY_SCALAR
    if constexpr (lanes_of<decltype(d)> >= block_lanes) {
      if (across.fits(block_lanes, block_lanes))
        return draw_shuffled<1>(d, target, sprite, across, down, ink);
      return draw_shuffled<2>(d, target, sprite, across, down, ink);
    }
#endif
    draw_through_tiles(target, sprite, across, down, ink, [&](SurfaceView tile, Stretch rows) HWY_ATTR {
      gather(tile, sprite.pixels, across, rows);
    });
  });
}

}  // namespace
}  // namespace rb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rb {

HWY_EXPORT(draw_stretched);

void kernels::draw_scaled(const SurfaceView& target, const SpriteView& sprite, const Stretch& across,
                          const Stretch& down, const Ink& ink) {
  HWY_DYNAMIC_DISPATCH(draw_stretched)(target, sprite, across, down, ink);
}

}  // namespace rb
#endif

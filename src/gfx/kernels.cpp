#include "gfx/kernels.hpp"

#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gfx/kernels.cpp"
#include <hwy/foreach_target.h>

#include "gfx/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::HWY_NAMESPACE {
namespace {

using kernels::Ink;
using kernels::Source;

// From this width on, the C library's copy is at least as fast as a loop of vectors.
constexpr int long_row = 1024;

/// Stores `shade(d, source, x, below)` over a row. The loops of this file work on copies of their views, so
/// that the compiler knows that no store changes them.
template <class D, class Shade>
HWY_INLINE void shade_row(D d, Color* target, int width, Source source, const Shade& shade) {
  sweep(
      d, target, width,
      [&](std::ptrdiff_t x) HWY_ATTR { return shade(d, source, x, hn::LoadU(d, target + x)); },
      [&](std::ptrdiff_t x, auto pixels) HWY_ATTR { hn::StoreU(pixels, d, target + x); });
}

HWY_INLINE Source moved(Source source, int x, int y) {
  source.pixels += y * source.pitch + x;
  if (source.alpha) source.alpha += y * source.alpha_pitch + x;
  return source;
}

template <class Shade>
HWY_NOINLINE HWY_FLATTEN void shade_rows(const SurfaceView& area, const Source& from, Shade shade) {
  const SurfaceView target = area;
  const Source source = from;
  with_vector_for(target.width, [&](auto d) HWY_ATTR {
    if (target.width == lanes_of<decltype(d)>) {
      for (int y = 0; y < target.height; ++y) {
        hn::StoreU(shade(d, moved(source, 0, y), 0, hn::LoadU(d, target.row(y))), d, target.row(y));
      }
      return;
    }
    for (int y = 0; y < target.height; ++y)
      shade_row(d, target.row(y), target.width, moved(source, 0, y), shade);
  });
}

/// The product of two weights.
template <class V>
HWY_INLINE V scaled(V weight, V factor) {
  return hn::MulHigh(hn::ShiftLeft<4>(weight), hn::ShiftLeft<4>(factor));
}

/// Blue as a weight: 0 stays 0, and 31 becomes full_weight.
template <class D, class V>
HWY_INLINE V coverage(D d, V mask) {
  return hn::ShiftRight<6>(hn::Add(hn::Mul(hn::And(mask, hn::Set(d, 31)), hn::Set(d, 529)), hn::Set(d, 48)));
}

struct Copy {
  template <class D, class V>
  V operator()(D d, const Source& source, std::ptrdiff_t x, V /*below*/) const {
    return hn::LoadU(d, source.pixels + x);
  }
};

struct Fade {
  Color opacity;
  template <class D, class V>
  V operator()(D d, const Source& source, std::ptrdiff_t x, V below) const {
    return mix_lanes(d, below, hn::LoadU(d, source.pixels + x), hn::Set(d, opacity));
  }
};

struct Tint {
  Color color;
  template <class D, class V>
  V operator()(D d, const Source& source, std::ptrdiff_t x, V below) const {
    return mix_lanes(d, below, hn::Set(d, color), coverage(d, hn::LoadU(d, source.pixels + x)));
  }
};

template <class Shade>
struct Keyed {
  Color key;
  Shade shade;
  template <class D, class V>
  V operator()(D d, const Source& source, std::ptrdiff_t x, V below) const {
    const auto clear = hn::Eq(hn::LoadU(d, source.pixels + x), hn::Set(d, key));
    return hn::IfThenElse(clear, below, shade(d, source, x, below));
  }
};

/// Any ink at all. The shaders above give the same pixels sooner.
struct AnyInk {
  Ink ink;
  template <class D, class V>
  V operator()(D d, const Source& source, std::ptrdiff_t x, V below) const {
    V pixels = hn::LoadU(d, source.pixels + x);
    V weight = hn::Set(d, ink.opacity);
    if (source.alpha) {
      const V alpha = load_bytes(d, source.alpha + x);
      weight = scaled(hn::Add(alpha, hn::ShiftRight<7>(alpha)), weight);
    }
    if (ink.key) weight = hn::IfThenZeroElse(hn::Eq(pixels, hn::Set(d, *ink.key)), weight);
    if (ink.tint) {
      weight = scaled(coverage(d, pixels), weight);
      pixels = hn::Set(d, *ink.tint);
    }
    if (ink.blend == Blend::over) return mix_lanes(d, below, pixels, weight);
    return add_light_lanes(d, below, mix_lanes(d, hn::Zero(d), pixels, weight));
  }
};

HWY_INLINE void copy_row(Color* target, const Color* source, int width) {
  if (widest_lanes == 1 || width >= long_row) {
    std::memcpy(target, source, width * sizeof(Color));
  } else {
    with_vector_for(width, [&](auto d) HWY_ATTR { shade_row(d, target, width, {source}, Copy()); });
  }
}

void draw(const SurfaceView& target, const Source& source, const Ink& ink) {
  const auto opacity = static_cast<Color>(ink.opacity);
  if (source.alpha || ink.blend == Blend::add || (ink.tint && (ink.key || opacity != full_weight))) {
    shade_rows(target, source, AnyInk{ink});
  } else if (ink.tint) {
    shade_rows(target, source, Tint{*ink.tint});
  } else if (opacity != full_weight && ink.key) {
    shade_rows(target, source, Keyed<Fade>{*ink.key, {opacity}});
  } else if (opacity != full_weight) {
    shade_rows(target, source, Fade{opacity});
  } else if (ink.key) {
    shade_rows(target, source, Keyed<Copy>{*ink.key, {}});
  } else if (widest_lanes > 1 && target.width < long_row) {
    shade_rows(target, source, Copy());
  } else {
    for (int y = 0; y < target.height; ++y) copy_row(target.row(y), moved(source, 0, y).pixels, target.width);
  }
}

HWY_FLATTEN void draw_spans(const SurfaceView& area, const Source& from, const Ink& ink, const Sprite& sprite,
                            Point corner) {
  const SurfaceView target = area;
  const Source source = from;
  const bool covers = ink.covers();
  const Sprite::Span* span = sprite.first_span(corner.y);
  for (int y = 0; y < target.height; ++y) {
    for (const Sprite::Span* row_end = sprite.first_span(corner.y + y + 1); span != row_end; ++span) {
      const int x = std::max(span->begin - corner.x, 0);
      const int width = std::min(span->end - corner.x, target.width) - x;
      if (width <= 0) continue;
      if (span->solid && covers) {
        copy_row(target.row(y) + x, source.pixels + y * source.pitch + x, width);
      } else {
        HWY_NAMESPACE::draw({target.row(y) + x, width, 1, 0}, moved(source, x, y), ink);
      }
    }
  }
}

void paint(const SurfaceView& target, Color color, int opacity, Blend blend) {
  const auto each_pixel = [&](auto shade) HWY_ATTR {
    shade_rows(target, {},
               [=](auto d, const Source&, std::ptrdiff_t, auto below) HWY_ATTR { return shade(d, below); });
  };
  if (blend == Blend::add) {
    const Color light = mix(0, color, opacity);
    each_pixel([=](auto d, auto below) HWY_ATTR { return add_light_lanes(d, below, hn::Set(d, light)); });
  } else if (opacity == full_weight) {
    each_pixel([=](auto d, auto /*below*/) HWY_ATTR { return hn::Set(d, color); });
  } else {
    each_pixel([=](auto d, auto below)
                   HWY_ATTR { return mix_lanes(d, below, hn::Set(d, color), hn::Set(d, opacity)); });
  }
}

#if HWY_TARGET != HWY_SCALAR

/// Block n of the result is the block of `row` that begins at starts[n * Windows].
template <int Windows, class D>
HWY_INLINE hn::Vec<D> load_windows(D d, const Color* row, const int* starts) {
  if constexpr (lanes_of<D> == block_lanes) {
    return hn::LoadU(d, row + *starts);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_windows<Windows>(half, row, starts + lanes_of<D> / 2 / block_lanes * Windows),
                       load_windows<Windows>(half, row, starts));
  }
}

/// Neighbouring pixels come from close together in the source, so a shuffle of a block-sized window of it
/// replaces a gather. The more the source shrinks, the more windows each block of the target needs.
template <int Windows, class D>
HWY_NOINLINE HWY_FLATTEN void shuffle_rows(D d, SurfaceView target, ConstSurfaceView source,
                                           const int* columns, Stretch rows) {
  constexpr int lanes = lanes_of<D>, group = block_lanes / Windows;
  HWY_ALIGN std::array<std::uint16_t, kernels::max_resampled_width> shuffles;
  std::array<int, kernels::max_resampled_width / group> starts;
  const int vectors = (target.width + lanes - 1) / lanes, last = target.width - lanes;
  for (int slot = 0; slot < vectors * lanes; slot += group) {
    const int* picks = columns + std::min(slot / lanes * lanes, last) + slot % lanes;
    const int start = std::min({picks[0], picks[group - 1], source.width - block_lanes});
    starts[slot / group] = start;
    for (int i = 0; i < group; ++i) shuffles[slot + i] = (picks[i] - start) * 0x0202 + 0x0100;
  }
  const auto lane_in_block = hn::And(hn::Iota(d, 0), hn::Set(d, block_lanes - 1));
  const auto picked = [&](const Color* row, std::size_t slot) HWY_ATTR {
    const auto shuffle = hn::Load(d, shuffles.data() + slot);
    auto pixels = hn::TableLookupBytes(load_windows<Windows>(d, row, &starts[slot / group]), shuffle);
    for (int window = 1; window < Windows; ++window) {
      const auto more =
          hn::TableLookupBytes(load_windows<Windows>(d, row, &starts[slot / group + window]), shuffle);
      pixels = hn::IfThenElse(hn::Lt(lane_in_block, hn::Set(d, window * group)), pixels, more);
    }
    return pixels;
  };
  for (int y = 0; y < target.height; ++y) {
    const Color* row = source.row(rows.next());
    Color* output = target.row(y);
    std::ptrdiff_t x = 0;
    for (; x < last; x += lanes) hn::StoreU(picked(row, x), d, output + x);
    hn::StoreU(picked(row, x), d, output + last);
  }
}

#endif

void resample(const SurfaceView& target, const ConstSurfaceView& source, const Stretch& across,
              const Stretch& down) {
  std::array<int, kernels::max_resampled_width> columns;
  std::generate_n(columns.begin(), target.width, [steps = across]() mutable { return steps.next(); });
  Stretch rows = down;
  with_vector_for(source.width < block_lanes ? 1 : target.width, [&]([[maybe_unused]] auto d) HWY_ATTR {
#if HWY_TARGET != HWY_SCALAR
    if constexpr (lanes_of<decltype(d)> >= block_lanes) {
      if (across.fits(block_lanes, block_lanes))
        return shuffle_rows<1>(d, target, source, columns.data(), rows);
      if (across.fits(block_lanes / 2, block_lanes))
        return shuffle_rows<2>(d, target, source, columns.data(), rows);
    }
#endif
    for (int y = 0; y < target.height; ++y) {
      const Color* row = source.row(rows.next());
      std::transform(columns.data(), columns.data() + target.width, target.row(y),
                     [=](int column) { return row[column]; });
    }
  });
}

}  // namespace
}  // namespace rb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rb {

HWY_EXPORT(draw);
HWY_EXPORT(draw_spans);
HWY_EXPORT(paint);
HWY_EXPORT(resample);

void kernels::draw(const SurfaceView& target, const Source& source, const Ink& ink) {
  HWY_DYNAMIC_DISPATCH(draw)(target, source, ink);
}

void kernels::draw_spans(const SurfaceView& target, const Source& source, const Ink& ink,
                         const Sprite& sprite, Point corner) {
  HWY_DYNAMIC_DISPATCH(draw_spans)(target, source, ink, sprite, corner);
}

void kernels::paint(const SurfaceView& target, Color color, int opacity, Blend blend) {
  HWY_DYNAMIC_DISPATCH(paint)(target, color, opacity, blend);
}

void kernels::resample(const SurfaceView& target, const ConstSurfaceView& source, const Stretch& across,
                       const Stretch& down) {
  HWY_DYNAMIC_DISPATCH(resample)(target, source, across, down);
}

}  // namespace rb
#endif

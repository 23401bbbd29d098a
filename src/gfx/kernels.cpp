#include "gfx/kernels.hpp"

#include <hwy/cache_control.h>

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
#pragma GCC unroll 2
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

/// Blue as a weight: 265 / 32 of it, so that 31 becomes full_weight.
template <class D, class V>
HWY_INLINE V coverage(D d, V mask) {
  return hn::MulHigh(hn::ShiftLeft<11>(mask), hn::Set(d, 265));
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
    if (ink.keyed) weight = hn::IfThenZeroElse(hn::Eq(pixels, hn::Set(d, ink.key)), weight);
    if (ink.tinted) {
      weight = scaled(coverage(d, pixels), weight);
      pixels = hn::Set(d, ink.tint);
    }
    if (ink.blend == Blend::over) return mix_lanes(d, below, pixels, weight);
    return add_light_lanes(d, below, mix_lanes(d, hn::Zero(d), pixels, weight));
  }
};

HWY_INLINE void copy_row(Color* target, const Color* source, int width) {
  if (widest_lanes == 1) {
    std::memcpy(target, source, width * sizeof(Color));
  } else {
    with_vector_for(width, [&](auto d) HWY_ATTR { shade_row(d, target, width, {source}, Copy()); });
  }
}

/// Rows this long wait for the cache rather than the processor, so each asks ahead for the target's next one.
constexpr int long_row = 1024;

HWY_NOINLINE HWY_FLATTEN void copy_long_rows(SurfaceView target, Source source) {
  const Pixels<widest_lanes> d;
  for (int y = 0; y < target.height; ++y) {
    Color* output = target.row(y);
    const Color *input = source.pixels + y * source.pitch,
                *next = target.row(std::min(y + 1, target.height - 1));
    sweep(
        d, output, target.width, [&](std::ptrdiff_t x) HWY_ATTR { return hn::LoadU(d, input + x); },
        [&](std::ptrdiff_t x, auto pixels) HWY_ATTR {
          hwy::Prefetch(next + x);
          hn::StoreU(pixels, d, output + x);
        });
  }
}

HWY_NOINLINE void draw(const SurfaceView& target, const Source& source, const Ink& ink) {
  const auto opacity = static_cast<Color>(ink.opacity);
  if (source.alpha || ink.blend == Blend::add || (ink.tinted && (ink.keyed || opacity != full_weight))) {
    shade_rows(target, source, AnyInk{ink});
  } else if (ink.tinted) {
    shade_rows(target, source, Tint{ink.tint});
  } else if (opacity != full_weight && ink.keyed) {
    shade_rows(target, source, Keyed<Fade>{ink.key, {opacity}});
  } else if (opacity != full_weight) {
    shade_rows(target, source, Fade{opacity});
  } else if (ink.keyed) {
    shade_rows(target, source, Keyed<Copy>{ink.key, {}});
  } else if (widest_lanes > 1 && target.width >= long_row) {
    copy_long_rows(target, source);
  } else if (widest_lanes > 1) {
    shade_rows(target, source, Copy());
  } else {
    for (int y = 0; y < target.height; ++y) copy_row(target.row(y), moved(source, 0, y).pixels, target.width);
  }
}

HWY_FLATTEN void draw_spans(const SurfaceView& area, const Source& from, const Ink& ink, const Sprite& sprite,
                            Point corner) {
  const SurfaceView target = area;
  const Source source = from;
  const auto for_each_span = [&](auto visit) HWY_ATTR {
    for (const Sprite::Span& span : sprite.spans(corner.y, target.height)) {
      const int x = std::max(span.begin - corner.x, 0),
                width = std::min(span.end - corner.x, target.width) - x;
      if (width > 0) visit(x, span.y - corner.y, width, span.solid);
    }
  };
  // The copies have a loop of their own, which makes no calls and so keeps everything in registers.
  const bool covers = ink.covers();
  bool done = covers;
  if (covers) {
    for_each_span([&](int x, int y, int width, bool solid) HWY_ATTR {
      if (solid) copy_row(&target.at(x, y), source.pixels + y * source.pitch + x, width);
      done &= solid;
    });
  }
  if (done) return;
  for_each_span([&](int x, int y, int width, bool solid) HWY_ATTR {
    if (!solid || !covers) HWY_NAMESPACE::draw({&target.at(x, y), width, 1, 0}, moved(source, x, y), ink);
  });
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

}  // namespace
}  // namespace rb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rb {

HWY_EXPORT(draw);
HWY_EXPORT(draw_spans);
HWY_EXPORT(paint);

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

}  // namespace rb
#endif

// A lane is two neighbouring pixels. The even and the odd one are looked up apart and then joined by a shift,
// so that nothing crosses lanes.
#include <algorithm>
#include <cstring>

#include "gfx/bayer.hpp"
#include "render/ray_view.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/ray_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rb::ray::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Words = hn::CappedTag<std::uint32_t, widest_vector / 2>;
using Ints = hn::RebindToSigned<Words>;
using Floats = hn::Rebind<float, Words>;
using Vector = hn::Vec<Words>;
constexpr Words words;
constexpr Ints ints;
constexpr int lanes = hn::MaxLanes(words);
constexpr int span = 2 * lanes;

HWY_INLINE Vector twice(std::uint32_t half) { return hn::Set(words, half << 16 | half); }

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE Vector scale_halves(Vector a, Vector b) {
  return hn::Set(words,
                 (a.raw & 0xFFFF) * (b.raw & 0xFFFF) >> 16 | ((a.raw >> 16) * (b.raw >> 16) & 0xFFFF0000));
}
HWY_INLINE Vector load_halves(const std::uint16_t* from) {
  return hn::Set(words, from[0] | std::uint32_t{from[1]} << 16);
}
HWY_INLINE void store_halves(Vector pair, std::uint16_t* to) { std::memcpy(to, &pair.raw, sizeof pair.raw); }
#else
constexpr hn::Repartition<std::uint16_t, Words> halves;
HWY_INLINE Vector scale_halves(Vector a, Vector b) {
  return hn::BitCast(words, hn::MulHigh(hn::BitCast(halves, a), hn::BitCast(halves, b)));
}
HWY_INLINE Vector load_halves(const std::uint16_t* from) {
  return hn::BitCast(words, hn::LoadU(halves, from));
}
HWY_INLINE void store_halves(Vector pair, std::uint16_t* to) {
  hn::StoreU(hn::BitCast(halves, pair), halves, to);
}
#endif

HWY_INLINE Vector low_halves(Vector even, Vector odd) {
  return hn::Or(hn::And(even, hn::Set(words, 0xFFFF)), hn::ShiftLeft<16>(odd));
}

HWY_INLINE Vector high_halves(Vector even, Vector odd) {
  return hn::Or(hn::ShiftRight<16>(even), hn::And(odd, hn::Set(words, 0xFFFF0000)));
}

HWY_INLINE Vector select_bits(Vector mask, Vector yes, Vector no) {
  return hn::Or(hn::And(mask, yes), hn::AndNot(mask, no));
}

HWY_INLINE Vector look_up(const std::uint32_t* table, Vector index) {
  return hn::GatherIndex(words, table, hn::BitCast(ints, index));
}

// Red and green are worked on where they lie, and blue where red does. The bits below hold the fraction.
struct Channels {
  Vector red, green, blue;
};

HWY_INLINE Channels split(Vector colors) {
  return {hn::And(colors, twice(0xF800)), hn::And(colors, twice(0x07E0)),
          hn::And(hn::ShiftLeft<11>(colors), twice(0xF800))};
}

// A texel becomes texel * gain + haze. The two weights add up to at most one, so no channel overflows.
struct Shade {
  Channels gain, haze;
};

HWY_INLINE Shade shade_for(Vector light, Vector clarity, const Channels& fog) {
  const Vector murk = hn::Not(clarity);
  return {{scale_halves(hn::Or(light, twice(0x07FF)), clarity),
           scale_halves(hn::Or(hn::ShiftLeft<5>(light), twice(0x03FF)), clarity),
           scale_halves(hn::Or(hn::ShiftLeft<11>(light), twice(0x07FF)), clarity)},
          {scale_halves(fog.red, murk), scale_halves(fog.green, murk), scale_halves(fog.blue, murk)}};
}

HWY_INLINE void store_shade(const Shade& shade, std::uint32_t* to) {
  for (const Vector part : {shade.gain.red, shade.gain.green, shade.gain.blue, shade.haze.red,
                            shade.haze.green, shade.haze.blue}) {
    hn::StoreU(part, words, to);
    to += lanes;
  }
}

HWY_INLINE Shade load_shade(const std::uint32_t* from) {
  const auto part = [from](int index) HWY_ATTR { return hn::LoadU(words, from + index * lanes); };
  return {{part(0), part(1), part(2)}, {part(3), part(4), part(5)}};
}

// A row's Bayer thresholds in 32nds, from a column that is a multiple of four. One lane holds half the
// pattern.
class Dither {
 public:
  HWY_INLINE explicit Dither(int y) {
    const auto pair = [y](int x) {
      return static_cast<std::uint32_t>(2 * bayer(x, y) + 1) | (2 * bayer(x + 1, y) + 1) << 16;
    };
    const Vector odd_lanes = hn::VecFromMask(words, hn::TestBit(hn::Iota(words, 0), hn::Set(words, 1)));
    first_ = select_bits(odd_lanes, hn::Set(words, pair(2)), hn::Set(words, pair(0)));
    second_ = hn::Set(words, pair(2));
  }
  HWY_INLINE Vector at(int x) const { return lanes == 1 && x % bayer_size != 0 ? second_ : first_; }

 private:
  Vector first_, second_;
};

HWY_INLINE Vector shaded(Vector texels, const Shade& shade, Vector dither) {
  const Channels texel = split(texels);
  const Vector wide_dither = hn::ShiftLeft<6>(dither);
  const Vector red = hn::Add(hn::Add(scale_halves(texel.red, shade.gain.red), shade.haze.red), wide_dither);
  const Vector green =
      hn::Add(hn::Add(scale_halves(texel.green, shade.gain.green), shade.haze.green), dither);
  const Vector blue =
      hn::Add(hn::Add(scale_halves(texel.blue, shade.gain.blue), shade.haze.blue), wide_dither);
  return hn::Or(hn::Or(hn::And(red, twice(0xF800)), hn::And(green, twice(0x07E0))),
                hn::And(hn::ShiftRight<11>(blue), twice(0x001F)));
}

// These two stay inside a row that has only `room` more pixels.
HWY_INLINE void store_pixels(Vector pixels, Color* to, int room) {
  if (HWY_LIKELY(room >= span)) return store_halves(pixels, to);
  Color whole[span];
  store_halves(pixels, whole);
  std::copy_n(whole, room, to);
}

HWY_INLINE Vector load_pixels(const Color* from, int room) {
  if (HWY_LIKELY(room >= span)) return load_halves(from);
  Color whole[span] = {};
  std::copy_n(from, room, whole);
  return load_halves(whole);
}

// Where the even and odd pixels' texels are, and how they are lit.
struct Samples {
  Vector even, odd, light, clarity;
};

class FloorWalker {
 public:
  HWY_INLINE FloorWalker(const Room& room, const Ring& ring) : cells_(room.cells), ring_(ring) {
    const Vector columns = hn::ShiftLeft<1>(hn::Iota(words, 0));
    across_x_ = hn::Mul(columns, hn::Set(words, ring.step_x));
    across_y_ = hn::Mul(columns, hn::Set(words, ring.step_y));
    const auto is_short = [](std::uint32_t step) { return step + (1 << 18) < 1 << 19; };
    short_steps_ = is_short(ring.step_x) && is_short(ring.step_y);
    coarse_ = (ray_texture_side - 1) >> ring.level << ring.level;
  }

  struct Places {
    Vector even_x, even_y, odd_x, odd_y;
  };

  HWY_INLINE Places places(int column) const {
    const Vector x = hn::Add(hn::Set(words, ring_.x + column * ring_.step_x), across_x_);
    const Vector y = hn::Add(hn::Set(words, ring_.y + column * ring_.step_y), across_y_);
    return {x, y, hn::Add(x, hn::Set(words, ring_.step_x)), hn::Add(y, hn::Set(words, ring_.step_y))};
  }

  HWY_INLINE int cell_index(int column) const {
    return static_cast<int>(((ring_.y + column * ring_.step_y) >> 24) * ray_grid_side +
                            ((ring_.x + column * ring_.step_x) >> 24));
  }

  // Long steps could go round the grid and end in the same cell.
  HWY_INLINE bool is_one_cell(int column) const {
    return short_steps_ && cell_index(column) == cell_index(column + span - 1);
  }

  HWY_INLINE Samples at(int column) const {
    const Places seen = places(column);
    const std::uint32_t level = ring_.level * flat_texels;
    const Vector even_cells = cell_at(seen.even_x, seen.even_y);
    const Vector odd_cells = cell_at(seen.odd_x, seen.odd_y);
    return {hn::Add(texel_at(seen.even_x, seen.even_y), start_of(even_cells, level)),
            hn::Add(texel_at(seen.odd_x, seen.odd_y), start_of(odd_cells, level)),
            high_halves(even_cells, odd_cells), twice(ring_.clarity)};
  }

  HWY_INLINE Vector texel_at(Vector x, Vector y) const {
    return hn::Or(hn::And(hn::ShiftRight<18>(x), hn::Set(words, coarse_)),
                  hn::And(hn::ShiftRight<12>(y), hn::Set(words, coarse_ * ray_texture_side)));
  }

 private:
  HWY_INLINE Vector cell_at(Vector x, Vector y) const {
    return look_up(cells_, hn::Or(hn::ShiftRight<24>(x), hn::ShiftLeft<8>(hn::ShiftRight<24>(y))));
  }
  HWY_INLINE static Vector start_of(Vector cells, std::uint32_t level) {
    return hn::Add(hn::ShiftRight<4>(hn::ShiftLeft<16>(cells)), hn::Set(words, level));
  }

  const FloorCell* cells_;
  Ring ring_;
  Vector across_x_, across_y_;
  bool short_steps_;
  std::uint32_t coarse_;
};

// Plain pointers, which the compiler need not load again after each store.
struct WallWalker {
  const std::uint32_t *first_texel, *half_step;
  const std::int32_t* rings;

  explicit WallWalker(const WallColumns& columns)
      : first_texel(columns.first_texel.data()),
        half_step(columns.half_step.data()),
        rings(columns.rings.data()) {}

  HWY_INLINE Vector covers(int pair, int ring) const {
    return hn::BitCast(words,
                       hn::VecFromMask(ints, hn::Gt(hn::LoadU(ints, rings + pair), hn::Set(ints, ring))));
  }
  HWY_INLINE Vector texel(int pair, int ring) const {
    const Vector offset = hn::Mul(hn::LoadU(words, half_step + pair), hn::Set(words, 2 * ring + 1));
    return hn::Add(hn::LoadU(words, first_texel + pair), hn::ShiftRight<16>(offset));
  }
};

// Most vectors show only wall, or only one cell's floor. Those have loops of their own, which work out no
// shade.
class RingPainter {
 public:
  HWY_INLINE RingPainter(SurfaceView frame, const Room& room, int ring)
      : upper_dither_((frame.height - 1) / 2 - ring),
        lower_dither_(frame.height / 2 + ring),
        floor_(room, room.rings[ring]),
        even_(room.walls->even),
        odd_(room.walls->odd),
        room_(room),
        texels_(room.texels),
        spans_(room.spans),
        upper_(frame.row((frame.height - 1) / 2 - ring)),
        lower_(frame.row(frame.height / 2 + ring)),
        width_(frame.width),
        ring_(ring) {}

  HWY_INLINE void paint() const {
    for (int x = 0; x < width_;) {
      if (spans_[x / span].least_rings > ring_) {
        x = paint_walls(x);
      } else if (spans_[x / span].most_rings <= ring_ && floor_.is_one_cell(x)) {
        x = paint_cell(x);
      } else {
        paint_mixture(x);
        x += span;
      }
    }
  }

 private:
  HWY_INLINE void put(int x, const std::uint32_t* texels, Vector even, Vector odd, const Shade& shade) const {
    const Vector even_pairs = look_up(texels, even);
    const Vector odd_pairs = look_up(texels, odd);
    store_pixels(shaded(low_halves(even_pairs, odd_pairs), shade, upper_dither_.at(x)), upper_ + x,
                 width_ - x);
    store_pixels(shaded(high_halves(even_pairs, odd_pairs), shade, lower_dither_.at(x)), lower_ + x,
                 width_ - x);
  }

  HWY_INLINE int paint_walls(int x) const {
    const std::uint32_t* const shades = room_.shades;
    do {
      put(x, texels_, even_.texel(x / 2, ring_), odd_.texel(x / 2, ring_),
          load_shade(shades + shade_words * x));
      x += span;
    } while (x < width_ && spans_[x / span].least_rings > ring_);
    return x;
  }

  HWY_INLINE int paint_cell(int x) const {
    const int index = floor_.cell_index(x);
    const FloorCell cell = room_.cells[index];
    const Ring& ring = room_.rings[ring_];
    const std::uint32_t* const texels = texels_ + ((cell & 0xFFFF) + ring.level) * flat_texels;
    const Shade shade = shade_for(twice(cell >> 16), twice(ring.clarity), split(twice(room_.fog)));
    do {
      const FloorWalker::Places places = floor_.places(x);
      put(x, texels, floor_.texel_at(places.even_x, places.even_y),
          floor_.texel_at(places.odd_x, places.odd_y), shade);
      x += span;
    } while (x < width_ && spans_[x / span].most_rings <= ring_ && floor_.cell_index(x + span - 1) == index);
    return x;
  }

  HWY_INLINE void paint_mixture(int x) const {
    Samples seen = floor_.at(x);
    if (spans_[x / span].most_rings > ring_) {
      const Vector even_wall = even_.covers(x / 2, ring_);
      const Vector odd_wall = odd_.covers(x / 2, ring_);
      const Vector is_wall = low_halves(even_wall, odd_wall);
      seen = {select_bits(even_wall, even_.texel(x / 2, ring_), seen.even),
              select_bits(odd_wall, odd_.texel(x / 2, ring_), seen.odd),
              select_bits(is_wall, load_halves(&room_.walls->light[x]), seen.light),
              select_bits(is_wall, load_halves(&room_.walls->clarity[x]), seen.clarity)};
    }
    put(x, texels_, seen.even, seen.odd, shade_for(seen.light, seen.clarity, split(twice(room_.fog))));
  }

  Dither upper_dither_, lower_dither_;
  FloorWalker floor_;
  WallWalker even_, odd_;
  const Room& room_;
  const std::uint32_t* texels_;
  const SpanRings* spans_;
  Color *upper_, *lower_;
  int width_, ring_;
};

void room_kernel(SurfaceView frame, const Room& room) {
  const Walls& walls = *room.walls;
  for (int x = 0; x < frame.width; x += span) {
    const auto even = hn::LoadU(ints, &walls.even.rings[x / 2]),
               odd = hn::LoadU(ints, &walls.odd.rings[x / 2]);
    room.spans[x / span] = {hn::GetLane(hn::MinOfLanes(ints, hn::Min(even, odd))),
                            hn::GetLane(hn::MaxOfLanes(ints, hn::Max(even, odd)))};
    store_shade(
        shade_for(load_halves(&walls.light[x]), load_halves(&walls.clarity[x]), split(twice(room.fog))),
        room.shades + shade_words * x);
  }
  for (int ring = 0; ring < std::ssize(room.rings); ++ring) RingPainter(frame, room, ring).paint();
}

// Leaves the colours and then the masks of each vector of pixels in `scratch`.
void fetch_row(const Billboard& sprite, const Walls& walls, int texel_row, int left, std::uint32_t* scratch) {
  const std::uint32_t* const texels = sprite.texels + texel_row * sprite.size.width;
  const auto fetch = [&](const WallColumns& columns, int x) HWY_ATTR {
    const auto column = hn::Add(hn::ShiftLeft<1>(hn::Iota(ints, 0)), hn::Set(ints, x - sprite.area.x));
    const auto inside =
        hn::And(hn::Gt(column, hn::Set(ints, -1)), hn::Lt(column, hn::Set(ints, sprite.area.width)));
    const auto in_front =
        hn::Gt(hn::LoadU(Floats(), columns.depth.data() + x / 2), hn::Set(Floats(), sprite.depth));
    const Vector shown =
        hn::BitCast(words, hn::VecFromMask(ints, hn::And(inside, hn::RebindMask(ints, in_front))));
    const Vector u =
        hn::Add(hn::Mul(hn::BitCast(words, column), hn::Set(words, sprite.step_u)), hn::Set(words, sprite.u));
    return hn::And(shown,
                   look_up(texels, hn::Min(hn::ShiftRight<16>(u), hn::Set(words, sprite.size.width - 1))));
  };
  for (int x = left; x < sprite.area.x + sprite.area.width; x += span) {
    const Vector even = fetch(walls.even, x);
    const Vector odd = fetch(walls.odd, x + 1);
    hn::StoreU(low_halves(even, odd), words, scratch + x);
    hn::StoreU(high_halves(even, odd), words, scratch + x + lanes);
  }
}

void billboard_kernel(SurfaceView frame, const Billboard& sprite, const Walls& walls,
                      std::uint32_t* scratch) {
  const Shade shade = shade_for(twice(sprite.light), twice(sprite.clarity), split(twice(sprite.fog)));
  const Rect area = sprite.area;
  const int left = area.x / span * span;
  int fetched = -1;
  for (int y = area.y; y < area.y + area.height; ++y) {
    const int texel_row = std::min(
        static_cast<int>(sprite.v + static_cast<float>(y - area.y) * sprite.step_v), sprite.size.height - 1);
    if (texel_row != fetched) fetch_row(sprite, walls, texel_row, left, scratch);
    fetched = texel_row;
    const Dither dither(y);
    for (int x = left; x < area.x + area.width; x += span) {
      const Vector solid = hn::LoadU(words, scratch + x + lanes);
      if (hn::AllTrue(words, hn::Eq(solid, hn::Zero(words)))) continue;
      Color* const pixels = frame.row(y) + x;
      const Vector lit = shaded(hn::LoadU(words, scratch + x), shade, dither.at(x));
      store_pixels(select_bits(solid, lit, load_pixels(pixels, frame.width - x)), pixels, frame.width - x);
    }
  }
}

}  // namespace
}  // namespace rb::ray::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rb::ray {

HWY_EXPORT(room_kernel);
HWY_EXPORT(billboard_kernel);

void paint_room(SurfaceView frame, const Room& room) { HWY_DYNAMIC_DISPATCH(room_kernel)(frame, room); }

void paint_billboard(SurfaceView frame, const Billboard& sprite, const Walls& walls, std::uint32_t* scratch) {
  HWY_DYNAMIC_DISPATCH(billboard_kernel)(frame, sprite, walls, scratch);
}

}  // namespace rb::ray
#endif

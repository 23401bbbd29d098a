// Turns fragments into colours. Highway includes this once for each vector target.
#if defined(RASTERBEAT_SHADE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERBEAT_SHADE_INL
#undef RASTERBEAT_SHADE_INL
#else
#define RASTERBEAT_SHADE_INL
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "render/tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::raster::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A block is a whole number of vectors, and no lane looks at another, so every target gives the same pixels.
using Floats = hn::CappedTag<float, block_pixels>;
using Ints = hn::RebindToSigned<Floats>;
using Shorts = hn::CappedTag<std::int16_t, block_pixels>;
using Colors = hn::RebindToUnsigned<Shorts>;

template <class Tag>
HWY_INLINE unsigned bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return static_cast<unsigned>(bits);
}

/// What one stage of shading hands to the next.
struct Samples {
  Block<std::int32_t> texel_indices;
  Block<Color> texels;
  Block<std::int16_t> haze;
  const Color* level;
};

// The mipmap whose texels are nearest in area to the fragment's first pixel.
HWY_INLINE int level_of(const Fragment& fragment, const Block<float>& nearness) {
  constexpr int one = 1 << logarithm_bits;
  constexpr int float_bias = 127 * one;
  const float first = nearness.pixels[std::countr_zero(unsigned{fragment.pixels})];
  const int texels_per_pixel = fragment.face->density - 3 * rough_logarithm(first) + 2 * float_bias;
  const int level = (texels_per_pixel + one) >> (logarithm_bits + 1);
  return std::min(std::max(level, 0), fragment.face->paint.texture->level_count() - 1);
}

HWY_INLINE void store_haze(const Haze& haze, hn::Vec<Floats> depth, std::int16_t* weights) {
  const Floats floats;
  const Ints ints;
  const auto none = hn::Set(floats, rounder);
  const auto weight =
      hn::Max(depth * hn::Set(floats, haze.per_depth) + hn::Set(floats, haze.at_eye + rounder), none);
  // Narrowing saturates, which is the end of the fog.
  const hn::Rebind<std::int16_t, Ints> narrow;
  hn::Store(hn::DemoteTo(narrow, hn::BitCast(ints, weight) - hn::BitCast(ints, none)), narrow, weights);
}

/// Finds each pixel's weight of fog, and where its texel is.
HWY_INLINE void locate(const Fragment& fragment, Point origin, const Block<float>& nearness, Haze haze,
                       Samples& samples) {
  const Floats floats;
  const Ints ints;
  const int lanes = static_cast<int>(hn::Lanes(floats));
  const Face& face = *fragment.face;
  const auto depth_at = [&](int pixel)
                            HWY_ATTR { return hn::Set(floats, 1) / hn::Load(floats, nearness + pixel); };
  if (face.paint.texture == nullptr) {
    HWY_UNROLL(4)
    for (int i = 0; i < block_pixels; i += lanes) store_haze(haze, depth_at(i), samples.haze + i);
    return;
  }

  const int level = level_of(fragment, nearness);
  const ConstSurfaceView image = face.paint.texture->level(level);
  samples.level = image.pixels;
  const auto column_mask = hn::Set(ints, (image.width - 1) << level);
  const auto row_mask = hn::Set(ints, (image.height - 1) << level);
  const int row_shift = std::countr_zero(static_cast<unsigned>(image.width));
  const auto left = hn::Set(
      floats, static_cast<float>(origin.x + fragment.block % blocks_across * block_side) - face.anchor_x);
  const auto top = hn::Set(
      floats, static_cast<float>(origin.y + fragment.block / blocks_across * block_side) - face.anchor_y);
  const Plane u = face.u, v = face.v;
  HWY_UNROLL(4)
  for (int i = 0; i < block_pixels; i += lanes) {
    const auto x = left + hn::LoadU(floats, column_of<float> + i % block_side);
    const auto y = top + hn::Load(floats, row_of<float> + i);
    const auto depth = depth_at(i);
    const auto texel = [&](const Plane& plane) HWY_ATTR {
      const auto over_depth = hn::Set(floats, plane.at_anchor) + x * hn::Set(floats, plane.per_x) +
                              y * hn::Set(floats, plane.per_y);
      return hn::BitCast(ints, over_depth * depth + hn::Set(floats, rounder));
    };
    const auto index =
        hn::Or(hn::ShiftLeftSame(hn::And(texel(v), row_mask), row_shift), hn::And(texel(u), column_mask));
    hn::Store(hn::ShiftRightSame(index, level), ints, samples.texel_indices + i);
    store_haze(haze, depth, samples.haze + i);
  }
}

/// Plain loads, because gathers are no faster, and on some processors several times slower.
HWY_INLINE void fetch(const Paint& paint, Samples& samples) {
  if (paint.texture == nullptr) {
    const Colors colors;
    for (int i = 0; i < block_pixels; i += static_cast<int>(hn::Lanes(colors))) {
      hn::Store(hn::Set(colors, paint.flat), colors, samples.texels + i);
    }
    return;
  }
  const Color* level = samples.level;
  HWY_UNROLL(16)
  for (int i = 0; i < block_pixels; ++i) samples.texels.pixels[i] = level[samples.texel_indices.pixels[i]];
}

/// The pixels whose texel is a hole.
HWY_INLINE unsigned holes(const Paint& paint, const Samples& samples) {
  if (paint.texture == nullptr || !paint.texture->key()) return 0;
  const Colors colors;
  const auto key = hn::Set(colors, *paint.texture->key());
  unsigned bits = 0;
  for (int i = 0; i < block_pixels; i += static_cast<int>(hn::Lanes(colors))) {
    bits |= bits_of(colors, hn::Load(colors, samples.texels + i) == key) << i;
  }
  return bits;
}

/// One of red, green and blue. It is worked on in 12 bits, and dithered back into its own.
template <int Index, int LowestBit, int Bits>
struct Channel {
  static constexpr int working_bits = 12;
  static constexpr int fraction_bits = working_bits - Bits;
  static constexpr int full = ((1 << Bits) - 1) << fraction_bits;
  static_assert(unit_gain == 1 << working_bits);

  static HWY_INLINE hn::Vec<Shorts> scaled(hn::Vec<Colors> color, std::uint16_t gain) {
    const Colors colors;
    const auto at_top =
        hn::And(hn::ShiftLeft<16 - LowestBit - Bits>(color), hn::Set(colors, full << (16 - working_bits)));
    return hn::BitCast(Shorts(), hn::MulHigh(at_top, hn::Set(colors, gain)));
  }

  static HWY_INLINE hn::Vec<Shorts> mixed(hn::Vec<Shorts> from, hn::Vec<Shorts> to, hn::Vec<Shorts> weight) {
    return from + hn::MulFixedPoint15(to - from, weight);
  }

  template <Material::Blend Blend>
  static HWY_INLINE hn::Vec<Shorts> shaded(const Paint& paint, const Samples& samples, hn::Vec<Colors> fog,
                                           hn::Vec<Colors> behind, int pixel) {
    const Shorts shorts;
    const auto brightest = hn::Set(shorts, full);
    const auto opacity = hn::Set(shorts, paint.opacity);
    auto value = hn::Min(scaled(hn::Load(Colors(), samples.texels + pixel), paint.gain[Index]), brightest);
    value = mixed(value, scaled(fog, unit_gain), hn::Load(shorts, samples.haze + pixel));
    if constexpr (Blend == Material::Blend::translucent) {
      value = mixed(scaled(behind, unit_gain), value, opacity);
    } else if constexpr (Blend == Material::Blend::additive) {
      value = hn::Min(scaled(behind, unit_gain) + hn::MulFixedPoint15(value, opacity), brightest);
    }
    value += hn::ShiftLeft<fraction_bits - dither_bits>(hn::Load(shorts, dither + pixel));
    return hn::ShiftLeft<LowestBit>(hn::ShiftRight<fraction_bits>(value));
  }
};

/// Lights, fogs and blends the samples into those pixels of `block` that the fragment shows.
template <Material::Blend Blend>
HWY_INLINE void combine(const Fragment& fragment, const Samples& samples, Color fog_color,
                        Block<Color>& block) {
  const Colors colors;
  const Paint& paint = fragment.face->paint;
  const auto fog = hn::Set(colors, Blend == Material::Blend::additive ? 0 : fog_color);
  const auto pixels = hn::Set(colors, fragment.pixels);
  for (int i = 0; i < block_pixels; i += static_cast<int>(hn::Lanes(colors))) {
    const auto behind = hn::Load(colors, block + i);
    const auto red = Channel<0, 11, 5>::shaded<Blend>(paint, samples, fog, behind, i);
    const auto green = Channel<1, 5, 6>::shaded<Blend>(paint, samples, fog, behind, i);
    const auto blue = Channel<2, 0, 5>::shaded<Blend>(paint, samples, fog, behind, i);
    const auto shows = hn::TestBit(pixels, hn::Load(colors, bit_of + i));
    hn::Store(hn::IfThenElse(shows, hn::BitCast(colors, hn::Or3(red, green, blue)), behind), colors,
              block + i);
  }
}

HWY_INLINE void copy_nearness(const Block<float>& from, unsigned pixels, Block<float>& to) {
  const Floats floats;
  const Ints ints;
  for (int i = 0; i < block_pixels; i += static_cast<int>(hn::Lanes(floats))) {
    const auto bit = hn::PromoteTo(ints, hn::Load(hn::Rebind<std::uint16_t, Ints>(), bit_of + i));
    const auto shows = hn::RebindMask(floats, hn::TestBit(hn::Set(ints, static_cast<int>(pixels)), bit));
    hn::Store(hn::IfThenElse(shows, hn::Load(floats, from + i), hn::Load(floats, to + i)), floats, to + i);
  }
}

/// Shades up to `batch_size` of the tile's fragments, from `first` on.
template <Pass P>
HWY_NOINLINE void shade(Tile& tile, int first, int count, const Haze& haze) {
  std::array<Samples, batch_size> batch;
  const Fragment* fragments = &tile.fragments[first];
  const std::array hazes{Haze{}, haze};
  for (int i = 0; i < count; ++i) {
    const Fragment& fragment = fragments[i];
    const Block<float>& nearness =
        P == Pass::solid ? tile.nearness[fragment.block] : tile.own_nearness[first + i];
    locate(fragment, tile.origin, nearness, hazes[fragment.face->paint.fog ? 1 : 0], batch[i]);
  }
  for (int i = 0; i < count; ++i) fetch(fragments[i].face->paint, batch[i]);
  const Color fog = haze.color;
  for (int i = 0; i < count; ++i) {
    Fragment fragment = fragments[i];
    const Paint& paint = fragment.face->paint;
    Block<Color>& block = tile.colors[fragment.block];
    if (P != Pass::solid) fragment.pixels &= ~holes(paint, batch[i]);
    if (P == Pass::keyed)
      copy_nearness(tile.own_nearness[first + i], fragment.pixels, tile.nearness[fragment.block]);
    if (P != Pass::blended) {
      combine<Material::Blend::opaque>(fragment, batch[i], fog, block);
    } else if (paint.blend == Material::Blend::additive) {
      combine<Material::Blend::additive>(fragment, batch[i], fog, block);
    } else {
      combine<Material::Blend::translucent>(fragment, batch[i], fog, block);
    }
  }
}

}  // namespace rb::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

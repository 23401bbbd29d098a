// Turns fragments into colours. Highway includes this once for each vector target.
#if defined(RASTERBEAT_SHADE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERBEAT_SHADE_INL
#undef RASTERBEAT_SHADE_INL
#else
#define RASTERBEAT_SHADE_INL
#endif

#include <algorithm>
#include <cstring>

#include "render/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::raster::HWY_NAMESPACE {

/// What one stage of shading hands to the next.
struct Samples {
  Block<std::uint32_t> texel_indices;
  Block<Color> texels;
  Block<std::int16_t> clarity;  ///< What the fog lets through, out of `unit_weight`.
};

HWY_INLINE const Texture::Mipmap& mipmap_of(const Fragment& fragment, const Block<float>& nearness) {
  const Face& face = *fragment.face;
  if (face.mipmap != nullptr) return *face.mipmap;
  const Texture& texture = *face.paint.texture;
  const int first_shown = std::bit_cast<int>(nearness.pixels[std::countr_zero(fragment.pixels)]);
  const int level = (face.density - 3 * (first_shown >> logarithm_shift)) >> (logarithm_bits + 1);
  return texture.mipmap(std::min(std::max(level, 0), texture.level_count() - 1));
}

/// Returns the depths from pixel `i` on, and stores their clarity.
HWY_INLINE hn::Vec<Floats> measure(Haze haze, const Block<float>& nearness, int i, Samples& samples) {
  const Floats floats;
  const Ints ints;
  const auto depth = hn::Set(floats, 1) / hn::Load(floats, nearness + i);
  const auto thickest = hn::Set(floats, rounder + unit_weight);
  const auto weight = depth * hn::Set(floats, haze.per_depth) + hn::Set(floats, haze.at_eye);
  const auto clarity =
      hn::BitCast(ints, thickest) - hn::BitCast(ints, hn::Max(weight, hn::Set(floats, rounder)));
  const hn::Rebind<std::int16_t, Ints> narrow;
  hn::Store(hn::DemoteTo(narrow, clarity), narrow, samples.clarity + i);
  return depth;
}

/// Finds each pixel's clarity, and where its texel is. Returns the texels that this refers to.
HWY_INLINE const Color* locate(const Fragment& fragment, const Tile& tile, const Block<float>& nearness,
                               Samples& samples) {
  const Floats floats;
  const Words words;
  const Face& face = *fragment.face;
  const Texture::Mipmap& mipmap = mipmap_of(fragment, nearness);
  const auto column_mask = hn::Set(words, mipmap.column_mask);
  const auto row_mask = hn::Set(words, mipmap.row_mask);
  const auto row_shift = hn::Set(words, mipmap.row_shift);
  const auto level = hn::Set(words, mipmap.level);
  const Block<float>& columns = tile.pixel_x[fragment.block % blocks_across];
  const Block<float>& rows = tile.pixel_y[fragment.block / blocks_across];
  const Plane u = face.u, v = face.v;
  const Haze haze = face.paint.haze;
  HWY_UNROLL(4)
  for (int i = 0; i < block_pixels; i += static_cast<int>(hn::Lanes(floats))) {
    const auto x = hn::Load(floats, columns + i % block_side);
    const auto y = hn::Load(floats, rows + i);
    const auto depth = measure(haze, nearness, i, samples);
    const auto texel = [&](const Plane& plane) HWY_ATTR {
      const auto over_depth = hn::Set(floats, plane.at_origin) + x * hn::Set(floats, plane.per_x) +
                              y * hn::Set(floats, plane.per_y);
      return hn::BitCast(words, over_depth * depth + hn::Set(floats, rounder));
    };
    const auto index = hn::OrAnd(hn::And(texel(v), row_mask) << row_shift, texel(u), column_mask);
    hn::Store(index >> level, words, samples.texel_indices + i);
  }
  return mipmap.texels.data();
}

/// The same for a face without a texture, whose texels are known at once.
HWY_INLINE void fill(const Paint& paint, const Block<float>& nearness, Samples& samples) {
  const Haze haze = paint.haze;
  HWY_UNROLL(4)
  for (int i = 0; i < block_pixels; i += static_cast<int>(hn::Lanes(Floats())))
    measure(haze, nearness, i, samples);
  const Colors colors;
  for (int i = 0; i < block_pixels; i += static_cast<int>(hn::Lanes(colors))) {
    hn::Store(hn::Set(colors, paint.flat), colors, samples.texels + i);
  }
}

/// Plain loads, because gathers are no faster, and on some processors several times slower.
HWY_INLINE void fetch(const Color* level, Samples& samples) {
  HWY_UNROLL(8)
  for (int i = 0; i < block_pixels; i += 2) {
    // Loads are what is scarce here, so one brings two indices.
    std::uint64_t pair = 0;
    std::memcpy(&pair, samples.texel_indices + i, sizeof pair);
    samples.texels.pixels[i] = level[static_cast<std::uint32_t>(pair)];
    samples.texels.pixels[i + 1] = level[pair >> 32];
  }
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
    auto at_top = hn::ShiftLeft<16 - LowestBit - Bits>(color);
    if constexpr (LowestBit > 0) at_top = hn::And(at_top, hn::Set(colors, full << (16 - working_bits)));
    return hn::BitCast(Shorts(), hn::MulHigh(at_top, hn::Set(colors, gain)));
  }

  static HWY_INLINE hn::Vec<Shorts> noise(int pixel) {
    return hn::ShiftLeft<fraction_bits - dither_bits>(hn::Load(Shorts(), dither + pixel));
  }

  static HWY_INLINE void prepare_fog(Color color, int pixel, Tile& tile) {
    const auto value = scaled(hn::Set(Colors(), color), unit_gain);
    hn::Store(value, Shorts(), tile.fog[Index] + pixel);
    hn::Store(value + noise(pixel), Shorts(), tile.dithered_fog[Index] + pixel);
  }

  template <Material::Blend Blend>
  static HWY_INLINE hn::Vec<Shorts> shaded(const Tile& tile, const Paint& paint, const Samples& samples,
                                           hn::Vec<Colors> behind, int pixel) {
    const Shorts shorts;
    const auto brightest = hn::Set(shorts, full);
    const auto opacity = hn::Set(shorts, paint.opacity);
    const auto clarity = hn::Max(hn::Load(shorts, samples.clarity + pixel), hn::Zero(shorts));
    auto value = hn::Min(scaled(hn::Load(Colors(), samples.texels + pixel), paint.gain[Index]), brightest);
    if constexpr (Blend == Material::Blend::additive) {
      const auto light = hn::MulFixedPoint15(hn::MulFixedPoint15(value, clarity), opacity);
      value = hn::Min(scaled(behind, unit_gain) + light, brightest) + noise(pixel);
    } else {
      value = hn::Load(shorts, tile.dithered_fog[Index] + pixel) +
              hn::MulFixedPoint15(value - hn::Load(shorts, tile.fog[Index] + pixel), clarity);
    }
    if constexpr (Blend == Material::Blend::translucent) {
      const auto under = scaled(behind, unit_gain) + noise(pixel);
      value = under + hn::MulFixedPoint15(value - under, opacity);
    }
    return hn::ShiftLeft<LowestBit>(hn::ShiftRight<fraction_bits>(value));
  }
};

using Red = Channel<0, 11, 5>;
using Green = Channel<1, 5, 6>;
using Blue = Channel<2, 0, 5>;

HWY_INLINE void prepare_fog(Color color, Tile& tile) {
  for (int i = 0; i < block_pixels; i += static_cast<int>(hn::Lanes(Colors()))) {
    Red::prepare_fog(color, i, tile);
    Green::prepare_fog(color, i, tile);
    Blue::prepare_fog(color, i, tile);
  }
}

/// Lights, fogs and blends the samples into the pixels that the fragment shows.
template <Material::Blend Blend>
HWY_INLINE void combine(const Fragment& fragment, const Samples& samples, Tile& tile) {
  Block<Color>& block = tile.colors[fragment.block];
  const Colors colors;
  const Paint& paint = fragment.face->paint;
  const auto pixels = hn::Set(colors, fragment.pixels);
  for (int i = 0; i < block_pixels; i += static_cast<int>(hn::Lanes(colors))) {
    const auto behind = hn::Load(colors, block + i);
    const auto red = Red::shaded<Blend>(tile, paint, samples, behind, i);
    const auto green = Green::shaded<Blend>(tile, paint, samples, behind, i);
    const auto blue = Blue::shaded<Blend>(tile, paint, samples, behind, i);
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

/// Shades those of the tile's fragments from `first` on that have a bit in `chosen`.
template <Pass P>
HWY_NOINLINE void shade(Tile& tile, int first, std::uint32_t chosen) {
  std::array<Samples, batch_size> batch;
  std::array<const Color*, batch_size> levels;
  const Fragment* fragments = &tile.fragments[first];
  std::uint32_t textured = chosen;
  for (const std::size_t i : SetBits{chosen}) {
    const Fragment& fragment = fragments[i];
    const Block<float>& nearness = P == Pass::solid ? tile.nearness[fragment.block] : tile.own_nearness[i];
    if (fragment.face->paint.texture != nullptr) {
      levels[i] = locate(fragment, tile, nearness, batch[i]);
    } else {
      fill(fragment.face->paint, nearness, batch[i]);
      textured ^= 1U << i;
    }
  }
  for (const std::size_t i : SetBits{textured}) fetch(levels[i], batch[i]);
  for (const std::size_t i : SetBits{chosen}) {
    Fragment fragment = fragments[i];
    const Paint& paint = fragment.face->paint;
    if (P != Pass::solid) fragment.pixels &= ~holes(paint, batch[i]);
    if (P == Pass::keyed) copy_nearness(tile.own_nearness[i], fragment.pixels, tile.nearness[fragment.block]);
    if (P != Pass::blended) {
      combine<Material::Blend::opaque>(fragment, batch[i], tile);
    } else if (paint.blend == Material::Blend::additive) {
      combine<Material::Blend::additive>(fragment, batch[i], tile);
    } else {
      combine<Material::Blend::translucent>(fragment, batch[i], tile);
    }
  }
}

}  // namespace rb::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

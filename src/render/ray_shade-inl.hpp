// The raycaster's light, fog and dither.
#if defined(RASTERBEAT_RAY_SHADE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERBEAT_RAY_SHADE_INL
#undef RASTERBEAT_RAY_SHADE_INL
#else
#define RASTERBEAT_RAY_SHADE_INL
#endif

#include "gfx/bayer.hpp"
#include "render/ray_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::ray::HWY_NAMESPACE {

/// Red and green are worked on where they lie, and blue where red does. The bits below hold the fraction.
struct Tint {
  Vector red, green, blue;
};

HWY_INLINE Tint split(Vector colors) {
  return {hn::And(colors, all<0xF800>()), hn::And(colors, all<0x07E0>()), hn::ShiftLeft<11>(colors)};
}

HWY_INLINE Vector joined(const Tint& tint) {
  return hn::Or(hn::Or(hn::And(tint.red, all<0xF800>()), hn::And(tint.green, all<0x07E0>())),
                hn::ShiftRight<11>(tint.blue));
}

HWY_INLINE Tint product(const Tint& first, const Tint& second) {
  return {hn::MulHigh(first.red, second.red), hn::MulHigh(first.green, second.green),
          hn::MulHigh(first.blue, second.blue)};
}

HWY_INLINE Tint sum(const Tint& first, const Tint& second) {
  return {hn::Add(first.red, second.red), hn::Add(first.green, second.green),
          hn::Add(first.blue, second.blue)};
}

/// A texel becomes texel * gain + haze. The two weights add up to at most one, so no channel overflows.
HWY_INLINE Tint gain_for(Vector light, Vector clarity) {
  return product({hn::Or(light, all<0x07FF>()), hn::Or(hn::ShiftLeft<5>(light), all<0x03FF>()),
                  hn::Or(hn::ShiftLeft<11>(light), all<0x07FF>())},
                 {clarity, clarity, clarity});
}

/// It includes half a step of the dither, so that a colour in full light stays as it is.
HWY_INLINE Tint haze_for(Color fog, Vector clarity) {
  const Vector murk = hn::Not(clarity);
  return sum(product(split(all(fog)), {murk, murk, murk}), {all<64>(), all<1>(), all<64>()});
}

HWY_INLINE Tint lit(Vector texels, const Tint& gain, const Tint& haze) {
  return sum(product(split(texels), gain), haze);
}

/// The Bayer thresholds, times `Scale`, of the vector at a place.
template <int Scale>
HWY_INLINE Vector thresholds(unsigned x, unsigned y) {
  constexpr int pitch = std::max(lanes, bayer_size);
  alignas(64) static constexpr auto table = [] {
    std::array<std::uint16_t, std::size_t{bayer_size} * pitch> rows{};
    for (int i = 0; i < bayer_size * pitch; ++i) rows[i] = bayer(i % pitch, i / pitch) * Scale;
    return rows;
  }();
  return load(&table[y % bayer_size * pitch + (lanes < bayer_size ? x % bayer_size : 0)]);
}

/// Lights and dithers the vector of columns at `x`.
class Shade {
 public:
  HWY_INLINE Shade(Vector light, Color fog, Vector clarity, int x) : gain_(gain_for(light, clarity)) {
    const Tint haze = haze_for(fog, clarity);
#pragma GCC unroll 4
    for (int y = 0; y < bayer_size; ++y)
      hazes_[y] = sum(haze, {thresholds<128>(x, y), thresholds<2>(x, y), thresholds<128>(x, y)});
  }

  HWY_INLINE Vector operator()(Vector texels, unsigned y) const {
    return joined(lit(texels, gain_, hazes_[y % bayer_size]));
  }

 private:
  Tint gain_, hazes_[bayer_size];
};

// A texel that many pixels share is lit once, and kept as a colour and the sixteenths that this leaves over.
// Each channel's sixteenths start at its own lowest bit.
inline constexpr int lowest_bits = 0x0821;

HWY_INLINE Vector sixteenths_of(const Tint& tint) {
  return hn::Or(
      hn::ShiftLeft<4>(hn::Or(hn::And(tint.red, all<0x0780>()), hn::And(tint.green, all<0x001E>()))),
      hn::And(hn::ShiftRight<7>(tint.blue), all<0x000F>()));
}

/// `threshold` is thresholds<lowest_bits>.
HWY_INLINE Vector dithered(Vector colors, Vector sixteenths, Vector threshold) {
  return hn::Add(colors, hn::And(hn::ShiftRight<4>(hn::Add(sixteenths, threshold)), all(lowest_bits)));
}

}  // namespace rb::ray::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

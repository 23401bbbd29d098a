// What the pixel kernels share. Highway includes this once for each vector target.
#if defined(RASTERBEAT_GFX_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERBEAT_GFX_LANES_INL
#undef RASTERBEAT_GFX_LANES_INL
#else
#define RASTERBEAT_GFX_LANES_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstdint>

#include "rasterbeat/gfx/color.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// The pixels in 128 bits, which is as far as a byte shuffle reaches.
inline constexpr int block_lanes = 8;

/// Vectors whose size is known only at run time always hold a block.
inline constexpr int widest_lanes = HWY_HAVE_SCALABLE ? block_lanes : HWY_LANES(Color);

template <int Lanes>
using Pixels = hn::CappedTag<Color, Lanes>;

template <class D>
inline constexpr int lanes_of = static_cast<int>(hn::MaxLanes(D()));

/// Calls `work` with the tag of the widest vector that fits in `width` pixels.
template <int Lanes = widest_lanes, class Work>
HWY_INLINE void with_vector_for(int width, const Work& work) {
  if constexpr (Lanes > 1) {
    if (width < Lanes) return with_vector_for<(Lanes > 4 ? Lanes / 2 : 1)>(width, work);
  }
  work(Pixels<Lanes>());
}

/// Calls `write(x, read(x))` for vectors that cover a row at least one vector wide, and nothing beyond it.
/// The ends overlap their neighbours and are read before anything is written, so a row can change in place.
/// A long row is stepped so that stores to `output`, which has one element for each x, are aligned.
template <class D, class Element, class Read, class Write>
HWY_INLINE void sweep(D /*tag*/, const Element* output, int width, const Read& read, const Write& write) {
  constexpr std::ptrdiff_t lanes = lanes_of<D>;
  const std::ptrdiff_t last = width - lanes;
  const auto tail = read(last);
  if (width < 6 * lanes) {
    for (std::ptrdiff_t x = 0; x < last; x += lanes) write(x, read(x));
  } else {
    const auto head = read(0);
    std::ptrdiff_t x = lanes - reinterpret_cast<std::uintptr_t>(output) / sizeof(Element) % lanes;
    const auto first = read(x);
    write(0, head);
    write(x, first);
#pragma GCC unroll 4
    for (x += lanes; x < last; x += lanes) write(x, read(x));
  }
  write(last, tail);
}

/// rb::mix in each lane.
template <class D, class V = hn::Vec<D>>
HWY_INLINE V mix_lanes(D d, V from, V to, V weight) {
  const hn::RebindToSigned<D> signed_tag;
  const V green_mask = hn::Set(d, 0x07E0), blue_mask = hn::Set(d, 0x001F);
  // Each channel's change is found at its own place in the pixel. It cannot carry into the next one.
  const V red = hn::Mul(hn::Sub(hn::ShiftRight<11>(to), hn::ShiftRight<11>(from)), hn::ShiftLeft<3>(weight));
  const V green_gap = hn::ShiftLeft<2>(hn::Sub(hn::And(to, green_mask), hn::And(from, green_mask)));
  const auto green =
      hn::MulHigh(hn::BitCast(signed_tag, green_gap), hn::BitCast(signed_tag, hn::ShiftLeft<6>(weight)));
  const V blue_gap = hn::Sub(hn::And(to, blue_mask), hn::And(from, blue_mask));
  const auto blue = hn::ShiftRight<8>(hn::BitCast(signed_tag, hn::Mul(blue_gap, weight)));
  return hn::Add(hn::Add(from, hn::And(red, hn::Set(d, 0xF800))),
                 hn::Add(hn::AndNot(blue_mask, hn::BitCast(d, green)), hn::BitCast(d, blue)));
}

/// rb::add_light in each lane.
template <class D, class V = hn::Vec<D>>
HWY_INLINE V add_light_lanes(D d, V first, V second) {
  const auto channel = [&](Color bits) HWY_ATTR {
    const V mask = hn::Set(d, bits);
    return hn::Min(hn::SaturatedAdd(hn::And(first, mask), hn::And(second, mask)), mask);
  };
  return hn::Or(hn::Or(channel(0xF800), channel(0x07E0)), channel(0x001F));
}

/// One byte for each lane.
template <class D>
HWY_INLINE hn::Vec<D> load_bytes(D d, const std::uint8_t* bytes) {
  return hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::uint8_t, D>(), bytes));
}

}  // namespace rb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

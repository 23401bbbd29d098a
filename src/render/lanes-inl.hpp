// The vectors of the triangle kernel. Highway includes this once for each vector target.
#if defined(RASTERBEAT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERBEAT_LANES_INL
#undef RASTERBEAT_LANES_INL
#else
#define RASTERBEAT_LANES_INL
#endif

#include <hwy/highway.h>

#include "render/tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::raster::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A block is a whole number of vectors, and no lane looks at another, so every target gives the same pixels.
using Floats = hn::CappedTag<float, block_pixels>;
using Ints = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
using Shorts = hn::CappedTag<std::int16_t, block_pixels>;
using Colors = hn::RebindToUnsigned<Shorts>;

static_assert(std::endian::native == std::endian::little, "masks and indices are read as wider words");

template <class Tag>
HWY_INLINE unsigned bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return static_cast<unsigned>(bits);
}

}  // namespace rb::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

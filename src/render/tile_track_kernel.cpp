#include "render/tile_track_kernel.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/tile_track_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/shuffle-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::HWY_NAMESPACE {
namespace {

using shuffles::HWY_NAMESPACE::pick_bytes;

constexpr int block = 8;           // The pixels in 128 bits, which is as far as a byte shuffle reaches.
constexpr int fraction_bits = 12;  // What a 16-bit lane has left beside an index into a block.
constexpr int dropped_bits = 16 - fraction_bits;

// A block of pixels shows at most a block of texels, so one load and one shuffle replace a gather.
void magnify_row(Color* pixels, int count, const Color* texels, std::int64_t start, int step) {
  std::array<std::uint16_t, block> offsets{};
  for (int lane = 0; lane < block; ++lane) offsets[lane] = lane * step >> dropped_bits;
  const auto fraction = [&] { return static_cast<std::uint16_t>(start) >> dropped_bits; };
  int x = 0;
#if HWY_TARGET != HWY_SCALAR
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::FixedTag<Color, block> d;
  const auto lane_offsets = hn::LoadU(d, offsets.data());
  for (; x + block <= count; x += block, start += block * step) {
    const auto index = hn::ShiftRight<fraction_bits>(hn::Add(lane_offsets, hn::Set(d, fraction())));
    const auto bytes = hn::Add(hn::Mul(index, hn::Set(d, 0x0202)), hn::Set(d, 0x0100));
    hn::StoreU(pick_bytes(hn::LoadU(d, texels + (start >> 16)), bytes), d, pixels + x);
  }
#endif
  for (; x < count; x += block, start += block * step) {
    const Color* window = texels + (start >> 16);
    for (int lane = 0; lane < std::min(block, count - x); ++lane)
      pixels[x + lane] = window[(offsets[lane] + fraction()) >> fraction_bits];
  }
}

}  // namespace
}  // namespace rb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rb {

HWY_EXPORT(magnify_row);

void magnify_row(Color* pixels, int count, const Color* texels, std::int64_t start, int step) {
  HWY_DYNAMIC_DISPATCH(magnify_row)(pixels, count, texels, start, step);
}

}  // namespace rb
#endif

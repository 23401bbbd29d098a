// The raycaster's vectors, and all that moves between their lanes. A lane is a pixel or a texel.
#if defined(RASTERBEAT_RAY_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERBEAT_RAY_LANES_INL
#undef RASTERBEAT_RAY_LANES_INL
#else
#define RASTERBEAT_RAY_LANES_INL
#endif

#include <hwy/highway.h>

#include <numeric>

#include "render/ray_view.hpp"

#include "core/shuffle-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::ray::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using shuffles::HWY_NAMESPACE::pick_bytes;

using Shorts = hn::CappedTag<std::uint16_t, widest_vector>;
using Vector = hn::Vec<Shorts>;
constexpr Shorts shorts;
constexpr int lanes = hn::MaxLanes(shorts);

// The same vector as wide lanes, of which there are half as many.
using Floats = hn::CappedTag<float, widest_vector / 2>;
using Ints = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
constexpr Floats floats;
constexpr Words words;
constexpr Ints ints;
constexpr int wide_lanes = hn::MaxLanes(floats);

/// A byte shuffle reaches over a block of 128 bits. So each block can pick from a window of this many texels
/// of its own, which is several times quicker than a gather.
constexpr int window = 8;
constexpr int block_lanes = std::min(lanes, window), blocks = lanes / block_lanes;

/// Where each block's window starts.
using Windows = std::array<std::ptrdiff_t, blocks>;

/// From a list that has one start for each lane.
template <class Start>
HWY_INLINE Windows windows_at(const Start* starts) {
  Windows windows;
#pragma GCC unroll 4
  for (int block = 0; block < blocks; ++block) windows[block] = starts[block * block_lanes];
  return windows;
}

/// A selector names the bytes of one texel of a window. `selects_none` picks zero.
constexpr std::uint16_t first_selector = 0x0100, selector_step = 0x0202, selects_none = 0x8080;

struct Halves {
  Vector low, high;
};

HWY_INLINE Vector all(int value) { return hn::Set(shorts, static_cast<std::uint16_t>(value)); }
HWY_INLINE Vector load(const std::uint16_t* from) { return hn::LoadU(shorts, from); }
HWY_INLINE void store(Vector vector, std::uint16_t* to) { hn::StoreU(vector, shorts, to); }

// Not const: g++ would rebuild a constant in three instructions wherever registers are short.
template <std::uint16_t Value>
alignas(64) inline constinit std::array<std::uint16_t, lanes> copies = [] {
  std::array<std::uint16_t, lanes> list{};
  list.fill(Value);
  return list;
}();

template <std::uint16_t Value>
HWY_INLINE Vector all() {
  return load(copies<Value>.data());
}
/// Highway 1.0's Iota is a loop at run time.
template <class Tag>
HWY_INLINE hn::Vec<Tag> lane_numbers(Tag tag) {
  alignas(64) static constexpr auto numbers = [] {
    std::array<hn::TFromD<Tag>, widest_vector> list{};
    std::iota(list.begin(), list.end(), 0);
    return list;
  }();
  return hn::Load(tag, numbers.data());
}

HWY_INLINE Vector lane_in_block() { return hn::And(lane_numbers(shorts), all(block_lanes - 1)); }

/// All ones where `first` is the greater, as signed numbers.
HWY_INLINE Vector exceeds(Vector first, Vector second) {
  const hn::RebindToSigned<Shorts> tag;
  return hn::BitCast(shorts, hn::VecFromMask(tag, hn::Gt(hn::BitCast(tag, first), hn::BitCast(tag, second))));
}

HWY_INLINE void store_where(Vector mask, Vector vector, std::uint16_t* to) {
  store(hn::IfThenElse(hn::MaskFromVec(mask), vector, load(to)), to);
}

HWY_INLINE bool is_full(Vector mask) { return hn::AllTrue(shorts, hn::MaskFromVec(mask)); }
HWY_INLINE bool is_blank(Vector mask) { return hn::AllFalse(shorts, hn::MaskFromVec(mask)); }

HWY_INLINE Vector selector_of(Vector place) {
  return hn::Add(hn::Mul(place, all<selector_step>()), all<first_selector>());
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Vector pick(const std::uint16_t* table, const Windows& windows, Vector selector) {
  return all((selector.raw & selects_none) != 0 ? 0 : table[windows[0] + (selector.raw & 0xFF) / 2]);
}

HWY_INLINE Vector spread(Vector vector, int /*lane*/) { return vector; }

HWY_INLINE void transpose(Vector (& /*rows*/)[block_lanes]) {}

HWY_INLINE Vector top_bytes(hn::Vec<Words> even, hn::Vec<Words> /*odd*/) { return all(even.raw >> 24); }

template <int LowBits>
HWY_INLINE void store_indices(Vector high, Vector low, std::uint32_t* to) {
  *to = high.raw << LowBits | low.raw >> (16 - LowBits);
}

HWY_INLINE Halves look_up(const std::uint32_t* table, const std::uint32_t* indices) {
  return {all(table[*indices] & 0xFFFF), all(table[*indices] >> 16)};
}

#else

template <class Tag>
HWY_INLINE hn::Vec<Tag> load_windows(Tag tag, const std::uint16_t* table, const std::ptrdiff_t* starts) {
  if constexpr (hn::MaxLanes(Tag()) == window) {
    return hn::LoadU(tag, table + *starts);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_windows(half, table, starts + hn::MaxLanes(hn::Half<Tag>()) / window),
                       load_windows(half, table, starts));
  }
}

HWY_INLINE Vector pick(const std::uint16_t* table, const Windows& windows, Vector selector) {
  return pick_bytes(load_windows(shorts, table, windows.data()), selector);
}

/// Fills each block with one of its lanes.
HWY_INLINE Vector spread(Vector vector, int lane) {
  return pick_bytes(vector, all(first_selector + lane * selector_step));
}

template <class Lane>
HWY_INLINE Halves interleave(Vector first, Vector second) {
  const hn::Repartition<Lane, Shorts> tag;
  return {hn::BitCast(shorts, hn::InterleaveLower(tag, hn::BitCast(tag, first), hn::BitCast(tag, second))),
          hn::BitCast(shorts, hn::InterleaveUpper(tag, hn::BitCast(tag, first), hn::BitCast(tag, second)))};
}

/// Within each block.
HWY_INLINE void transpose(Vector (&rows)[block_lanes]) {
#pragma GCC unroll 3
  for (int round = 0; round < 3; ++round) {
    Halves mixed[block_lanes / 2];
#pragma GCC unroll 4
    for (int i = 0; i < block_lanes / 2; ++i)
      mixed[i] = interleave<std::uint16_t>(rows[i], rows[i + block_lanes / 2]);
#pragma GCC unroll 4
    for (int i = 0; i < block_lanes / 2; ++i) {
      rows[2 * i] = mixed[i].low;
      rows[2 * i + 1] = mixed[i].high;
    }
  }
}

/// Each lane's low byte is the top one of its word.
HWY_INLINE Vector top_bytes(hn::Vec<Words> even, hn::Vec<Words> odd) {
  return hn::OddEven(hn::BitCast(shorts, hn::ShiftRight<8>(odd)),
                     hn::BitCast(shorts, hn::ShiftRight<24>(even)));
}

/// An index is `high`, followed by the top `LowBits` of `low`. They are in an order for `look_up` alone.
template <int LowBits>
HWY_INLINE void store_indices(Vector high, Vector low, std::uint32_t* to) {
  const Halves indices = interleave<std::uint16_t>(low, high);
  hn::StoreU(hn::ShiftRight<16 - LowBits>(hn::BitCast(words, indices.low)), words, to);
  hn::StoreU(hn::ShiftRight<16 - LowBits>(hn::BitCast(words, indices.high)), words, to + wide_lanes);
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> load_two_words(Tag tag, const std::uint32_t* table, const std::uint32_t* indices) {
  return hn::OddEven(hn::Set(tag, table[indices[1]]), hn::Set(tag, table[indices[0]]));
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> load_four_words(Tag tag, const std::uint32_t* table, const std::uint32_t* indices) {
  const hn::Repartition<std::uint64_t, Tag> pairs;
  return hn::BitCast(tag, hn::OddEven(hn::BitCast(pairs, load_two_words(tag, table, indices + 2)),
                                      hn::BitCast(pairs, load_two_words(tag, table, indices))));
}

// Plain loads run beside the vector arithmetic, which a gather instruction holds up.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_words(Tag tag, const std::uint32_t* table, const std::uint32_t* indices) {
  constexpr int count = hn::MaxLanes(Tag());
  if constexpr (count == 4) {
    return load_four_words(tag, table, indices);
  } else if constexpr (count == 8) {
    return hn::OddEvenBlocks(load_four_words(tag, table, indices + 4), load_four_words(tag, table, indices));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_words(half, table, indices + count / 2), load_words(half, table, indices));
  }
}

/// The halves of a word for each lane.
HWY_INLINE Halves look_up(const std::uint32_t* table, const std::uint32_t* indices) {
  alignas(16) static constexpr std::uint16_t lows_first[window] = {0x0100, 0x0504, 0x0908, 0x0D0C,
                                                                   0x0302, 0x0706, 0x0B0A, 0x0F0E};
  const Vector order = hn::LoadDup128(shorts, lows_first);
  return interleave<std::uint64_t>(
      pick_bytes(hn::BitCast(shorts, load_words(words, table, indices)), order),
      pick_bytes(hn::BitCast(shorts, load_words(words, table, indices + wide_lanes)), order));
}

#endif

}  // namespace rb::ray::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

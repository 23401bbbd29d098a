// The tracker mixer, in two passes. Each voice is resampled into a row of 16-bit values; then the rows are
// summed in registers, so that the output is written just once.
#include "audio/module_kernel.hpp"

#include <algorithm>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "audio/module_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/shuffle-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::tracker::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using shuffles::HWY_NAMESPACE::pick_bytes;

// Highway 1.0's Iota fills a vector one lane at a time, which would take longer than the mixing.
template <class Lane>
constexpr auto lane_numbers = [] {
  std::array<Lane, 32> numbers{};
  std::iota(numbers.begin(), numbers.end(), Lane{0});
  return numbers;
}();

// For any step. The top eight bits of a position's fraction weigh the samples on either side of it.
void resample_singly(const Voice& voice, bool interpolate, std::int16_t* wave, int frames) {
  const std::int8_t* data = voice.sample->data.data();
  const int mask = interpolate ? 255 : 0;
  std::int64_t position = voice.position;
  for (int i = 0; i < frames; ++i, position += voice.step) {
    const std::int8_t* pair = data + (position >> fraction_bits);
    const int weight = static_cast<int>(position >> 8) & mask;
    wave[i] = static_cast<std::int16_t>(pair[0] * (255 - weight) + pair[1] * weight);
  }
}

#if HWY_TARGET != HWY_SCALAR

// A window is 16 bytes of a sample, from which one shuffle picks the pairs for up to 16 frames. That holds as
// far as period 80, six semitones above the Amiga's highest note.
constexpr int window_frames = 16;
constexpr int widest_window_step = (14 << fraction_bits) / 15;

// Each 128-bit block gets the window of its frames: blocks 0 and 1 the first, blocks 2 and 3 the second.
template <class D>
HWY_INLINE hn::Vec<D> load_windows(D d, const std::int8_t* data, std::int64_t position, int step) {
  if constexpr (hn::MaxLanes(D()) > 2 * window_frames) {
    const hn::Half<D> half;
    return hn::Combine(d, load_windows(half, data, position + window_frames * step, step),
                       load_windows(half, data, position, step));
  } else {
    return hn::LoadDup128(d, data + (position >> fraction_bits));
  }
}

// In each lane, the sum of two signed bytes times two unsigned ones.
template <class Words>
HWY_INLINE Words weigh_pairs(Words pairs, Words weights) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  return Words{_mm512_maddubs_epi16(weights.raw, pairs.raw)};
#elif HWY_TARGET == HWY_AVX2
  return Words{_mm256_maddubs_epi16(weights.raw, pairs.raw)};
#else
  const Words low_byte = hn::Set(hn::DFromV<Words>(), 255);
  const Words first = hn::Mul(hn::ShiftRight<8>(hn::ShiftLeft<8>(pairs)), hn::And(weights, low_byte));
  return hn::Add(first, hn::Mul(hn::ShiftRight<8>(pairs), hn::And(hn::ShiftRight<8>(weights), low_byte)));
#endif
}

// Gives what resample_singly does, and writes on to the end of a vector.
void resample_by_windows(const Voice& voice, std::int16_t* wave, int frames) {
  const hn::CappedTag<std::int16_t, 2 * window_frames> words;
  const hn::RebindToUnsigned<decltype(words)> unsigned_words;
  const hn::Repartition<std::int8_t, decltype(words)> bytes;
  const auto all = [&](std::int64_t value) { return hn::Set(words, static_cast<std::int16_t>(value)); };
  const int lanes = static_cast<int>(hn::Lanes(words));
  const std::int8_t* data = voice.sample->data.data();
  const int step = voice.step;

  // A lane lies `in_window * step` past its window's first frame: so many whole samples, and a fraction. If
  // its own fraction is less than that one, the sum has carried into the next sample. Fractions are kept with
  // their top bit flipped, so that a signed comparison can tell.
  const auto lane = hn::LoadU(words, lane_numbers<std::int16_t>.data());
  const auto in_window = hn::And(lane, all(window_frames - 1));
  const auto whole = hn::BitCast(
      words, hn::MulHigh(hn::BitCast(unsigned_words, in_window), hn::BitCast(unsigned_words, all(step))));
  const auto pair_indices = hn::BitCast(bytes, hn::Add(hn::Mul(whole, all(0x0101)), all(0x0100)));
  const auto carry_below = hn::Xor(hn::Mul(in_window, all(step)), all(0x8000));
  const auto high_byte_twice = hn::Add(hn::Mul(hn::And(lane, all(7)), all(0x0202)), all(0x0101));
  auto fraction = hn::Add(hn::Mul(lane, all(step)), all(voice.position ^ 0x8000));

  std::int64_t position = voice.position;
#pragma GCC unroll 2
  for (int i = 0; i < frames; i += lanes, position += lanes * step) {
    const auto carried = hn::BitCast(bytes, hn::VecFromMask(words, hn::Lt(fraction, carry_below)));
    const auto pairs = pick_bytes(load_windows(bytes, data, position, step), hn::Sub(pair_indices, carried));
    // The low byte becomes 255 less the weight, and the high byte the weight.
    const auto weights = hn::Xor(pick_bytes(fraction, high_byte_twice), all(0x807F));
    hn::StoreU(weigh_pairs(hn::BitCast(words, pairs), weights), words, wave + i);
    fraction = hn::Add(fraction, all(lanes * step));
  }
}

#endif

void resample_run(const Voice& voice, bool interpolate, std::int16_t* wave, int frames) {
#if HWY_TARGET != HWY_SCALAR
  if (interpolate && voice.step <= widest_window_step) return resample_by_windows(voice, wave, frames);
#endif
  resample_singly(voice, interpolate, wave, frames);
}

void resample(Voice& voice, bool interpolate, std::int16_t* wave, int frames) {
  while (frames > 0 && voice.sample != nullptr) {
    const int run =
        voice.frames_before(voice.sample->end + (voice.queued == nullptr ? Sample::run_on : 0), frames);
    resample_run(voice, interpolate, wave, run);
    voice.advance(run);
    wave += run;
    frames -= run;
  }
  std::fill_n(wave, frames, 0);
}

using Floats = hn::CappedTag<float, 16>;
using FloatVector = hn::Vec<Floats>;

HWY_INLINE FloatVector load_wave(const Strand& strand, int frame) {
  const hn::Rebind<std::int16_t, Floats> words;
  const hn::Rebind<std::int32_t, Floats> integers;
  return hn::ConvertTo(Floats(), hn::PromoteTo(integers, hn::LoadU(words, strand.wave.data() + frame)));
}

HWY_INLINE FloatVector ramp_at(const Ramp& ramp, FloatVector frames) {
  const Floats d;
  const FloatVector along = hn::Add(frames, hn::Set(d, ramp.first));
  return hn::Add(hn::Set(d, ramp.start), hn::Mul(hn::Set(d, ramp.slope), along));
}

// Any gains and any frames, a vector at a time.
void sum_ramped(std::span<const Strand> strands, float* stereo, int frame, int frames) {
  const Floats d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  for (; frame < frames; frame += lanes) {
    const FloatVector now =
        hn::Add(hn::LoadU(d, lane_numbers<float>.data()), hn::Set(d, static_cast<float>(frame)));
    FloatVector left = hn::Zero(d), right = hn::Zero(d);
    for (const Strand& strand : strands) {
      const FloatVector wave = load_wave(strand, frame), group = ramp_at(strand.group, now);
      left = hn::Add(left, hn::Mul(wave, hn::Mul(ramp_at(strand.left, now), group)));
      right = hn::Add(right, hn::Mul(wave, hn::Mul(ramp_at(strand.right, now), group)));
    }
    if (frame + lanes <= frames) {
      hn::StoreInterleaved2(left, right, d, stereo + 2 * frame);
    } else {
      std::array<float, 2 * hn::MaxLanes(Floats())> tail{};
      hn::StoreInterleaved2(left, right, d, tail.data());
      std::copy_n(tail.data(), 2 * (frames - frame), stereo + 2 * frame);
    }
  }
}

// The same sums for gains that stand still, two vectors at a time. Returns the frames that it did.
int sum_steady(std::span<const Strand> strands, float* stereo, int frames) {
  const Floats d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  std::array<float, 2 * max_channels> lefts, rights;
  for (std::size_t i = 0; i < strands.size(); ++i) {
    lefts[i] = strands[i].left.start * strands[i].group.start;
    rights[i] = strands[i].right.start * strands[i].group.start;
  }
  int frame = 0;
  for (; frame + 2 * lanes <= frames; frame += 2 * lanes) {
    FloatVector left = hn::Zero(d), right = left, next_left = left, next_right = left;
    for (std::size_t i = 0; i < strands.size(); ++i) {
      const FloatVector wave = load_wave(strands[i], frame), next_wave = load_wave(strands[i], frame + lanes);
      left = hn::Add(left, hn::Mul(wave, hn::Set(d, lefts[i])));
      right = hn::Add(right, hn::Mul(wave, hn::Set(d, rights[i])));
      next_left = hn::Add(next_left, hn::Mul(next_wave, hn::Set(d, lefts[i])));
      next_right = hn::Add(next_right, hn::Mul(next_wave, hn::Set(d, rights[i])));
    }
    hn::StoreInterleaved2(left, right, d, stereo + 2 * frame);
    hn::StoreInterleaved2(next_left, next_right, d, stereo + 2 * (frame + lanes));
  }
  return frame;
}

}  // namespace

void mix(std::span<Strand> strands, bool interpolate, std::span<float> stereo) {
  const int frames = static_cast<int>(stereo.size() / 2);
  bool steady = true;
  for (Strand& strand : strands) {
    resample(*strand.voice, interpolate, strand.wave.data(), frames);
    steady &= strand.left.slope == 0 && strand.right.slope == 0 && strand.group.slope == 0;
  }
  sum_ramped(strands, stereo.data(), steady ? sum_steady(strands, stereo.data(), frames) : 0, frames);
}

}  // namespace rb::tracker::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rb::tracker {

HWY_EXPORT(mix);

void mix_strands(std::span<Strand> strands, bool interpolate, std::span<float> stereo) {
  HWY_DYNAMIC_DISPATCH(mix)(strands, interpolate, stereo);
}

}  // namespace rb::tracker
#endif

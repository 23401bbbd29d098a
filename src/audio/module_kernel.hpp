#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "song/module_sequencer.hpp"

namespace rb::tracker {

inline constexpr int max_block_frames = Sample::run_on;

/// What the mixer makes of a sample value of 128.
inline constexpr float full_scale = 128 * 255;

/// At a block's frame i it is `start + slope * (first + i)`.
struct Ramp {
  float start = 0, slope = 0, first = 0;
};

/// A voice on its way into the mix. Each side's gain is multiplied by the group's.
struct Strand {
  Voice* voice = nullptr;
  Ramp left, right, group;
  /// The mixer's room for the resampled voice, with a vector's length to spare.
  alignas(64) std::array<std::int16_t, max_block_frames + 32> wave;
};

/// Overwrites `stereo`, of up to max_block_frames, with the sum of the strands, and advances their voices.
void mix_strands(std::span<Strand> strands, bool interpolate, std::span<float> stereo);

}  // namespace rb::tracker

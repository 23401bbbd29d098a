#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

namespace rb {

/// Turns the mix into 16-bit samples that never reach full scale. It does not look ahead, so it delays
/// nothing: the gain drops with the very sample that is too loud and then recovers slowly. Quieter sound
/// passes unchanged.
class Limiter {
 public:
  void convert(std::span<const float> stereo, std::span<std::int16_t> output) {
    for (std::size_t at = 0; at < stereo.size(); at += 2) {
      const float left = stereo[at], right = stereo[at + 1];
      const float peak = std::max(std::abs(left), std::abs(right));
      float scale = full_scale;
      if (peak > knee || envelope_ > knee) {
        envelope_ = std::max({knee, envelope_ * recovery, peak});
        scale *= bent(envelope_) / envelope_;
      }
      output[at] = std::lrint(left * scale);
      output[at + 1] = std::lrint(right * scale);
    }
  }

 private:
  static constexpr float full_scale = 32768, knee = 0.8F, ceiling = 0.97F;
  static constexpr float recovery = 0.9999F;  // 1 dB in 24 ms.

  /// Leaves the knee at a slope of 1, and never quite reaches the ceiling.
  static float bent(float level) {
    constexpr float room = ceiling - knee;
    return ceiling - room * room / (level - knee + room);
  }

  float envelope_ = knee;
};

}  // namespace rb

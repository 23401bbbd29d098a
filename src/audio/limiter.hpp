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
    int too_loud = 0;
    for (const float sample : stereo) too_loud |= static_cast<int>(std::abs(sample) > knee);
    if (too_loud == 0 && envelope_ == knee) {
      for (std::size_t at = 0; at < stereo.size(); ++at) output[at] = nearest(stereo[at] * full_scale);
      return;
    }
    for (std::size_t at = 0; at < stereo.size(); at += 2) {
      const float left = stereo[at], right = stereo[at + 1];
      envelope_ = std::max({knee, envelope_ * recovery, std::abs(left), std::abs(right)});
      const float scale = envelope_ > knee ? full_scale * bent(envelope_) / envelope_ : full_scale;
      output[at] = nearest(left * scale);
      output[at + 1] = nearest(right * scale);
    }
  }

 private:
  static constexpr float full_scale = 32768, knee = 0.8F, ceiling = 0.97F;
  static constexpr float recovery = 0.9999F;  // 1 dB in 24 ms.

  /// Unlike std::lrint, compilers can do this for many samples at once.
  static std::int16_t nearest(float sample) { return static_cast<int>(sample + std::copysign(0.5F, sample)); }

  /// Leaves the knee at a slope of 1, and never quite reaches the ceiling.
  static float bent(float level) {
    constexpr float room = ceiling - knee;
    return ceiling - room * room / (level - knee + room);
  }

  float envelope_ = knee;
};

}  // namespace rb

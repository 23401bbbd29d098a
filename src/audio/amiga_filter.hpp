#pragma once

#include <algorithm>
#include <array>
#include <span>

namespace rb::tracker {

/// The low-pass filter that E00 switches on and E01 off: two Butterworth poles at 3,275 Hz.
class AmigaFilter {
 public:
  /// Filters 48 kHz frames in place. A switch fades over, so that it does not click.
  void apply(std::span<float> stereo, bool on) {
    for (std::size_t at = 0; at < stereo.size() && (on || share_ > 0); at += 2) {
      share_ = std::clamp(share_ + (on ? fade_step : -fade_step), 0.0F, 1.0F);
      for (int side = 0; side < 2; ++side) {
        float& sample = stereo[at + side];
        auto& [next, after_next] = states_[side];
        // The constant keeps silence from decaying into slow, denormal numbers.
        const float input = gain * sample + 1e-20F, output = input + next;
        next = 2 * input + after_next + first_feedback * output;
        after_next = input + second_feedback * output;
        sample += (output - sample) * share_;
      }
      if (share_ == 0) states_ = {};
    }
  }

 private:
  // By the bilinear transform.
  static constexpr float warped = 0.21769248F;  // tan(pi x 3,275 / 48,000)
  static constexpr float squared = warped * warped, damping = 1.41421356F * warped;
  static constexpr float divisor = 1 + damping + squared, gain = squared / divisor;
  static constexpr float first_feedback = 2 * (1 - squared) / divisor;
  static constexpr float second_feedback = (damping - squared - 1) / divisor;
  static constexpr float fade_step = 1.0F / 64;

  float share_ = 0;
  std::array<std::array<float, 2>, 2> states_{};
};

}  // namespace rb::tracker

#pragma once

#include <algorithm>
#include <cstdint>

namespace rb {

/// Finds the source pixel under the centre of each pixel of a stretched row or column.
class Stretch {
 public:
  Stretch(std::int64_t source_length, int length, bool mirrored) {
    // A step that is rounded up carries a centre that lies exactly on an edge over it, and in a row this
    // short it carries no other that far. In a longer row it could pass the end of the source.
    constexpr int longest_exact = 1 << 15;
    const std::int64_t end = source_length << fraction_bits;
    const std::int64_t half_step = (end / 2 + (length <= longest_exact ? length - 1 : 0)) / length;
    step_ = mirrored ? -2 * static_cast<std::uint64_t>(half_step) : 2 * static_cast<std::uint64_t>(half_step);
    start_ = mirrored ? end - 1 - half_step : half_step;
  }

  int operator[](int pixel) const { return static_cast<int>((start_ + pixel * step_) >> fraction_bits); }

  /// The same stretch, counted from `pixel`.
  Stretch from(int pixel) const {
    Stretch rest = *this;
    rest.start_ += pixel * step_;
    return rest;
  }

  /// Whether any `count` neighbouring pixels come from within `window` pixels of the source.
  bool fits(int count, int window) const {
    const std::uint64_t stride = std::min(step_, -step_);
    return stride <= (static_cast<std::uint64_t>(window - 1) << fraction_bits) / (count - 1);
  }

 private:
  static constexpr int fraction_bits = 32;
  std::uint64_t start_, step_;  // A mirrored step wraps around.
};

}  // namespace rb

#pragma once

#include <cstdint>

namespace rb {

/// Gives (start + n * step) / divisor, rounded down, for n = 0, 1, 2... It is exact, and no step divides.
class Stepper {
 public:
  Stepper(std::uint64_t start, std::uint64_t step, std::uint64_t divisor)
      : whole_(start / divisor),
        rest_(start % divisor),
        whole_step_(step / divisor),
        rest_step_(step % divisor),
        divisor_(divisor) {}

  std::int64_t next() {
    const std::uint64_t result = whole_;
    rest_ += rest_step_;
    const bool carry = rest_ >= divisor_;
    rest_ -= carry ? divisor_ : 0;
    whole_ += whole_step_ + carry;
    return static_cast<std::int64_t>(result);
  }

 private:
  std::uint64_t whole_, rest_, whole_step_, rest_step_, divisor_;
};

/// The source pixel under the centre of each pixel of a stretched row or column, from pixel `first` on.
class Stretch {
 public:
  Stretch(int source_length, int length, std::int64_t first, bool mirrored)
      : steps_((2 * first + 1) * source_length, 2LL * source_length, 2LL * length),
        origin_(mirrored ? source_length - 1 : 0),
        direction_(mirrored ? -1 : 1),
        source_length_(source_length),
        length_(length) {}

  /// Whether any `count` neighbouring pixels come from within `window` pixels of the source.
  bool fits(std::int64_t count, std::int64_t window) const {
    return (count - 1) * source_length_ <= (window - 1) * length_;
  }

  int next() { return origin_ + direction_ * static_cast<int>(steps_.next()); }

 private:
  Stepper steps_;
  int origin_, direction_, source_length_, length_;
};

}  // namespace rb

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

}  // namespace rb

#pragma once

#include <cstdint>

namespace rb {

/// Scrambles a number, so that neighbours give unrelated results (the SplitMix64 finaliser).
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
  value = (value ^ value >> 27) * 0x94D049BB133111EB;
  return value ^ value >> 31;
}

/// A random stream that is the same on every machine, which the standard distributions are not.
struct Random {
  std::uint64_t state = 0;  ///< Any value is a good seed.

  constexpr std::uint32_t next() { return scramble(state += 0x9E3779B97F4A7C15) >> 32; }

  /// From 0 to `count` - 1.
  constexpr int below(int count) { return static_cast<int>(std::uint64_t{next()} * count >> 32); }

  /// Both ends are included.
  constexpr int between(int low, int high) { return low + below(high - low + 1); }

  constexpr bool percent(int chance) { return below(100) < chance; }

  /// From `low` up to `high`. For views: simulations use integers.
  constexpr float uniform(float low, float high) {
    return low + (high - low) * static_cast<float>(next() >> 8) / (1 << 24);
  }

  /// Bell-shaped around 0: twelve uniform draws have a standard deviation of exactly their range.
  constexpr int normal(int sigma) {
    std::int64_t sum = 0;
    for (int i = 0; i < 12; ++i) sum += below(4096);
    return static_cast<int>((sum - 6 * 4095) * sigma / 4096);
  }
};

}  // namespace rb

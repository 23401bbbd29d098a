#pragma once

#include <chrono>
#include <cstdint>

namespace rb {

inline constexpr int sample_rate = 48'000;
inline constexpr int steps_per_second = 240;

/// Samples since the start of a song's file; negative during a count-in. Milliseconds convert exactly.
using SongTime = std::chrono::duration<std::int64_t, std::ratio<1, sample_rate>>;

/// Fixed simulation steps. One is 200 samples.
using Steps = std::chrono::duration<std::int64_t, std::ratio<1, steps_per_second>>;

/// The host's steady timer, from any origin. It is always passed in, so that no test has to sleep.
using HostTime = std::chrono::nanoseconds;

/// `30ms` and `2s`, for code inside the namespace or after `using namespace rb::literals`.
inline namespace literals {
using std::chrono_literals::operator""ms;
using std::chrono_literals::operator""s;
using std::chrono_literals::operator""min;
using std::chrono_literals::operator""h;
}  // namespace literals

template <class Rep, class Period>
constexpr double to_seconds(std::chrono::duration<Rep, Period> time) {
  return std::chrono::duration<double>(time).count();
}

/// The nearest sample.
constexpr SongTime from_seconds(double seconds) {
  return std::chrono::round<SongTime>(std::chrono::duration<double>(seconds));
}

}  // namespace rb

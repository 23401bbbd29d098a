#include "rules/calibration.hpp"

#include <algorithm>

namespace game {
namespace {

// Half of a steady player's taps lie within 25 ms of their median.
constexpr SongTime widest_spread = 45ms;

SongTime median(std::vector<SongTime>& times) {
  std::ranges::sort(times);
  return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

}  // namespace

std::optional<SongTime> calibrated_offset(std::vector<SongTime> errors) {
  if (errors.size() < calibration_taps) return std::nullopt;
  const SongTime offset = median(errors);
  for (SongTime& error : errors) error = std::chrono::abs(error - offset);
  return median(errors) <= widest_spread ? std::optional(offset) : std::nullopt;
}

}  // namespace game

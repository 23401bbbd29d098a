#pragma once

#include <optional>
#include <vector>

#include "chart/chart.hpp"

namespace game {

inline constexpr int calibration_taps = 24;

/// The median of how late some taps were. There is none for too few taps, or for erratic ones.
std::optional<SongTime> calibrated_offset(std::vector<SongTime> errors);

}  // namespace game

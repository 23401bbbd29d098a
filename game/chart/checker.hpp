#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chart/chart.hpp"

namespace game {

struct ChartReport {
  /// A line for each limit of the table, and each of rules 1 to 5, that is broken. Empty if the chart passes.
  std::vector<std::string> faults;
  /// Rule 6: the rate of targets in the most intense quarter of the song over that in the calmest, which
  /// should be 1 or more. There is none for a song whose energy hardly varies.
  std::optional<double> energy_ratio;
};

/// Holds `chart` to the rules of docs/charts.md. `part` is the one that it was asked to follow.
/// Any chart is safe to pass. Throws if the song has no notes or no such part.
ChartReport check_chart(const rb::Song& song, const Chart& chart, std::optional<int> part = {});

}  // namespace game

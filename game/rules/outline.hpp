#pragma once

#include <vector>

#include "chart/chart.hpp"
#include "rules/map.hpp"

namespace game {

inline constexpr int max_featured_parts = 8;
inline constexpr SongTime count_in = 3s;

/// All that a level is built from. A replay holds it whole, so better analysis never changes an old level.
struct Outline {
  Chart chart;                        ///< Has at least one target, unless there is a map.
  std::vector<int> parts;             ///< The parts that matter most, as they stand from left to right.
  std::vector<SongTime> accents;      ///< The strongest drum hit of each half second, in order.
  std::vector<SongTime> beats;        ///< Rising.
  std::vector<rb::Section> sections;  ///< In order.
  std::uint64_t seed = 0;             ///< The same for a song at every difficulty.
  Map map;  ///< A designed level has this, a difficulty and a seed, and nothing else.

  bool is_map() const { return !map.cells.empty(); }

  /// Play starts a count-in before the first target, and ends a moment after the last.
  /// A map starts a second before 0, and is given up after half an hour.
  SongTime start() const;
  SongTime end() const;

  /// When the hold on a target ends, or its own time if it is no hold.
  SongTime hold_end(int target) const;
};

Outline make_outline(const rb::Song& song, Chart chart);

}  // namespace game

#pragma once

#include <span>
#include <vector>

#include "chart/chart.hpp"

namespace game::ride {

/// A note or chord as the landscape shows it.
struct Mark {
  SongTime start{}, end{};
  float level = 0;     ///< 0 to 1: its pitch within its part's range or, for drums, its force.
  float loudness = 0;  ///< 0 to 1, against the line's loudest.
};

/// In order of time, and never overlapping.
using TopLine = std::vector<Mark>;

/// The highest of the `chosen` notes at each moment. A note under a longer one of its own part is left out.
TopLine top_line(const rb::Song& song, const std::vector<bool>& chosen);

/// The marks that have not ended by `time`.
std::span<const Mark> marks_from(const TopLine& line, SongTime time);

/// The last mark to have started by `time`, if any.
const Mark* latest_mark(const TopLine& line, SongTime time);

/// 0 to 1: it leaps with each note and dies away.
float ringing(const TopLine& line, SongTime time);

}  // namespace game::ride

#include "rules/skill.hpp"

#include <algorithm>

namespace game {

// The targets in the four seconds around one, beyond the eight that are two a second.
int Skill::quarters_above_two(int target) const {
  if (target < 0) return 0;
  const auto from = [&](SongTime offset) {
    return std::ranges::lower_bound(chart_->targets, chart_->targets[target].time + offset, {},
                                    &Target::time);
  };
  return std::max(0, static_cast<int>(from(2s) - from(-2s)) - 8);
}

int Skill::scatter(int target, int sigma) {
  // 35 ms is to 5 ms as 28 quarters are to 4.
  return human_ ? random_.normal(sigma * (28 + quarters_above_two(target)) / 28) : 0;
}

SongTime Skill::timing_error(int target) { return SongTime(scatter(target, SongTime(35ms).count())); }

bool Skill::fumbles(int target) { return human_ && random_.below(400) < quarters_above_two(target); }

}  // namespace game

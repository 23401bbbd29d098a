#include "rules/skill.hpp"

#include <algorithm>

namespace game {

// The targets in the four seconds around one, beyond the eight that are two a second.
int Skill::quarters_above_two(int target) const {
  const auto from = [&](SongTime offset) {
    return std::ranges::lower_bound(chart_->targets, chart_->targets[target].time + offset, {},
                                    &Target::time);
  };
  return std::max(0, static_cast<int>(from(2s) - from(-2s)) - 8);
}

SongTime Skill::timing_error(int target) {
  if (!human_) return {};
  const SongTime sigma = 35ms + SongTime(5ms) * quarters_above_two(target) / 4;
  return SongTime(random_.normal(static_cast<int>(sigma.count())));
}

bool Skill::fumbles(int target) { return human_ && random_.below(400) < quarters_above_two(target); }

}  // namespace game

#pragma once

#include "modes/hop/sim.hpp"
#include "rules/skill.hpp"

namespace game::hop {

/// Presses once for each action, and keeps the key down through a hold.
class Bot {
 public:
  void play(const Level& level, const State& state, SongTime now, Skill& skill,
            std::vector<rb::Input>& inputs);

 private:
  int next_action_ = 0;
  std::optional<rb::Input> press_, release_;
};

}  // namespace game::hop

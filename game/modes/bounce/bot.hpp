#pragma once

#include "modes/bounce/sim.hpp"
#include "rules/skill.hpp"

namespace game::bounce {

/// Presses and releases two opposite keys, so that `held` (-1, 0 or 1) becomes `wanted`.
void hold_key(int& held, int wanted, Control negative, Control positive, SongTime now,
              std::vector<rb::Input>& inputs);

/// Steers with the arrows to one target after another.
class Bot {
 public:
  void play(const Level& level, const State& state, SongTime now, Skill& skill,
            std::vector<rb::Input>& inputs);

 private:
  void plan(const Level& level, const State& state, SongTime now, Skill& skill);

  int target_ = -1;
  int aim_ = 0;
  SongTime start_{}, wrong_until_{};
  int held_ = 0;
};

}  // namespace game::bounce

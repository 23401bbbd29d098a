#pragma once

#include "modes/ride/sim.hpp"
#include "rules/skill.hpp"

namespace game::ride {

/// Slaloms with the arrows where there is time for it, and uses the lane keys where there is not.
class Bot {
 public:
  void play(const Level& level, const State& state, SongTime now, Skill& skill,
            std::vector<rb::Input>& inputs);

 private:
  void plan_press(const Level& level, Skill& skill);
  void steer(const Level& level, const State& state, SongTime now, std::vector<rb::Input>& inputs);

  int gem_ = -1;           // The next to be struck.
  SongTime press_time_{};  // When, and in which lane, it means to strike it.
  int press_lane_ = 0;
  int held_ = -1;  // The control that is down.
  SongTime release_time_{};
  SongTime next_tap_ = SongTime::min();
};

}  // namespace game::ride

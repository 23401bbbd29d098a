#pragma once

#include "modes/raid/sim.hpp"
#include "rules/skill.hpp"

namespace game::raid {

/// Walks to the keys and the exit, meets a song's targets, and otherwise shoots whatever it sees.
class Bot {
 public:
  void play(const Level& level, const State& state, SongTime now, Skill& skill,
            std::vector<rb::Input>& inputs);

 private:
  struct Turn;

  void hold(const Turn& turn, Control control, bool down, std::optional<SongTime> time = {});
  Fixed look_at(const Turn& turn, Place place, std::optional<SongTime> at_once = {}) const;
  void plan_target(const Turn& turn, int target);
  void meet_targets(const Turn& turn);
  void choose_foe(const Turn& turn);
  bool fight(const Turn& turn);
  void walk(const Turn& turn, Place way);

  Route route_;
  unsigned held_ = 0;
  int target_ = -1;
  SongTime press_time_{};
  bool fumbles_ = false;
  Fixed aim_error_;
  int foe_ = -1;
  SongTime foe_seen_{};
};

}  // namespace game::raid

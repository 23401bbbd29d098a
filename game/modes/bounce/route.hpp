#pragma once

#include "modes/bounce/trial.hpp"
#include "rules/skill.hpp"

namespace game::bounce {

/// What the keys do during one step.
struct Keys {
  std::int8_t steering = 0, throttle = 0;
  bool jump = false;
};

struct Route {
  std::vector<Keys> steps;      ///< From time 0 to the finish, or else as far as it gets.
  std::optional<int> stuck_at;  ///< The furthest row that the ball could rest on, if no way was found.
};

/// Searches for a way to the finish under the real physics. It tries `pace` first, in rows a second.
Route find_route(const Course& course, int pace);

/// Names the row that no route gets past, if there is one.
std::vector<std::string> course_faults(const Map& map);

/// Studies the course, and then plays its route on the keys. The human bot goes at a gentler pace.
class TrialBot {
 public:
  void play(const Course& course, const Trial& trial, SongTime now, Skill& skill,
            std::vector<rb::Input>& inputs);

 private:
  std::optional<Route> route_;
  std::size_t next_step_ = 0;
  int steering_ = 0, throttle_ = 0;
};

}  // namespace game::bounce

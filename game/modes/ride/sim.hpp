#pragma once

#include "modes/ride/level.hpp"
#include "rasterbeat/runtime/input.hpp"
#include "rules/judge.hpp"

namespace game::ride {

/// `strike_lane` + n goes to lane n and strikes.
enum Control : int { steer_left, steer_right, strike, strike_lane };

struct State {
  int leg = 0;
  int lane = lane_count / 2;  ///< It changes at once; the view eases the ship across.
  int rail = -1;              ///< The gem whose rail the ship is on, if any.
  int rail_key = -1;          ///< The control that struck it, while that stays down.
  int next_obstacle = 0, next_bonus = 0;
  SongTime launched = -1h;  ///< When the last bonus threw the ship up.
  SongTime struck = -1h;    ///< When the last strike was made, hit or not.
  int announced_ribbon = -1;

  /// The ribbon that the ship is over.
  int ribbon(const Level& level) const { return (level.legs[leg].ribbon * lane_count + lane) / lane_count; }

  void hash_fields(rb::Hasher& hasher) const {
    hasher.add(leg, lane, rail, rail_key, next_obstacle, next_bonus, launched, struck, announced_ribbon);
  }
};

/// Events of kind `hurt` and `bonus` carry an index into the level's obstacles and bonuses.
void simulate(const Level& level, State& state, SongTime now, std::span<const rb::Input> inputs,
              Judge& judge);

}  // namespace game::ride

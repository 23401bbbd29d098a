#pragma once

#include "modes/bounce/level.hpp"
#include "rasterbeat/runtime/input.hpp"
#include "rules/judge.hpp"

namespace game::bounce {

/// How far the ball goes sideways in a step, at most.
inline constexpr int stride = steering_speed * tile / rb::steps_per_second;

/// The ball's way along the track and its height follow from the time. The player decides only `x`.
struct State {
  int x = columns / 2 * tile;
  bool left_down = false, right_down = false;
  int heading = 0;     ///< -1, 0 or 1, from the keys. The later of two wins.
  int steps_held = 0;  ///< A key starts the ball slowly, so that a tap is a nudge.
  int pull = 0;        ///< How far the mouse is ahead of the ball.
  int next_target = 0, next_checkpoint = 0;
  int landing = 0;                   ///< The last one reached.
  bool fell = false;                 ///< It missed that pad.
  std::optional<SongTime> left_run;  ///< When it left that pad's run too soon, or fell past it.
  bool on_run = false;               ///< The run's prize is still to be won.

  void hash_fields(rb::Hasher& hasher) const {
    hasher.add(x, left_down, right_down, heading, steps_held, pull, next_target, next_checkpoint, landing,
               fell, left_run.value_or(SongTime::min()), on_run);
  }
};

void simulate(const Level& level, State& state, SongTime now, std::span<const rb::Input> inputs,
              Judge& judge);

}  // namespace game::bounce

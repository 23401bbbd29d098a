#pragma once

#include "menu/lobby.hpp"

namespace game {

/// A level, and how it is to be played.
struct Plan {
  Level level;
  std::optional<int> part;  ///< That its chart follows. None is the tune.
  bool autoplay = false;
  std::optional<Replay> replay;
  std::optional<int> practice_speed;  ///< In percent. A practice loops, and cannot be failed.
  rb::Arrangement arrangement = rb::Arrangement::detect;
  std::optional<int> bundled_map;  ///< Its place among the mode's own, from 0.

  /// Hears of each attempt once, when it is over or given up.
  std::function<void(const Playthrough&)> on_end;
  /// Hears of another instrument that the results chose.
  std::function<void(std::optional<int>)> on_part;
};

/// Starts the game in place of the menus. A person's best is kept. Throws if it cannot start.
void play(Lobby& lobby, Plan plan);

/// The instrument `step` on from `part`, by how much they draw the ear. None is the tune.
std::optional<int> other_part(const rb::Song& song, std::optional<int> part, int step);
std::string part_name(const rb::Song& song, std::optional<int> part);

}  // namespace game

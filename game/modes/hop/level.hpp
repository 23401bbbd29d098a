#pragma once

#include <vector>

#include "rules/outline.hpp"

namespace game::hop {

/// These are also the mode's controls.
enum Move : int { jump, duck, strike };
inline constexpr int move_count = 3;

inline constexpr SongTime least_action_gap = 160ms, least_jump_gap = 400ms;
inline constexpr int highest_ground = 32;  ///< Pixels.
inline constexpr int scenery_count = 3;

/// How long each move lasts if nothing cuts it short.
inline constexpr std::array<SongTime, move_count> move_lengths{480ms, 380ms, 220ms};

/// A target that needs a press. Those between it and the next are its coins.
struct Action {
  SongTime time{};
  SongTime hold_end{};  ///< Its own time, if it is no hold.
  SongTime finish{};    ///< When the hero is running again, which is before the next action.
  int target = 0;
  Move move = strike;
  int ground = 0;  ///< The height of the ground here.

  bool held() const { return hold_end > time; }
};

struct SceneChange {
  SongTime time{};
  int scenery = 0;
};

struct Level {
  const Outline* outline = nullptr;
  std::vector<Action> actions;      ///< At least one.
  std::vector<int> action_of;       ///< For each target: its own action, or the one that wins it.
  std::vector<SceneChange> scenes;  ///< The first lies before the start.

  bool is_coin(int target) const { return actions[action_of[target]].target != target; }

  /// From 0 to highest_ground.
  int ground_at(SongTime time) const;
};

/// `outline` must outlive the level.
Level build_level(const Outline& outline);

}  // namespace game::hop

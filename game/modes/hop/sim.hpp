#pragma once

#include "modes/hop/level.hpp"
#include "rasterbeat/runtime/input.hpp"
#include "rules/judge.hpp"

namespace game::hop {

struct State {
  Move move = strike;                  ///< The latest one,
  SongTime began = -1h, finish = -1h;  ///< and its span. Outside it the hero runs.
  bool sustained = false;              ///< It met a hold.
  int holding = -1;                    ///< The action whose key must stay down, if any.
  int dropped = -1;                    ///< The last action whose key was let go too soon.

  bool busy(SongTime now) const { return now < finish; }

  /// Pixels between the hero's feet and the ground.
  int lift(SongTime now) const;

  void hash_fields(rb::Hasher& hasher) const { hasher.add(move, began, finish, sustained, holding, dropped); }
};

void simulate(const Level& level, State& state, SongTime now, std::span<const rb::Input> inputs,
              Judge& judge);

}  // namespace game::hop

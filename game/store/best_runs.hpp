#pragma once

#include <filesystem>

#include "rules/playthrough.hpp"

// The quickest finish of each map is kept as a replay under XDG_DATA_HOME. It is the ghost to race, and the
// proof that unlocks the next map.
namespace game {

/// Throws if there is one that cannot be read.
std::optional<Replay> load_best_run(const Mode& mode, const Map& map);

/// Keeps a game that cleared its map, unless a quicker one is kept. Returns whether it did.
/// Throws instead of replacing a damaged one.
bool offer_best_run(const Playthrough& game);
bool offer_best_run(const Mode& mode, const Replay& run);

}  // namespace game

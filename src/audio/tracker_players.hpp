#pragma once

#include <memory>

#include "audio/skimmer.hpp"
#include "rasterbeat/audio/player.hpp"

namespace rb {

/// For a song whose source is a Module.
std::unique_ptr<Player> make_module_player(const Song& song, const PlayerOptions& options);
std::unique_ptr<Skimmer> skim_module(const Song& song);

/// For a song whose source is a ForeignModule.
std::unique_ptr<Player> make_foreign_player(const Song& song, const PlayerOptions& options);
std::unique_ptr<Skimmer> skim_foreign(const Song& song);

}  // namespace rb

#pragma once

#include <memory>

#include "audio/skimmer.hpp"
#include "audio/synthesiser.hpp"

namespace rb {

/// The player leaves `synthesiser` alone until it first renders, and then takes it over. So it can be made
/// while the player that it will replace is still sounding on another thread.
std::unique_ptr<Player> make_midi_player(const Song& song, const PlayerOptions& options,
                                         std::shared_ptr<Synthesiser> synthesiser);

/// The synthesiser runs at its sketch rate. The song must outlive the skimmer.
std::unique_ptr<Skimmer> skim_midi(const Song& song, const std::shared_ptr<Synthesiser>& synthesiser);

}  // namespace rb

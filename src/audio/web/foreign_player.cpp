#include "audio/tracker_players.hpp"

namespace rb {

std::unique_ptr<Player> make_foreign_player(const Song&, const PlayerOptions&) {
  throw Error("the web build plays only MIDI and MOD");
}

std::unique_ptr<Skimmer> skim_foreign(const Song&) { throw Error("the web build plays only MIDI and MOD"); }

}  // namespace rb

#pragma once

#include <memory>
#include <string>

#include "rasterbeat/audio/player.hpp"

namespace rb {

class Synthesiser;

/// Makes players that take turns, and so can share one loaded SoundFont: once a player has rendered, those
/// made before it must not.
class PlayerMaker {
 public:
  /// MIDI can be synthesised at a fraction of the usual rate, which costs that fraction of the time.
  explicit PlayerMaker(int midi_rate_divisor = 1) : midi_rate_divisor_(midi_rate_divisor) {}

  std::unique_ptr<Player> make(const Song& song, PlayerOptions options);
  /// The frames a second of this song's players.
  int rate(const Song& song) const;

 private:
  int midi_rate_divisor_;
  std::string soundfont_;
  std::shared_ptr<Synthesiser> synthesiser_;
};

}  // namespace rb

#pragma once

#include <string>

#include "audio/player_maker.hpp"

namespace rb {

/// Finds how loud a song is by listening to short excerpts of it.
class LoudnessMeter {
 public:
  /// The factor that brings the song's player to the common loudness.
  float gain_for(const Song& song, const std::string& soundfont);

 private:
  PlayerMaker players_{3};
};

}  // namespace rb

#pragma once

#include <future>
#include <memory>
#include <string>

#include "audio/skimmer.hpp"
#include "audio/synthesiser.hpp"

namespace rb {

/// A synthesiser that stays loaded until another SoundFont is asked for.
class KeptSynthesiser {
 public:
  explicit KeptSynthesiser(int rate) : rate_(rate) {}

  const std::shared_ptr<Synthesiser>& with(const std::string& soundfont);
  /// Has another thread load it. Returns whether `with` would now be quick.
  bool prepare(const std::string& soundfont);

 private:
  int rate_;
  std::string soundfont_, coming_soundfont_;
  std::shared_ptr<Synthesiser> synthesiser_;
  std::future<std::unique_ptr<Synthesiser>> coming_;
};

/// Makes players that take turns, and so can share one loaded SoundFont: once a player has rendered, those
/// made before it must not.
class PlayerMaker {
 public:
  std::unique_ptr<Player> make(const Song& song, PlayerOptions options);
  /// Skimmers take turns among themselves, and leave the players alone. The song must outlive its skimmer.
  std::unique_ptr<Skimmer> skim(const Song& song, const std::string& soundfont);
  /// In turn, since FluidSynth sets up its tables without a lock.
  bool prepare(const std::string& soundfont) {
    return for_players_.prepare(soundfont) && for_skimmers_.prepare(soundfont);
  }

 private:
  KeptSynthesiser for_players_{sample_rate}, for_skimmers_{Synthesiser::sketch_rate};
};

}  // namespace rb

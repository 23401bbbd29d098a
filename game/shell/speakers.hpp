#pragma once

#include <map>
#include <string>

#include "rasterbeat/audio/mixer.hpp"

namespace game {

/// A mixer, with the effects that it may still be playing. One serves all screens, so a SoundFont loads once.
class Speakers {
 public:
  /// One of assets/sounds, loaded on first use.
  const rb::Sound& sound(std::string_view name);

  rb::Mixer mixer;

 private:
  std::map<std::string, rb::Sound, std::less<>> sounds_;
};

/// A volume setting as a gain.
inline float share(int percent) { return static_cast<float>(percent) / 100; }

}  // namespace game

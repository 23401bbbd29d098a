#include "shell/speakers.hpp"

#include "rasterbeat/io/assets.hpp"
#include "rasterbeat/io/wav.hpp"

namespace game {

const rb::Sound& Speakers::sound(std::string_view name) {
  if (const auto loaded = sounds_.find(name); loaded != sounds_.end()) return loaded->second;
  return sounds_.emplace(name, rb::load_wav(rb::asset_path("sounds/" + std::string(name) + ".wav")))
      .first->second;
}

}  // namespace game

#include "modes/modes.hpp"

#include "modes/bounce/bounce.hpp"
#include "modes/hop/hop.hpp"
#include "modes/raid/raid.hpp"
#include "modes/ride/ride.hpp"

namespace game {

std::span<const Mode* const> all_modes() {
  static constexpr std::array modes{&ride::mode, &bounce::mode, &raid::mode, &hop::mode};
  return modes;
}

const Mode& mode_named(std::string_view name) {
  for (const Mode* mode : all_modes()) {
    if (mode->name == name) return *mode;
  }
  throw rb::Error("this version of Rasterbeat has no mode '" + std::string(name) + "'");
}

}  // namespace game

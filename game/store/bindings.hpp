#pragma once

#include <vector>

#include "rules/mode.hpp"
#include "store/settings.hpp"

namespace game {

enum class Device : std::uint8_t { keyboard, pad };

/// Such as "ride_keys" or "ride_buttons".
std::string bindings_name(const Mode& mode, Device device);

/// The player's choice, or else the mode's own.
rb::Key key_for(const Mode& mode, const Action& action, Device device, const Settings& settings);

/// Every key and button that does something. A mode's spare keys work unless the player has taken them.
std::vector<Binding> bindings_for(const Mode& mode, const Settings& settings);

/// Why `key` cannot be given to an action beside those in `taken`, or nothing if it can. It is to follow the
/// key's name.
std::string objection_to(rb::Key key, Device device, const ChosenKeys& taken);

}  // namespace game

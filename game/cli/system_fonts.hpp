#pragma once

#include "hud/lettering.hpp"

namespace game {

/// The desktop's Typesetter.
rb::Surface set_in_system_fonts(const TextBox& box);

}  // namespace game

#pragma once

#include "rules/mode.hpp"

namespace game::hop {

/// A side-scrolling runner in sixteen of the Amstrad CPC's colours.
extern const Mode mode;

}  // namespace game::hop

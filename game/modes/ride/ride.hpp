#pragma once

#include "rules/mode.hpp"

namespace game::ride {

/// A flight along ribbons whose heights follow the song's parts.
extern const Mode mode;

}  // namespace game::ride

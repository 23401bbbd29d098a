#pragma once

#include "rules/mode.hpp"

namespace game::raid {

/// A first-person shooter whose maze is the song, or a Tiled map.
extern const Mode mode;

}  // namespace game::raid

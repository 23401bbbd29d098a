#pragma once

#include "rules/mode.hpp"

namespace game::bounce {

/// A ball that lands on the notes, and a time trial on painted levels.
extern const Mode mode;

}  // namespace game::bounce

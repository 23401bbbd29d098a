#pragma once

#include "rules/mode.hpp"

namespace game {

std::span<const Mode* const> all_modes();

/// Throws if there is none of that name.
const Mode& mode_named(std::string_view name);

}  // namespace game

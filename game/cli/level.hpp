#pragma once

#include "cli/request.hpp"
#include "shell/level.hpp"

namespace game {

/// The request's input, or with `--level` one of its mode's own maps, or with neither a bundled song.
std::filesystem::path input_path(const Request& request);

Level open_level(const Request& request);

}  // namespace game

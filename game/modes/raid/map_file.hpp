#pragma once

#include "rules/map.hpp"

namespace game::raid {

/// Reads a Tiled map. docs/raid.md says what its layers and objects mean.
Map read_map(const std::string& path);

/// Why the map cannot be finished: a missing start or exit, or a key or exit that cannot be reached.
std::vector<std::string> map_faults(const Map& map);

}  // namespace game::raid

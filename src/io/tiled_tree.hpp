#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

namespace rb {

/// A map, tileset or template in the shape of Tiled's JSON format, whichever format its file has.
/// Values that come from XML are all text.
nlohmann::json read_tiled_tree(const std::filesystem::path& path);

}  // namespace rb

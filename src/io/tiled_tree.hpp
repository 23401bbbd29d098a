#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

namespace rb {

/// A map, tileset or template in the shape of Tiled's JSON format, whichever format its file has.
/// Values that come from XML are all text.
nlohmann::json read_tiled_tree(const std::filesystem::path& path);

/// What the JSON library says, without its own code for it.
std::string cause_of(const nlohmann::json::exception& error);

}  // namespace rb

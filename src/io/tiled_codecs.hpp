#pragma once

#include <nlohmann/json.hpp>

#include "rasterbeat/core/bytes.hpp"

// What reading Tiled's files takes from libraries other than JSON's.
namespace rb {

inline constexpr int max_tiled_depth = 64;
inline constexpr std::string_view tiled_too_deep = "its elements are nested past the limit of 64";

double strtod_in_c_locale(const char* text, char** end);

/// See `read_tiled_tree`.
nlohmann::json tree_of_xml(Bytes bytes, const std::string& file);

/// The bytes of a layer that is in Base64, and should have `size` of them.
std::vector<std::uint8_t> unpack_layer(const std::string& encoded, const std::string& compression,
                                       std::size_t size);

}  // namespace rb

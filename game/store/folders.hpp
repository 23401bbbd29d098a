#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "rasterbeat/core/bytes.hpp"

namespace game {

/// Ours under XDG_CONFIG_HOME and XDG_DATA_HOME.
std::filesystem::path config_folder();
std::filesystem::path data_folder();

/// Nothing if there is no such file yet.
std::optional<std::vector<std::uint8_t>> read_stored(const std::filesystem::path& path,
                                                     std::size_t max_bytes);

/// Makes its folder if need be.
void write_stored(const std::filesystem::path& path, rb::Bytes bytes);

}  // namespace game

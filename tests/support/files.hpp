#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace test {

std::vector<std::uint8_t> bytes_of(const std::filesystem::path& file);

/// A file or folder of this project.
std::filesystem::path project_path(std::string_view relative);

/// A file or folder under RASTERBEAT_CORPUS. Without that variable there is none, and the test skips.
std::optional<std::filesystem::path> corpus_path(std::string_view relative);

/// The files under RASTERBEAT_SONGS, sorted. Without that variable there are none, and the test skips.
std::vector<std::filesystem::path> packaged_songs();

}  // namespace test

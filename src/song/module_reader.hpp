#pragma once

#include <optional>
#include <string_view>

#include "rasterbeat/song/song.hpp"

namespace rb {

/// Reads a tracker module of any format, or gives nothing if the bytes are none. `dialect` applies to
/// ProTracker modules alone. The song has no hash or analysis yet, and its title may be empty. Throws an
/// Error if the module is damaged, is cut short before its first note, or is past a limit.
std::optional<Song> read_module(Bytes bytes, std::string_view name, Dialect dialect);

/// The formats that libxmp reads. A build without libxmp supplies one that gives nothing.
std::optional<Song> read_foreign_module(Bytes bytes, std::string_view name);

}  // namespace rb

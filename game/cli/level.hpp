#pragma once

#include "cli/request.hpp"

namespace game {

/// What a command plays: a song's chart, or a map with some music behind it.
struct Level {
  const Mode* mode = nullptr;
  Outline outline;
  std::shared_ptr<const rb::Song> song;
  std::filesystem::path song_path;
};

/// The mode whose maps have this file's extension, if any.
const Mode* mode_of_map(const std::filesystem::path& path);

/// The request's input, or with `--level` one of its mode's own maps, or with neither a bundled song.
std::filesystem::path input_path(const Request& request);

/// The level of a map file, with no music yet.
Outline map_outline(const Mode& mode, const std::filesystem::path& path, Difficulty difficulty);

/// One of the bundled tracker songs, for a map.
std::filesystem::path background_music(std::uint64_t choice);

Level open_level(const Request& request);

}  // namespace game

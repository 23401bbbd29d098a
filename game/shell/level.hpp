#pragma once

#include <filesystem>

#include "rules/playthrough.hpp"
#include "store/song_file.hpp"

namespace game {

/// What is played: a song's chart, or a map with some music behind it.
struct Level {
  const Mode* mode = nullptr;
  Outline outline;
  std::shared_ptr<const rb::Song> song;
  std::filesystem::path song_path;
};

inline constexpr std::string_view bundled_midi = "songs/night-ferry.mid";

/// The enumerator that stands where `name` does among `names`.
template <class Enum>
Enum named(std::span<const std::string_view> names, std::string_view name) {
  return static_cast<Enum>(std::ranges::find(names, name) - names.begin());
}

std::string_view title_of(const Level& level);

/// Follows `part`, or the tune. Throws if the song has no notes or no such part.
Level song_level(const Mode& mode, std::shared_ptr<const rb::Song> song, Difficulty difficulty,
                 std::optional<int> part = {});

bool has_targets(const Outline& outline, SongTime from, SongTime to);

/// With only the targets from `from` until `to`, of which there must be one.
Outline excerpt(Outline outline, SongTime from, SongTime to);

/// The mode whose maps have this file's extension, if any.
const Mode* mode_of_map(const std::filesystem::path& path);

/// The level of a map file, with no music yet.
Outline map_outline(const Mode& mode, const std::filesystem::path& path, Difficulty difficulty);

/// One of the bundled tracker songs, for a map or the menus.
std::filesystem::path background_music(std::uint64_t choice);
std::shared_ptr<const rb::Song> open_background_music(std::uint64_t choice);

Level map_level(const Mode& mode, Outline outline);

/// One of the mode's own, from 0.
Map bundled_map(const Mode& mode, int index);
Level bundled_level(const Mode& mode, int index, Difficulty difficulty);

/// What has been played so far, with the identity of its song.
Replay replay_of(const Playthrough& game, const rb::Song& song, rb::Arrangement arrangement);

/// Where and why the replay plays out differently today, if it does.
std::optional<std::string> verify(const Replay& replay);

}  // namespace game

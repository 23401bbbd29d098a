#include "cli/replay_file.hpp"

#include <fmt/core.h>

#include "modes/modes.hpp"
#include "rasterbeat/io/file.hpp"

namespace game {

namespace fs = std::filesystem;

namespace {

fs::path song_path_for(const Replay& replay, const Request& request) {
  if (replay.outline.is_map()) return background_music(replay.outline.seed);
  if (!request.song.empty()) return request.song;
  const fs::path folder = fs::path(request.input).parent_path();
  const fs::path song = replay.song_path;
  for (const fs::path& place : {folder / song, folder / song.filename()}) {
    if (std::error_code unreachable; fs::is_regular_file(place, unreachable)) return place;
  }
  throw rb::Error(request.input,
                  fmt::format("its song, {}, is not found: name it with --song", replay.song_path));
}

}  // namespace

void save_replay(const Request& request, const Playthrough& game, const rb::Song& song,
                 const fs::path& song_path) {
  const fs::path path = request.save_replay;
  Replay replay = replay_of(game, song, named<rb::Arrangement>(arrangement_names, request.arrangement));
  // Replays get shared, and an absolute path would give away the player's folders.
  if (!replay.outline.is_map())
    replay.song_path = fs::proximate(song_path, fs::absolute(path).parent_path()).generic_string();
  rb::write_file(path, encode_replay(replay));
}

// A pipe can be read only once, so it is taken for a song.
bool is_replay_file(const fs::path& path) {
  std::error_code missing;
  return fs::is_regular_file(path, missing) && is_replay(rb::read_file(path, max_replay_bytes));
}

Replay load_replay(const fs::path& path) {
  return decode_replay(rb::read_file(path, max_replay_bytes), path.string());
}

Level open_level_of(const Replay& replay, const Request& request) {
  const Request of_song{.input = song_path_for(replay, request).string(),
                        .dialect = std::string(dialect_names[static_cast<int>(replay.dialect)]),
                        .arrangement = std::string(arrangement_names[static_cast<int>(replay.arrangement)])};
  rb::Song song = open_song(of_song);
  if (!replay.outline.is_map()) expect_song(replay, song, of_song.input);
  return {&mode_named(replay.mode), replay.outline, std::make_shared<rb::Song>(std::move(song)),
          of_song.input};
}

}  // namespace game

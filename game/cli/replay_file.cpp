#include "cli/replay_file.hpp"

#include <fmt/core.h>

#include "cli/song_opener.hpp"
#include "modes/modes.hpp"
#include "rasterbeat/io/download.hpp"
#include "rasterbeat/io/file.hpp"
#include "store/folders.hpp"
#include "store/library.hpp"

namespace game {

namespace fs = std::filesystem;

namespace {

struct FoundSong {
  rb::Song song;
  fs::path path;
};

void refuse_settled_options(const Request& request) {
  for (const char* option : {"--mode", "--difficulty", "--part", "--level", "--bot", "--dialect",
                             "--arrangement", "--autoplay", "--save-replay"}) {
    if (std::ranges::count(request.given, option) > 0)
      throw UsageError(request.input,
                       fmt::format("a replay is shown as it was played, so it takes no {}", option));
  }
}

FoundSong song_at(const fs::path& path, const Replay& replay) {
  rb::Song song = SongOpener().read(path.string(), {replay.dialect, replay.arrangement});
  expect_song(replay, song, path.string());
  return {std::move(song), path};
}

// Only on this machine: a replay from a stranger must not start a download.
FoundSong find_song(const Replay& replay, const fs::path& replay_path) {
  std::optional<rb::Error> first_failure;
  const fs::path folder = replay_path.parent_path(), path = replay.song_path;
  for (const fs::path& place : {folder / path, folder / path.filename()}) {
    std::error_code unreachable;
    if (rb::is_url(place.string()) || !fs::is_regular_file(SongAddress::of(place.string()).file, unreachable))
      continue;
    try {
      return song_at(place, replay);
    } catch (const rb::Error& error) {
      if (!first_failure) first_failure = error;
    }
  }
  const Library library(data_folder());
  const auto card =
      std::ranges::find(library.songs(), SongId{replay.song_hash, replay.dialect}, &SongCard::id);
  if (card != library.songs().end()) {
    rb::Song song = library.open(card->id, replay.arrangement);
    expect_song(replay, song, card->place);
    return {std::move(song), card->place};
  }
  if (first_failure) throw rb::Error(*first_failure);
  const std::string name = path.empty() ? "" : fmt::format(", {},", replay.song_path);
  throw rb::Error(replay_path.string(), fmt::format("its song{} is not found: name it with --song", name));
}

// Replays get shared, and an absolute path or a whole URL could give away the player's folders or keys.
std::string name_in_replay(const std::string& song, const fs::path& replay_path) {
  if (!rb::is_url(song)) return fs::proximate(song, fs::absolute(replay_path).parent_path()).generic_string();
  const auto [url, member] = SongAddress::of(song);
  return member_place(rb::url_file_name(url), member);
}

}  // namespace

void save_replay(const Request& request, const Playthrough& game, const rb::Song& song,
                 const fs::path& song_path) {
  const fs::path path = request.save_replay;
  Replay replay = replay_of(game, song, named<rb::Arrangement>(arrangement_names, request.arrangement));
  if (!replay.outline.is_map()) replay.song_path = name_in_replay(song_path.string(), path);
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
  refuse_settled_options(request);
  const Mode& mode = mode_named(replay.mode);
  if (replay.outline.is_map()) return map_level(mode, replay.outline);
  auto [song, path] = request.song.empty() ? find_song(replay, request.input) : song_at(request.song, replay);
  for (const std::string& warning : song.warnings) report(path.string() + ": " + warning);
  return {&mode, replay.outline, std::make_shared<rb::Song>(std::move(song)), path};
}

}  // namespace game

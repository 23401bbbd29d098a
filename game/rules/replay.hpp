#pragma once

#include <string>

#include "rasterbeat/runtime/input.hpp"
#include "rules/judge.hpp"
#include "rules/outline.hpp"

namespace game {

inline constexpr std::size_t max_replay_bytes = std::size_t{64} << 20;

/// A game as it was played. The format is in docs/replays.md.
struct Replay {
  std::uint64_t song_hash = 0;
  rb::Dialect dialect = rb::Dialect::protracker;
  rb::Arrangement arrangement = rb::Arrangement::detect;
  std::string song_path;  ///< Where the song was, as a first place to look.

  std::string mode;
  int rules_version = 0;
  Outline outline;
  std::vector<rb::Input> inputs;
  std::vector<std::uint64_t> checkpoints;  ///< The state's hash after each second.

  SongTime stopped{};
  bool cleared = false;
  Tally tally;
  std::uint64_t hash = 0;
};

bool is_replay(rb::Bytes bytes);

std::vector<std::uint8_t> encode_replay(const Replay& replay);

/// Throws if the bytes are no replay, are damaged, or are of a newer format.
Replay decode_replay(rb::Bytes bytes, std::string_view name);

/// Throws unless `song`, read from the file `name`, is the one that the replay was played on.
void expect_song(const Replay& replay, const rb::Song& song, std::string_view name);

}  // namespace game

#pragma once

#include "cli/level.hpp"

namespace game {

/// To the request's `--save-replay`.
void save_replay(const Request& request, const Playthrough& game, const rb::Song& song,
                 const std::filesystem::path& song_path);

bool is_replay_file(const std::filesystem::path& path);
Replay load_replay(const std::filesystem::path& path);

/// With the song that `--song` names, else the one where it was when played, else the one beside the replay.
/// Throws if that is the wrong song.
Level open_level_of(const Replay& replay, const Request& request);

}  // namespace game

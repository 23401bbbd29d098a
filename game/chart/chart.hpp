#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "rasterbeat/song/song.hpp"

namespace game {

using namespace rb::literals;
using rb::SongTime;

enum class Difficulty : std::uint8_t { easy, normal, hard, expert };
inline constexpr std::array<std::string_view, 4> difficulty_names{"easy", "normal", "hard", "expert"};

inline constexpr int lane_count = 5;

/// The onset of a real note, which the player has to meet.
struct Target {
  SongTime time{};
  SongTime length{};  ///< The note's own. It may reach past the next target.
  int part = 0;
  int key = 60;
  int lane = 2;  ///< 0 for low notes to 4 for high ones.
  friend bool operator==(const Target&, const Target&) = default;
};

struct Chart {
  Difficulty difficulty = Difficulty::normal;
  std::vector<Target> targets;  ///< In order of time.
};

/// Follows `part`, or the song's lead. Throws if the song has no notes or no such part.
Chart make_chart(const rb::Song& song, Difficulty difficulty, std::optional<int> part = {});

/// For each of the song's notes, whether it belongs to the tune that `chart` follows, and so drops out of the
/// mix on a miss. The chart may come from a replay, made by an older generator.
std::vector<bool> tune_notes(const rb::Song& song, const Chart& chart);

}  // namespace game

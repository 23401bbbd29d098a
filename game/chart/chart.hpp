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

/// Successive targets that are closer than this lie in different lanes.
inline constexpr SongTime least_gap_in_lane = 160ms;
/// The span of `Limits::most_in_burst`.
inline constexpr SongTime burst_span = 4s;
/// Targets further apart leave a hole, if a note starts `hole_margin` or more from both.
inline constexpr SongTime longest_wait = 4s, hole_margin = 1s;
/// The most that a gap between onsets adds to a song's sounding time.
inline constexpr SongTime longest_sounding_gap = 2s;

/// What a difficulty promises. Rates are targets in 100 seconds of sounding time.
struct Limits {
  int least_rate = 0, most_rate = 0;
  int most_in_burst = 0;
  SongTime least_gap{};
  int lowest_lane = 0, highest_lane = lane_count - 1;
};

constexpr Limits limits_of(Difficulty difficulty) {
  constexpr std::array<Limits, 4> table{{
      {80, 200, 12, 300ms, 1, 3},
      {150, 320, 18, 180ms},
      {220, 480, 26, 120ms},
      {280, 700, 36, 80ms},
  }};
  return table[static_cast<int>(difficulty)];
}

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

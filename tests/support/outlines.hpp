#pragma once

#include "rasterbeat/core/random.hpp"
#include "rules/outline.hpp"
#include "support/files.hpp"

namespace test {

using namespace rb::literals;

inline rb::Song song_at(const std::filesystem::path& path) {
  return rb::read_song(bytes_of(path), path.string());
}

inline game::Outline outline_of(const rb::Song& song, game::Difficulty difficulty) {
  return game::make_outline(song, game::make_chart(song, difficulty));
}

/// A song of three parts that is nothing but these targets.
inline game::Outline outline_of(std::vector<game::Target> targets) {
  return {.chart = {game::Difficulty::normal, std::move(targets)}, .parts = {1, 0, 2}};
}

/// Bursts, holds, rests and changes of part, as tight as the difficulty allows.
inline game::Outline random_outline(std::uint64_t seed) {
  constexpr std::array<rb::SongTime, 4> least_gaps{300ms, 180ms, 120ms, 80ms};
  constexpr std::array most_in_four_seconds{12, 18, 26, 36};
  const std::size_t difficulty = seed % 4;
  rb::Random random{seed};
  game::Outline outline = outline_of({});
  outline.chart.difficulty = static_cast<game::Difficulty>(difficulty);
  outline.seed = seed;
  std::vector<game::Target>& targets = outline.chart.targets;
  game::Target next{.time = rb::SongTime{random.below(100'000)}};
  for (int count = random.between(1, 150); count > 0; --count) {
    targets.push_back(next);
    const int longest = random.percent(4) ? 600'000 : random.percent(50) ? 40'000 : 100;
    next.time += least_gaps[difficulty] + rb::SongTime{random.below(longest)};
    if (const auto oldest = std::ssize(targets) - most_in_four_seconds[difficulty]; oldest >= 0) {
      next.time = std::max(next.time, targets[oldest].time + 4001ms);
    }
    do {
      next.lane = difficulty == 0 ? random.between(1, 3) : random.below(game::lane_count);
    } while (next.lane == targets.back().lane && next.time - targets.back().time < 160ms);
    next.key = 55 + 3 * next.lane;
    next.length = rb::SongTime{random.below(80'000)};
    if (random.percent(5)) next.part = random.below(3);
  }
  for (rb::SongTime beat{}; beat < next.time; beat += 450ms) outline.beats.push_back(beat);
  outline.accents = outline.beats;
  outline.sections = {{0s, next.time / 2, 0, 40}, {next.time / 2, next.time, 1, 100}};
  return outline;
}

}  // namespace test

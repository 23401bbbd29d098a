#include "rules/outline.hpp"

#include <algorithm>
#include <numeric>

namespace game {
namespace {

constexpr SongTime run_out = 1500ms;
constexpr SongTime map_freeze = 1s;
constexpr SongTime map_time_limit = 30min;
constexpr SongTime shortest_hold = 500ms;
constexpr SongTime longest_hold = 8s;
constexpr SongTime rest_after_hold = 120ms;
constexpr SongTime accent_spacing = 500ms;

// Parts that carry targets come first, then the loudest. The first stands in the middle and the others on
// alternate sides of it, so that leaps are short.
std::vector<int> featured_parts(const rb::Song& song, const Chart& chart) {
  std::vector<std::pair<int, std::int64_t>> weight(song.parts.size());
  for (const Target& target : chart.targets) ++weight[target.part].first;
  for (const rb::Note& note : song.notes) weight[note.part].second += note.loudness;
  std::vector<int> ranked(song.parts.size());
  std::iota(ranked.begin(), ranked.end(), 0);
  std::ranges::stable_sort(ranked, [&](int a, int b) { return weight[a] > weight[b]; });
  ranked.resize(std::min<std::size_t>(ranked.size(), max_featured_parts));

  std::vector<int> parts;
  for (const int part : ranked) parts.insert(parts.size() % 2 == 0 ? parts.end() : parts.begin(), part);
  return parts;
}

// A song without drums has its accents in whatever plays.
std::vector<SongTime> accents(const rb::Song& song) {
  const bool has_drums = std::ranges::count(song.parts, rb::Role::drums, &rb::Part::role) > 0;
  std::vector<SongTime> times;
  SongTime onset = SongTime::min();
  int force = 0;
  int strongest = 0;
  for (const rb::Note& note : song.notes) {
    if (has_drums && song.parts[note.part].role != rb::Role::drums) continue;
    force = (note.start == onset ? force : 0) + note.loudness;
    onset = note.start;
    if (times.empty() || onset / accent_spacing != times.back() / accent_spacing) {
      times.push_back(onset);
    } else if (force > strongest) {
      times.back() = onset;
    } else {
      continue;
    }
    strongest = force;
  }
  return times;
}

}  // namespace

SongTime Outline::start() const { return is_map() ? -map_freeze : chart.targets.front().time - count_in; }

SongTime Outline::end() const {
  return is_map() ? map_time_limit : hold_end(static_cast<int>(chart.targets.size()) - 1) + run_out;
}

SongTime Outline::hold_end(int target) const {
  const Target& held = chart.targets[target];
  const SongTime length = std::min(held.length, longest_hold);
  const bool last = target + 1 == std::ssize(chart.targets);
  const SongTime room = last ? longest_hold + rest_after_hold : chart.targets[target + 1].time - held.time;
  if (std::min(length, room) < shortest_hold) return held.time;
  return held.time + std::min(length, room - rest_after_hold);
}

Outline make_outline(const rb::Song& song, Chart chart) {
  std::vector<int> parts = featured_parts(song, chart);
  return {std::move(chart), std::move(parts), accents(song), song.beats, song.structure.sections, song.hash};
}

}  // namespace game

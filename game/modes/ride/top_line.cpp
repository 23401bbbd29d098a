#include "modes/ride/top_line.hpp"

#include "modes/ride/curves.hpp"

namespace game::ride {
namespace {

constexpr SongTime closest_marks = 60ms;
constexpr SongTime shortest_mark = 50ms;
constexpr SongTime legato_overlap = 80ms;
constexpr SongTime longest_cover = 1s;  // After this, a held note no longer masks those under it.
constexpr int narrowest_range = 7;      // Semitones: a trill should not look like a leap.
constexpr int outliers_percent = 3;
constexpr float ring_seconds = 0.22F;

struct Onset {
  SongTime start, end;
  int part, height, loudness;
};

std::vector<Onset> top_onsets(const rb::Song& song, const std::vector<bool>& chosen) {
  std::vector<Onset> onsets;
  for (std::size_t index = 0; index < song.notes.size(); ++index) {
    if (!chosen[index]) continue;
    const rb::Note& note = song.notes[index];
    const bool drum = song.parts[note.part].role == rb::Role::drums;
    const Onset onset{note.start, note.start + std::max(drum ? 0s : note.length, shortest_mark), note.part,
                      drum ? note.loudness : note.key, note.loudness};
    if (onsets.empty()) {
      onsets.push_back(onset);
      continue;
    }
    Onset& last = onsets.back();
    const bool masked = last.part == onset.part && last.height > onset.height &&
                        onset.start < std::min(last.end - legato_overlap, last.start + longest_cover);
    if (onset.start - last.start >= closest_marks) {
      if (!masked) onsets.push_back(onset);
    } else if (last.part == onset.part && drum) {
      last.height += onset.height;
    } else if (last.part == onset.part && onset.height > last.height) {
      last = {last.start, onset.end, onset.part, onset.height, onset.loudness};
    }
  }
  return onsets;
}

struct Range {
  float low = 0, high = 1;
};

Range range_of(std::vector<int>& heights) {
  if (heights.empty()) return {};
  std::ranges::sort(heights);
  const std::size_t outliers = heights.size() * outliers_percent / 100;
  const int low = heights[outliers], high = heights[heights.size() - 1 - outliers];
  const float margin = std::max(narrowest_range - (high - low), 0) / 2.0F;
  return {low - margin, high + margin};
}

}  // namespace

TopLine top_line(const rb::Song& song, const std::vector<bool>& chosen) {
  const std::vector<Onset> onsets = top_onsets(song, chosen);
  std::vector<std::vector<int>> heights(song.parts.size());
  int loudest = 1;
  for (const Onset& onset : onsets) {
    heights[onset.part].push_back(onset.height);
    loudest = std::max(loudest, onset.loudness);
  }
  std::vector<Range> ranges(heights.size());
  std::ranges::transform(heights, ranges.begin(), range_of);

  TopLine line;
  for (const Onset& onset : onsets) {
    if (!line.empty()) line.back().end = std::min(line.back().end, onset.start);
    const Range range = ranges[onset.part];
    line.push_back({onset.start, onset.end, ramp(onset.height, range.low, range.high),
                    static_cast<float>(onset.loudness) / loudest});
  }
  return line;
}

std::span<const Mark> marks_from(const TopLine& line, SongTime time) {
  return {std::ranges::upper_bound(line, time, {}, &Mark::end), line.end()};
}

const Mark* latest_mark(const TopLine& line, SongTime time) {
  const auto next = std::ranges::upper_bound(line, time, {}, &Mark::start);
  return next == line.begin() ? nullptr : &*std::prev(next);
}

float ringing(const TopLine& line, SongTime time) {
  const Mark* mark = latest_mark(line, time);
  return mark == nullptr ? 0 : mark->loudness * std::exp(-seconds(time - mark->start) / ring_seconds);
}

}  // namespace game::ride

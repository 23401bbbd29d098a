// Sections. A new one starts where the band changes or a repeat begins, and they like to be eight bars long.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include "rasterbeat/core/random.hpp"
#include "song/analysis_steps.hpp"

namespace rb::analysis {
namespace {

constexpr SongTime shortest_bar = 1200ms;  ///< Quicker bars are taken in groups.
constexpr int context = 4;                 ///< Bars compared on each side of a boundary.

/// Loudness, summed in twelve classes.
using Profile = std::array<std::int64_t, 12>;

struct Bar {
  Profile band{};     ///< By part.
  Profile harmony{};  ///< By pitch class.
  Profile melody{};   ///< The tune alone, by pitch class.
  std::uint64_t tune_hash = 0;
  std::int64_t loudness = 0;
};

/// From 0 for the same to 100 for nothing in common.
int contrast(const Profile& a, const Profile& b) {
  std::int64_t apart = 0, total = 1;
  for (std::size_t i = 0; i < a.size(); ++i) {
    apart += std::abs(a[i] - b[i]);
    total += a[i] + b[i];
  }
  return static_cast<int>(100 * apart / total);
}

std::vector<Bar> describe_bars(const Song& song, const std::vector<SongTime>& starts) {
  constexpr std::size_t classes = Profile{}.size();
  std::vector<std::size_t> rank(song.parts.size());
  for (std::size_t i = 0; i < rank.size(); ++i) rank[song.structure.prominence[i]] = i % classes;
  std::vector<Bar> bars(starts.size());
  const NoteList& tune = song.structure.tune.notes;
  std::size_t at = 0, in_tune = 0;
  for (int index = 0; index < std::ssize(song.notes); ++index) {
    const Note& note = song.notes[index];
    while (at + 1 < starts.size() && starts[at + 1] <= note.start + chord_spread) ++at;
    Bar& bar = bars[at];
    bar.loudness += note.loudness;
    bar.band[rank[note.part]] += note.loudness;
    if (song.parts[note.part].role != Role::drums) bar.harmony[note.key % classes] += note.loudness;
    if (in_tune < tune.size() && tune[in_tune] == index) {
      ++in_tune;
      bar.melody[note.key % classes] += note.loudness;
      bar.tune_hash = scramble(bar.tune_hash + note.key);
    }
  }
  return bars;
}

/// How strongly each bar asks to start a section.
std::vector<int> boundary_strengths(const std::vector<Bar>& bars) {
  constexpr int repeat_strength = 20;
  const int count = static_cast<int>(bars.size());
  std::vector<int> strengths(count + 1);
  std::vector<bool> starts_repeat(count);
  std::map<std::uint64_t, int> first_heard;
  for (int at = 1; at < count; ++at) {
    const int reach = std::min({context, at, count - at});
    Profile before{}, after{};
    std::uint64_t hash = 0;
    for (int step = 0; step < reach; ++step) {
      for (std::size_t i = 0; i < before.size(); ++i) {
        before[i] += bars[at - 1 - step].band[i];
        after[i] += bars[at + step].band[i];
      }
      hash = scramble(hash + bars[at + step].tune_hash);
    }
    strengths[at] = contrast(before, after) + contrast(bars[at - 1].band, bars[at].band) / 3;
    const int earlier = first_heard.try_emplace(hash, at).first->second;
    if (bars[earlier - 1].tune_hash != bars[at - 1].tune_hash)
      starts_repeat[at] = starts_repeat[earlier] = true;
  }
  for (int at = 1; at < count; ++at) strengths[at] += starts_repeat[at] ? repeat_strength : 0;
  return strengths;
}

/// The first bar of each section, and then the count of bars.
std::vector<int> choose_boundaries(const std::vector<int>& strengths) {
  constexpr int shortest = 4, longest = 16;
  const auto price = [](int length) { return length % 8 == 0 ? 22 + length / 2 : length % 4 == 0 ? 48 : 70; };
  const int count = static_cast<int>(strengths.size()) - 1;
  std::vector<int> scores(count + 1), previous(count + 1, -1);
  for (int end = std::min(shortest, count); end <= count; ++end) {
    for (int start = std::max(0, end - longest); start <= std::max(0, end - shortest); ++start) {
      if (start > 0 && previous[start] < 0) continue;
      // An upbeat or a last chord makes the outer sections any length.
      const bool outer = start == 0 || end == count;
      const int score = scores[start] + strengths[end] - std::min(price(end - start), outer ? 40 : 100);
      if (previous[end] < 0 || score > scores[end]) scores[end] = score, previous[end] = start;
    }
  }
  std::vector<int> boundaries;
  for (int at = count; at >= 0; at = previous[at]) boundaries.push_back(at);
  std::ranges::reverse(boundaries);
  return boundaries;
}

/// The mean contrast of two sections, bar against bar.
int contrast(std::span<const Bar> a, std::span<const Bar> b) {
  const int count = static_cast<int>(std::min(a.size(), b.size()));
  int sum = 0;
  for (int i = 0; i < count; ++i) {
    sum += contrast(a[i].band, b[i].band) + contrast(a[i].harmony, b[i].harmony) +
           contrast(a[i].melody, b[i].melody);
  }
  return sum / (3 * count);
}

/// The kind that `section` repeats, or a new one.
int classify(std::span<const Bar> section, std::vector<std::span<const Bar>>& kinds) {
  constexpr int repeat_contrast = 27, most_kinds = 26;
  int nearest = 0, least = 100;
  for (int kind = 0; kind < std::ssize(kinds); ++kind) {
    const int distance = contrast(section, kinds[kind]);
    if (distance < least) least = distance, nearest = kind;
  }
  if (least <= repeat_contrast || std::ssize(kinds) == most_kinds) return nearest;
  kinds.push_back(section);
  return static_cast<int>(kinds.size()) - 1;
}

}  // namespace

std::vector<Section> find_sections(const Song& song) {
  std::vector<SongTime> starts = group_bars(song, shortest_bar);
  const std::vector<Bar> bars = describe_bars(song, starts);
  const std::vector<int> boundaries = choose_boundaries(boundary_strengths(bars));
  starts.push_back(song.length);

  std::vector<Section> sections;
  std::vector<std::span<const Bar>> kinds;
  std::vector<std::int64_t> energies;
  for (std::size_t i = 0; i + 1 < boundaries.size(); ++i) {
    const std::span<const Bar> span(bars.begin() + boundaries[i], bars.begin() + boundaries[i + 1]);
    const Section section{starts[boundaries[i]], starts[boundaries[i + 1]], classify(span, kinds)};
    std::int64_t loudness = 0;
    for (const Bar& bar : span) loudness += bar.loudness;
    energies.push_back(loudness * 1000 * sample_rate /
                       std::max<SongTime>(section.end - section.start, 1s).count());
    sections.push_back(section);
  }
  const std::int64_t peak = std::max<std::int64_t>(std::ranges::max(energies), 1);
  for (std::size_t i = 0; i < sections.size(); ++i)
    sections[i].energy = static_cast<int>(100 * energies[i] / peak);
  return sections;
}

}  // namespace rb::analysis

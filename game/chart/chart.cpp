#include "chart/chart.hpp"

#include <algorithm>
#include <utility>

#include "chart/draft.hpp"
#include "rasterbeat/core/error.hpp"

namespace game {
namespace {

Chart chart_of(const rb::Song& song, const Draft& draft, Difficulty difficulty, const Choice& choice,
               bool short_runs) {
  const std::vector<std::uint8_t> lanes = choose_lanes(draft, difficulty, choice, short_runs);
  Chart chart{difficulty};
  chart.targets.reserve(lanes.size());
  for (std::size_t index = 0; index < choice.size(); ++index) {
    if (choice[index] == 0) continue;
    const rb::Note& note = song.notes[draft.candidates[index].note];
    chart.targets.push_back({note.start, note.length, note.part, note.key, lanes[chart.targets.size()]});
  }
  return chart;
}

/// Whether at least half of the changes of pitch change lane.
bool shows_contour(const Chart& chart) {
  int balance = 0;
  for (std::size_t i = 1; i < chart.targets.size(); ++i) {
    const Target &from = chart.targets[i - 1], &to = chart.targets[i];
    if (from.key != to.key) balance += from.lane != to.lane ? 1 : -1;
  }
  return balance >= 0;
}

/// How many of the chart's targets are notes of `tune`.
int count_shared(const rb::Song& song, const rb::Tune& tune, const Chart& chart) {
  int shared = 0;
  auto target = chart.targets.begin();
  for (const int index : tune.notes) {
    const rb::Note& note = song.notes[index];
    while (target != chart.targets.end() && target->time < note.start) ++target;
    shared += target != chart.targets.end() && target->time == note.start && target->part == note.part;
  }
  return shared;
}

constexpr int levels = difficulty_names.size();

/// A chart of each difficulty, each built on the one below.
struct Ladder {
  std::array<Chart, levels> charts;
  /// How often they miss the table's lower bound, which matters most, and rule 2's share of the tune.
  std::pair<int, int> faults;
};

Ladder ladder_of(const rb::Song& song, const rb::Tune& tune, const Draft& draft) {
  Ladder ladder;
  Choice easier(draft.candidates.size());
  for (int step = 0; step < levels; ++step) {
    const auto level = static_cast<Difficulty>(step);
    Choice choice = choose_targets(draft, level, easier, false);
    Chart& chart = ladder.charts[step] = chart_of(song, draft, level, choice, false);
    if (!shows_contour(chart)) {
      choice = choose_targets(draft, level, easier, true);
      chart = chart_of(song, draft, level, choice, true);
    }
    ladder.faults.first += std::ssize(chart.targets) < least_targets(draft, level);
    ladder.faults.second +=
        4 * count_shared(song, tune, chart) < std::min(std::ssize(tune.notes), std::ssize(chart.targets));
    easier = std::move(choice);
  }
  return ladder;
}

}  // namespace

Chart make_chart(const rb::Song& song, Difficulty difficulty, std::optional<int> part) {
  if (song.notes.empty()) throw rb::Error("this song has no notes, so there is nothing to play");
  const rb::Tune tune = rb::follow_part(song, part.value_or(song.structure.lead));
  Ladder best = ladder_of(song, tune, make_draft(song, tune, Fills::most_audible));
  // Among very few notes, the best choice for one difficulty can leave another too little room. Then each set
  // of difficulties in turn gets the right of way.
  for (int set = 0; best.faults != std::pair(0, 0) && set < 1 << levels; ++set) {
    Draft draft = make_draft(song, tune, Fills::earliest);
    for (int step = 0; step < levels; ++step) {
      if ((set >> step & 1) != 0) make_way(draft, static_cast<Difficulty>(step));
    }
    if (Ladder other = ladder_of(song, tune, draft); other.faults < best.faults) best = std::move(other);
  }
  return std::move(best.charts[static_cast<int>(difficulty)]);
}

std::vector<bool> tune_notes(const rb::Song& song, const Chart& chart) {
  // A chart does not say which part it follows. It is the lead, or one of those with the most targets.
  constexpr int most_suspects = 6;
  std::vector<int> counts(song.parts.size());
  for (const Target& target : chart.targets) {
    if (target.part >= 0 && target.part < std::ssize(counts)) ++counts[target.part];
  }
  rb::Tune tune = song.structure.tune;
  int shared = count_shared(song, tune, chart);
  for (int tries = 0; tries < most_suspects && tries < std::ssize(counts); ++tries) {
    const auto suspect = std::ranges::max_element(counts);
    if (std::exchange(*suspect, 0) == 0) break;
    rb::Tune other = rb::follow_part(song, static_cast<int>(suspect - counts.begin()));
    const int other_shared = count_shared(song, other, chart);
    if (other_shared > shared) shared = other_shared, tune = std::move(other);
  }
  std::vector<bool> in_tune(song.notes.size());
  for (const int index : tune.notes) in_tune[index] = true;
  return in_tune;
}

}  // namespace game

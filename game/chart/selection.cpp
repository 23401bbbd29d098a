#include "chart/selection.hpp"

#include <algorithm>
#include <utility>

namespace game {

Selection::Selection(const Draft& draft, Difficulty difficulty, const Choice& start)
    : draft_(&draft),
      difficulty_(difficulty),
      limits_(limits_of(difficulty)),
      choice_(start.size()),
      bar_counts_(draft.bars.size()),
      second_counts_(draft.candidates.back().time / 1s + 1) {
  // One place in every burst is kept free, so that a hole beside it can always be filled.
  --limits_.most_in_burst;
  for (int index = 0; index < std::ssize(start); ++index) {
    if (start[index] != 0) set(index, true);
  }
}

void Selection::set(int index, bool chosen) {
  const Candidate& candidate = draft_->candidates[index];
  const int change = chosen ? 1 : -1;
  choice_[index] = chosen;
  count_ += change;
  tune_count_ += candidate.in_tune() ? change : 0;
  bar_counts_[candidate.bar] += change;
  quarter_counts_[static_cast<int>(candidate.quarter)] += change;
  second_counts_[candidate.time / 1s] += change;
}

// Lanes are chosen a phrase at a time, so targets of different phrases must be far enough apart to share one.
// A fill's lane is chosen last, and can give way to the tune's.
bool Selection::has_room(int index, SongTime gap_to_strangers) const {
  const std::vector<Candidate>& candidates = draft_->candidates;
  const Candidate& candidate = candidates[index];
  if (candidate.barred > static_cast<int>(difficulty_)) return false;
  const SongTime reach = std::max(limits_.least_gap, gap_to_strangers);
  for (const int step : {-1, 1}) {
    for (int at = index + step; at >= 0 && at < std::ssize(candidates); at += step) {
      const Candidate& other = candidates[at];
      const SongTime gap = step * (other.time - candidate.time);
      if (gap >= reach) break;
      if (!has(at)) continue;
      const bool stranger = !candidate.in_tune() || (other.in_tune() && other.phrase != candidate.phrase);
      if (stranger || gap < limits_.least_gap) return false;
    }
  }
  return !makes_burst(index);
}

bool Selection::makes_burst(int index) const {
  const std::vector<Candidate>& candidates = draft_->candidates;
  const SongTime time = candidates[index].time;
  // Whole seconds give a bound, which nearly always settles it.
  constexpr std::int64_t span = burst_span / 1s;
  const std::int64_t second = time / 1s, last_second = std::ssize(second_counts_) - 1;
  const std::int64_t first_second = std::max<std::int64_t>(second - span, 0);
  int running = 0, bound = 0;
  for (std::int64_t at = first_second; at <= std::min(second + span, last_second); ++at) {
    running += second_counts_[at] - (at - span > first_second ? second_counts_[at - span - 1] : 0);
    bound = std::max(bound, running);
  }
  if (bound < limits_.most_in_burst) return false;

  int from = index, inside = 0;
  while (from > 0 && time - candidates[from - 1].time <= burst_span) --from;
  for (int to = from; to < std::ssize(candidates) && candidates[to].time - time <= burst_span; ++to) {
    if (!has(to) && to != index) continue;
    for (; candidates[to].time - candidates[from].time > burst_span; ++from) inside -= has(from);
    if (++inside > limits_.most_in_burst) return true;
  }
  return false;
}

// Every quick step has to change lane, so a run in one direction may have one fewer than there are lanes,
// and a pitch may not repeat quickly. That is also enough, since each turn can start from the far edge.
bool Selection::lanes_can_follow(int original) const {
  if (limits_.least_gap >= least_gap_in_lane && !short_runs_) return true;
  const std::vector<int>& playing = draft_->playings[original].front();
  const int room = limits_.highest_lane - limits_.lowest_lane;
  int before = -1, steps = 0, quick_steps = 0;
  bool rising = false;
  for (int place = 0; place < std::ssize(playing); ++place) {
    if (!has(playing[place])) continue;
    const int from = std::exchange(before, place);
    if (from < 0) continue;
    const int interval = draft_->candidates[playing[place]].key - draft_->candidates[playing[from]].key;
    const bool quick = draft_->too_quick(original, from, place);
    if (interval == 0 && quick) return false;
    if (interval == 0) continue;
    if (std::exchange(rising, interval > 0) != (interval > 0)) steps = quick_steps = 0;
    quick_steps += quick;
    if (quick_steps > room || (short_runs_ && ++steps > 2 * room)) return false;
  }
  return true;
}

bool Selection::take(int index, int most, SongTime fill_gap) {
  const Candidate& candidate = draft_->candidates[index];
  if (count_ >= most || !has_room(index, candidate.in_tune() ? least_gap_in_lane : fill_gap)) return false;
  set(index, true);
  if (!candidate.in_tune()) return true;

  const int original = draft_->originals[candidate.phrase];
  pending_.assign(1, index);
  const bool fits = std::ranges::all_of(draft_->playings[original], [&](const std::vector<int>& playing) {
    const int twin = playing[candidate.place];
    if (has(twin)) return true;
    if (count_ >= most || !has_room(twin, least_gap_in_lane)) return false;
    set(twin, true);
    pending_.push_back(twin);
    return true;
  });
  if (fits && lanes_can_follow(original)) return true;
  for (const int twin : pending_) set(twin, false);
  return false;
}

bool Selection::take_alone(int index) {
  if (!has_room(index, SongTime{})) return false;
  set(index, true);
  return true;
}

}  // namespace game

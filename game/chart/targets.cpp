// Which candidates become targets. The tune comes first, heaviest notes first, up to a quota in each bar;
// fills then bring the rate up to the difficulty's. Each step only adds, so an easier chart's targets all
// remain.

#include <algorithm>
#include <utility>

#include "chart/selection.hpp"

namespace game {
namespace {

/// Where a difficulty aims within its limits, in targets for 100 seconds.
struct Aim {
  int tune = 0;  ///< No bar gets more of the tune than this, except as the repeat of another.
  int song = 0;  ///< Fills are added until the whole song has this.
};
constexpr std::array<Aim, 4> aims{{{140, 92}, {290, 160}, {420, 255}, {650, 350}}};

constexpr SongTime rate_span = 100s;

/// The fewest targets that the table allows.
struct Floor {
  int required = 0;
  int wanted = 0;  ///< The table's own figure, if taking every onset would reach it at all.
};

Floor floor_of(const Draft& draft, const Limits& limits) {
  std::vector<SongTime> taken;
  for (const SongTime chord : draft.chords) {
    if (!taken.empty() && chord - taken.back() < limits.least_gap) continue;
    if (std::ssize(taken) >= limits.most_in_burst && chord - taken.end()[-limits.most_in_burst] <= burst_span)
      continue;
    taken.push_back(chord);
  }
  const int possible = static_cast<int>(taken.size());
  const int by_rate =
      static_cast<int>((draft.sounding * limits.least_rate + rate_span - SongTime{1}) / rate_span);
  const int required = std::max(1, std::min(by_rate, (3 * possible + 3) / 4));
  return {required, possible >= by_rate ? std::max(by_rate, required) : required};
}

class Chooser {
 public:
  Chooser(const Draft& draft, Difficulty difficulty, const Choice& easier, bool short_runs)
      : draft_(draft),
        limits_(limits_of(difficulty)),
        aim_(aims[static_cast<int>(difficulty)]),
        most_(std::max(1, count_at(limits_.most_rate))),
        comfortable_(most_ - most_ / 10),
        selection_(draft, limits_, easier, short_runs),
        refused_(easier.size()) {}

  Choice choose() {
    const Selection inherited = selection_;
    const Floor floor = floor_of(draft_, limits_);
    // Each difficulty should feel like a step up, even where the tune gives it nothing new.
    const int goal = std::max({floor.wanted, count_at(aim_.song), inherited.count() * 9 / 8});
    offer(aim_.tune, [](const Candidate& candidate) { return candidate.in_tune(); });
    raise_until([&] { return selection_.count() >= goal; }, [](const Candidate&) { return true; });
    follow_energy();
    fill_holes();
    reach(floor.wanted);
    take_earliest(floor.required);
    if (selection_.count() < floor.required) {
      selection_ = inherited;
      take_earliest(floor.required);
    }
    fill_holes();
    return selection_.choice();
  }

 private:
  int count_at(int rate) const { return static_cast<int>(draft_.sounding * rate / rate_span); }

  /// Offers the candidates that are `wanted`, heaviest first, to each bar that is below `rate`.
  void offer(int rate, const auto& wanted) {
    for (const int index : draft_.by_weight) {
      if (selection_.has(index) || refused_[index] != 0) continue;
      const Candidate& candidate = draft_.candidates[index];
      const SongTime earned = draft_.bars[candidate.bar] * rate + rate_span / 2;
      if (earned < rate_span * (selection_.count_in_bar(candidate.bar) + 1)) continue;
      if (!candidate.crowds_tune && wanted(candidate))
        refused_[index] = !selection_.take(index, comfortable_);
    }
  }

  /// Raises all bars together, so that the emptiest gain first and the song's end is treated like its start.
  void raise_until(const auto& done, const auto& wanted) {
    int rate = aim_.song / 2;
    do {
      offer(rate, wanted);
      rate += aim_.song / 6;
    } while (!done() && rate <= limits_.most_rate);
  }

  void follow_energy() {
    const auto sounding = [&](Quarter quarter) {
      return draft_.sounding_by_quarter[static_cast<int>(quarter)];
    };
    const auto follows = [&] {
      // The margin is for the holes that are still to be filled.
      return selection_.count_in(Quarter::intense) * sounding(Quarter::calm) * 16 >=
             selection_.count_in(Quarter::calm) * sounding(Quarter::intense) * 17;
    };
    if (follows()) return;
    raise_until(follows, [](const Candidate& candidate) { return candidate.quarter == Quarter::intense; });
  }

  /// For a sparse song: takes what fits, without quotas, and at last with fills close to other targets.
  void reach(int count) {
    for (const SongTime fill_gap : {least_gap_in_lane, SongTime{}}) {
      for (const int index : draft_.by_weight) {
        if (selection_.count() >= count) return;
        if (!selection_.has(index)) selection_.take(index, most_, fill_gap);
      }
    }
  }

  /// The last resort, in which repeats and contour give way to the table.
  void take_earliest(int count) {
    for (int index = 0; index < std::ssize(refused_) && selection_.count() < count; ++index) {
      selection_.take_alone(index);
    }
  }

  /// Takes a candidate well inside the gap between two targets, and returns it. Returns `to` if there is
  /// none.
  int fill_hole(int from, int to) {
    // A candidate may stand for an onset that is a chord's spread away.
    constexpr SongTime margin = hole_margin - rb::chord_spread;
    const std::vector<Candidate>& candidates = draft_.candidates;
    const SongTime start = candidates[from].time, end = candidates[to].time;
    std::vector<int> inside;
    for (int index = from + 1; end - candidates[index].time >= margin; ++index) {
      if (!inside.empty() && candidates[index].time - start > longest_wait) break;
      if (candidates[index].time - start >= margin) inside.push_back(index);
    }
    if (inside.empty()) return to;
    std::ranges::stable_sort(inside, std::greater{}, [&](int index) {
      return std::pair(!candidates[index].crowds_tune, candidates[index].weight);
    });
    const auto taken = std::ranges::find_if(inside, [&](int index) { return selection_.take(index, most_); });
    if (taken != inside.end()) return *taken;
    selection_.force(inside.front());
    return inside.front();
  }

  /// A twin taken for one hole may open another before the first target, so this goes round until none is
  /// left.
  void fill_holes() {
    for (int count = -1; std::exchange(count, selection_.count()) != selection_.count();) {
      int from = -1;
      for (int to = 0; to < std::ssize(refused_); ++to) {
        if (!selection_.has(to)) continue;
        while (from >= 0 && draft_.candidates[to].time - draft_.candidates[from].time > longest_wait) {
          from = fill_hole(from, to);
        }
        from = to;
      }
    }
  }

  const Draft& draft_;
  Limits limits_;
  Aim aim_;
  int most_;
  int comfortable_;  ///< Leaves room below `most_` for filling holes.
  Selection selection_;
  Choice refused_;
};

}  // namespace

Choice choose_targets(const Draft& draft, Difficulty difficulty, const Choice& easier, bool short_runs) {
  return Chooser(draft, difficulty, easier, short_runs).choose();
}

}  // namespace game

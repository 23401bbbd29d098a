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
  int whole =
      0;  ///< A bar gets notes of the tune up to this, if all of like weight fit: every eighth, or none.
  int tune = 0;  ///< And up to this in any case.
  int song = 0;  ///< Fills are added until the whole song has this.
};
constexpr std::array<Aim, 4> aims{{{160, 90, 92}, {340, 190, 160}, {500, 340, 255}, {700, 620, 350}}};

constexpr SongTime rate_span = 100s;

/// The fewest targets that the table allows.
struct Floor {
  int required = 0;
  int wanted = 0;  ///< The table's own figure, if taking every onset would reach it at all.
};

/// Every chord that fits, earliest first.
std::vector<SongTime> tightest_packing(const Draft& draft, const Limits& limits) {
  std::vector<SongTime> taken;
  for (const SongTime chord : draft.chords) {
    if (!taken.empty() && chord - taken.back() < limits.least_gap) continue;
    if (std::ssize(taken) >= limits.most_in_burst && chord - taken.end()[-limits.most_in_burst] <= burst_span)
      continue;
    taken.push_back(chord);
  }
  return taken;
}

Floor floor_of(const Draft& draft, const Limits& limits) {
  const int possible = static_cast<int>(tightest_packing(draft, limits).size());
  const int by_rate =
      static_cast<int>((draft.sounding * limits.least_rate + rate_span - SongTime{1}) / rate_span);
  const int required = std::max(1, std::min(by_rate, (3 * possible + 3) / 4));
  return {required, possible >= by_rate ? std::max(by_rate, required) : required};
}

class Chooser {
 public:
  Chooser(const Draft& draft, Difficulty difficulty, const Choice& easier, bool short_runs, int calm_percent)
      : draft_(draft),
        calm_percent_(calm_percent),
        limits_(limits_of(difficulty)),
        aim_(aims[static_cast<int>(difficulty)]),
        most_(std::max(1, count_at(limits_.most_rate))),
        comfortable_(most_ - most_ / 10),
        short_runs_(short_runs),
        selection_(draft, difficulty, easier),
        refused_(easier.size()) {}

  Choice choose() {
    const Selection inherited = selection_;
    selection_.set_short_runs(short_runs_);
    const Floor floor = floor_of(draft_, limits_);
    // Each difficulty should feel like a step up, even where the tune gives it nothing new.
    const int goal = std::max({floor.wanted, count_at(aim_.song), inherited.count() * 9 / 8});
    offer(aim_.whole,
          [&](const Offer& note) { return note.in_tune && has_quota(note, aim_.whole, note.peers); });
    offer(aim_.tune, [](const Offer& note) { return note.in_tune; });
    offer(aim_.song / 2, [](const Offer& note) { return !note.under_tune; });
    raise_until([&] { return selection_.count() >= goal; }, [](const Offer&) { return true; });
    fill_holes();
    raise_until([&] { return follows_energy(); },
                [](const Offer& note) { return note.quarter == Quarter::intense; });
    reach(floor.wanted);
    for (const bool keep_rules : {true, false}) {
      if (selection_.count() < floor.required) pack(inherited, floor.required, keep_rules);
    }
    do {
      fill_holes();
    } while (restore_tune());
    return selection_.choice();
  }

  /// Whether targets come faster where the song is most intense than where it is calmest.
  bool follows_energy() const {
    return selection_.count_in(Quarter::intense) * draft_.calm_sounding * 33 >=
           selection_.count_in(Quarter::calm) * draft_.intense_sounding * 34;
  }

 private:
  int count_at(int rate) const { return static_cast<int>(draft_.sounding * rate / rate_span); }

  /// Whether the candidate's bar may have `count` targets at `rate`.
  bool has_quota(const Offer& note, int rate, int count) const {
    // A fill under the tune cuts a hold short and draws the ear away, so it has to wait longer.
    const int percent = (note.quarter == Quarter::calm ? calm_percent_ : 100) * (note.under_tune ? 3 : 4) / 4;
    return draft_.bars[note.bar] * rate * percent / 100 + rate_span / 2 >= rate_span * count;
  }

  /// Offers the candidates that are `wanted`, heaviest first, to each bar that is below `rate`.
  void offer(int rate, const auto& wanted) {
    for (const Offer& note : draft_.by_weight) {
      if (note.crowds_tune || !wanted(note) || selection_.has(note.index) || refused_[note.index] != 0)
        continue;
      if (has_quota(note, rate, selection_.count_in_bar(note.bar) + 1))
        refused_[note.index] = !selection_.take(note.index, comfortable_);
    }
  }

  /// Raises all bars together, so that the emptiest gain first and the song's end is treated like its start.
  void raise_until(const auto& done, const auto& wanted) {
    for (int rate = aim_.song / 2; !done() && rate <= limits_.most_rate; rate += aim_.song / 6)
      offer(rate, wanted);
  }

  /// For a sparse song: takes what fits, without quotas, and at last with fills close to other targets.
  void reach(int count) {
    for (const SongTime fill_gap : {least_gap_in_lane, SongTime{}}) {
      for (const Offer& note : draft_.by_weight) {
        if (selection_.count() >= count) return;
        if (!selection_.has(note.index)) selection_.take(note.index, most_, fill_gap);
      }
    }
  }

  /// Where fills have swamped a short tune, takes more of it, past the quotas. Returns whether it took any.
  bool restore_tune() {
    const int before = selection_.count();
    const auto fills =
        std::ranges::partition_point(draft_.by_weight, [](const Offer& note) { return note.in_tune; });
    const std::span tune(draft_.by_weight.begin(), fills);
    for (const Offer& note : tune) {
      if (4 * selection_.count_in_tune() >= std::min<int>(tune.size(), selection_.count())) break;
      if (!selection_.has(note.index)) selection_.take(note.index, most_);
    }
    return selection_.count() > before;
  }

  /// Starts again and takes the earliest notes, which packs the most in. The last resort is not to
  /// `keep_rules`: repeats and contour then give way to the table.
  void pack(const Selection& inherited, int count, bool keep_rules) {
    selection_ = inherited;
    for (int index = 0; index < std::ssize(refused_) && selection_.count() < count; ++index) {
      if (selection_.has(index)) continue;
      keep_rules ? selection_.take(index, most_, SongTime{}) : selection_.take_alone(index);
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
    selection_.set_short_runs(false);
    for (int count = -1; std::exchange(count, selection_.count()) != selection_.count();) {
      int from = -1;
      for (int to = 0; to < std::ssize(refused_); ++to) {
        if (!selection_.has(to)) continue;
        while (from >= 0 && draft_.candidates[to].time - draft_.candidates[from].time > longest_wait) {
          const int before = selection_.count(), filled = fill_hole(from, to);
          // A twin may have fallen in this same gap, which then has to be measured again.
          if (selection_.count() > before + 1) {
            to = from;
          } else {
            from = filled;
          }
        }
        from = to;
      }
    }
    selection_.set_short_runs(short_runs_);
  }

  const Draft& draft_;
  int calm_percent_;  ///< How much of their quota the calmest bars get.
  Limits limits_;
  Aim aim_;
  int most_;
  int comfortable_;  ///< Leaves room below `most_` for filling holes.
  bool short_runs_;
  Selection selection_;
  Choice refused_;
};

}  // namespace

int least_targets(const Draft& draft, Difficulty difficulty) {
  return floor_of(draft, limits_of(difficulty)).required;
}

void make_way(Draft& draft, Difficulty difficulty) {
  const Limits limits = limits_of(difficulty);
  const std::vector<SongTime> packing = tightest_packing(draft, limits);
  for (Candidate& candidate : draft.candidates) {
    const auto next = std::ranges::upper_bound(packing, candidate.time);
    if (next != packing.end() && *next - candidate.time < limits.least_gap)
      candidate.barred = std::max<int>(candidate.barred, static_cast<int>(difficulty) + 1);
  }
}

Choice choose_targets(const Draft& draft, Difficulty difficulty, const Choice& easier, bool short_runs) {
  // Where the intense passages have no more notes to give, the calm ones are thinned. If even that fails,
  // they may as well keep their notes.
  Choice fullest;
  for (const int calm_percent : {100, 70, 50}) {
    Chooser chooser(draft, difficulty, easier, short_runs, calm_percent);
    Choice choice = chooser.choose();
    if (chooser.follows_energy()) return choice;
    if (fullest.empty()) fullest = std::move(choice);
  }
  return fullest;
}

}  // namespace game

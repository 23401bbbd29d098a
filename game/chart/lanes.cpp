// Lanes draw the tune's contour. The cheapest path through them is found for each phrase, once for all its
// repeats, and then for the fills between. Costs are in tiers, so that no taste ever outweighs a rule.

#include <algorithm>
#include <cstdlib>

#include "chart/draft.hpp"

namespace game {
namespace {

using Cost = std::int64_t;
using LaneCosts = std::array<Cost, lane_count>;
/// For each move, from four lanes down to four up.
using MoveCosts = std::array<Cost, 2 * lane_count - 1>;

constexpr Cost forbidden = Cost{1} << 40;
constexpr Cost against_phrase = Cost{1} << 28;  ///< Moving against the pitch, within a phrase.
constexpr Cost against_part = 4096;             ///< The same, between other targets of one part.
constexpr Cost against_other = 48;              ///< The same, after a rest or from one part to another.
constexpr Cost standing_still = 512;            ///< Keeping the lane while the pitch changes.
constexpr Cost wrong_stride = 24;  ///< For each lane that a move is longer or shorter than its interval.
constexpr int lane_parts = 16;     ///< Being a whole lane from the pitch's own costs this.
constexpr std::uint8_t unset = 255;

MoveCosts move_costs(const Candidate& from, const Candidate& to, bool quick, bool short_runs) {
  const bool rested = from.in_tune() && to.in_tune() && from.passage != to.passage;
  const int interval = to.key - from.key;
  const int stride = std::abs(interval) <= 4 ? 1 : std::abs(interval) <= 11 ? 2 : 3;
  const Cost against = from.in_tune() && from.phrase == to.phrase       ? against_phrase
                       : from.part == to.part && !rested && !short_runs ? against_part
                                                                        : against_other;
  // Across parts an interval means little, and a short reach is kinder.
  const int ideal = from.part == to.part ? stride : 1;
  MoveCosts costs{};
  for (int length = 1; length < lane_count; ++length) {
    const Cost reach = wrong_stride * std::abs(length - ideal);
    costs[lane_count - 1 + length] = reach + (interval > 0 ? 0 : against);
    costs[lane_count - 1 - length] = reach + (interval < 0 ? 0 : against);
  }
  costs[lane_count - 1] = quick ? forbidden : interval == 0 ? 0 : standing_still;
  return costs;
}

/// The cheapest way through a row of targets, by Viterbi's method.
class Path {
 public:
  void add(const LaneCosts& own, const MoveCosts& moves) {
    LaneCosts next{};
    std::array<std::uint8_t, lane_count>& came_from = steps_.emplace_back();
    for (int lane = 0; lane < lane_count; ++lane) {
      Cost best = totals_[0] + moves[lane + lane_count - 1];
      for (int from = 1; from < lane_count; ++from) {
        const Cost cost = totals_[from] + moves[lane - from + lane_count - 1];
        if (cost < best) best = cost, came_from[lane] = static_cast<std::uint8_t>(from);
      }
      next[lane] = best + own[lane];
    }
    totals_ = next;
  }

  /// Calls `set(step, lane)` for each step that was added, and starts afresh.
  void finish(const auto& set) {
    auto lane = static_cast<std::uint8_t>(std::ranges::min_element(totals_) - totals_.begin());
    for (int step = static_cast<int>(steps_.size()) - 1; step >= 0; --step) {
      set(step, lane);
      lane = steps_[step][lane];
    }
    steps_.clear();
    totals_ = {};
  }

 private:
  LaneCosts totals_{};
  std::vector<std::array<std::uint8_t, lane_count>> steps_;
};

class LaneChooser {
 public:
  LaneChooser(const Draft& draft, Difficulty difficulty, const Choice& choice, bool short_runs)
      : draft_(draft), limits_(limits_of(difficulty)), short_runs_(short_runs), row_of_(choice.size(), -1) {
    for (int index = 0; index < std::ssize(choice); ++index) {
      if (choice[index] == 0) continue;
      row_of_[index] = static_cast<int>(targets_.size());
      targets_.push_back(&draft.candidates[index]);
    }
    lanes_.assign(targets_.size(), unset);
  }

  std::vector<std::uint8_t> choose() {
    for (int original = 0; original < std::ssize(draft_.playings); ++original) lay_phrase(original);
    for (int row = 0; row < std::ssize(targets_); ++row) {
      if (lanes_[row] == unset) lay_fills(row);
    }
    return lanes_;
  }

 private:
  MoveCosts moves_to(int row) const {
    const Candidate &from = *targets_[row - 1], &to = *targets_[row];
    return move_costs(from, to, to.time - from.time < least_gap_in_lane, short_runs_);
  }

  /// A target belongs where its pitch lies in the range of its part's targets nearby.
  LaneCosts place_costs(int row) const {
    constexpr int nearby = 6, narrowest_range = 6;
    const Candidate& target = *targets_[row];
    int low = target.key, high = target.key;
    for (int at = std::max(row - nearby, 0); at <= row + nearby && at < std::ssize(targets_); ++at) {
      if (targets_[at]->part != target.part) continue;
      low = std::min<int>(low, targets_[at]->key);
      high = std::max<int>(high, targets_[at]->key);
    }
    const int width = (limits_.highest_lane - limits_.lowest_lane) * lane_parts;
    const int ideal = lane_count / 2 * lane_parts +
                      (2 * target.key - low - high) * width / (2 * std::max(high - low, narrowest_range));
    LaneCosts costs{};
    costs.fill(2 * forbidden);
    for (int lane = limits_.lowest_lane; lane <= limits_.highest_lane; ++lane) {
      costs[lane] = std::abs(lane * lane_parts - ideal);
    }
    return costs;
  }

  /// Adds the cost of the moves between `row` and its neighbours, for those that have their lanes.
  void join_neighbours(int row, LaneCosts& costs) const {
    for (const int side : {-1, 1}) {
      const int other = row + side;
      if (other < 0 || other == std::ssize(targets_) || lanes_[other] == unset) continue;
      const MoveCosts moves = moves_to(std::max(row, other));
      for (int lane = 0; lane < lane_count; ++lane)
        costs[lane] += moves[side * (lanes_[other] - lane) + lane_count - 1];
    }
  }

  void lay_phrase(int original) {
    const std::vector<std::vector<int>>& playings = draft_.playings[original];
    if (playings.empty()) return;
    places_.clear();
    const std::vector<int>& first = playings.front();
    for (int place = 0; place < std::ssize(first); ++place) {
      if (!std::ranges::all_of(playings, [&](const auto& playing) { return row_of_[playing[place]] >= 0; }))
        continue;
      LaneCosts costs = place_costs(row_of_[first[place]]);
      for (const std::vector<int>& playing : playings) join_neighbours(row_of_[playing[place]], costs);
      path_.add(costs,
                places_.empty()
                    ? MoveCosts{}
                    : move_costs(draft_.candidates[first[places_.back()]], draft_.candidates[first[place]],
                                 draft_.too_quick(original, places_.back(), place), short_runs_));
      places_.push_back(place);
    }
    path_.finish([&](int step, std::uint8_t lane) {
      for (const std::vector<int>& playing : playings) lanes_[row_of_[playing[places_[step]]]] = lane;
    });
  }

  void lay_fills(int first) {
    for (int row = first; row < std::ssize(targets_) && lanes_[row] == unset; ++row) {
      LaneCosts costs = place_costs(row);
      join_neighbours(row, costs);
      path_.add(costs, row == first ? MoveCosts{} : moves_to(row));
    }
    path_.finish([&](int step, std::uint8_t lane) { lanes_[first + step] = lane; });
  }

  const Draft& draft_;
  Limits limits_;
  bool short_runs_;
  std::vector<const Candidate*> targets_;
  std::vector<int> row_of_;  ///< For each candidate, its index in `targets_`, or -1.
  std::vector<std::uint8_t> lanes_;
  std::vector<int> places_;
  Path path_;
};

}  // namespace

std::vector<std::uint8_t> choose_lanes(const Draft& draft, Difficulty difficulty, const Choice& choice,
                                       bool short_runs) {
  return LaneChooser(draft, difficulty, choice, short_runs).choose();
}

}  // namespace game

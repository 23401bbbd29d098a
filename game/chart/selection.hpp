#pragma once

#include "chart/draft.hpp"

namespace game {

/// Targets as they are chosen. It refuses any that would break the least gap or the limit on bursts.
class Selection {
 public:
  Selection(const Draft& draft, Difficulty difficulty, const Choice& start);

  /// Takes a new candidate, and its twin in every repeat of its phrase, if lanes can then still follow the
  /// pitch and the count stays within `most`. Fills keep `fill_gap` from other targets.
  bool take(int index, int most, SongTime fill_gap = least_gap_in_lane);

  /// Takes one candidate, with no care for repeats or lanes.
  bool take_alone(int index);

  /// Takes one candidate that the caller knows to be far from all others.
  void force(int index) { set(index, true); }

  /// See `choose_targets`.
  void set_short_runs(bool short_runs) { short_runs_ = short_runs; }

  bool has(int index) const { return choice_[index] != 0; }
  const Choice& choice() const { return choice_; }
  int count() const { return count_; }
  int count_in_tune() const { return tune_count_; }
  int count_in_bar(int bar) const { return bar_counts_[bar]; }
  int count_in(Quarter quarter) const { return quarter_counts_[static_cast<int>(quarter)]; }

 private:
  void set(int index, bool chosen);
  bool has_room(int index, SongTime gap_to_strangers) const;
  bool makes_burst(int index) const;
  bool lanes_can_follow(int original) const;

  const Draft* draft_;
  Difficulty difficulty_;
  Limits limits_;
  bool short_runs_ = false;
  Choice choice_;
  int count_ = 0, tune_count_ = 0;
  std::vector<int> bar_counts_;
  std::array<int, 3> quarter_counts_{};
  std::vector<int> second_counts_;  ///< Targets in each second of the song.
  std::vector<int> pending_;        ///< The twins taken so far, in case a later one is refused.
};

}  // namespace game

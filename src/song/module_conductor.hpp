#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "song/module_data.hpp"

namespace rb::tracker {

/// Walks through a module's rows and keeps its time: speed, tempo, jumps, loops and delays. It never ends.
class Conductor {
 public:
  /// The module must outlive it.
  explicit Conductor(const Module& module) : module_(&module) {}

  /// Moves on to the next row; the first call moves to the first.
  void next_row();

  int order() const { return now_.order; }
  int row() const { return now_.row; }
  std::span<const Cell> cells() const;

  /// Ticks in the row. A pattern delay plays them several times.
  int speed() const { return speed_; }
  int ticks() const { return speed_ * plays_; }

  /// Lengths are in frames at the rules' mixing rate.
  int tick_frames(int tick) const;
  std::int64_t row_frames() const;

  /// Stands for the pattern loops that were under way as the row began; 0 if there were none.
  std::uint64_t loop_state() const { return loop_state_; }

 private:
  struct Place {
    int order = 0, row = 0;
  };
  struct Loop {
    int row = 0, left = 0;
  };

  Place wrapped(Place place) const;
  bool goes_round(Loop& loop, int count) const;

  const Module* module_;
  Place now_, next_;
  int speed_ = 6, tempo_ = 125, first_tick_tempo_ = 125, plays_ = 1;
  bool started_ = false;
  std::array<Loop, max_channels> loops_{};
  std::uint64_t loop_state_ = 0, next_loop_state_ = 0;
};

/// The frames of one pass: until a row comes round again outside a pattern loop, or just past the longest
/// song allowed.
std::int64_t measure(const Module& module);

}  // namespace rb::tracker

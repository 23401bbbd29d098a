#pragma once

#include <cstdint>
#include <vector>

#include "rasterbeat/song/song.hpp"

namespace rb {

struct TempoChange {
  std::int64_t tick = 0;
  std::uint32_t microseconds = 0;  ///< Of a quarter note. Not zero.
};

struct MeterChange {
  std::int64_t tick = 0;
  int numerator = 4;
  int denominator = 4;  ///< A power of two, up to `finest_denominator`.
};

inline constexpr int finest_denominator = 64;

/// Turns ticks into song time exactly, so that no error builds up over a long song.
class TempoMap {
 public:
  /// `division` is the header's. `changes` are in any order; of two at one tick, the later counts.
  TempoMap(std::uint16_t division, std::vector<TempoChange> changes);

  /// The nearest sample. Times far past any song's length saturate.
  SongTime time_at(std::int64_t tick) const;
  /// The last tick at or before `time`.
  std::int64_t tick_at(SongTime time) const;
  std::int64_t ticks_per_quarter() const { return ticks_per_quarter_; }

 private:
  /// Time is counted in microseconds x `divisor_`, in which every tick is a whole number.
  struct Stretch {
    std::int64_t tick = 0, elapsed = 0, tick_length = 0;
    std::int64_t elapsed_at(std::int64_t later_tick) const;
  };

  std::vector<Stretch> stretches_;
  std::int64_t divisor_ = 1;
  std::int64_t ticks_per_quarter_ = 1;
};

/// Fills in the beats and bars up to the song's length. Each change of meter starts a bar.
void mark_beats(Song& song, const TempoMap& tempo, std::vector<MeterChange> meters);

}  // namespace rb

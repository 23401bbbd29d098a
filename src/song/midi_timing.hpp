#pragma once

#include <cstdint>
#include <vector>

#include "rasterbeat/song/song.hpp"

namespace rb {

/// In eight bytes, since a file may hold ten million.
struct TempoChange {
  /// Two hours reach it only at over 250,000 beats a minute.
  static constexpr std::int64_t last_tick = (std::int64_t{1} << 40) - 1;

  std::uint64_t tick : 40;
  std::uint64_t microseconds : 24;  ///< Of a quarter note. Not zero.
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

  /// The stretch that follows the first `changes` changes.
  Stretch stretch_after(std::size_t changes) const;

  std::int64_t first_tick_length_ = 0;
  std::vector<TempoChange> changes_;
  std::vector<std::int64_t> elapsed_;  ///< At each change.
  std::int64_t divisor_ = 1;
  std::int64_t ticks_per_quarter_ = 1;
};

/// Fills in the beats and bars up to the song's length. Each change of meter starts a bar.
void mark_beats(Song& song, const TempoMap& tempo, std::vector<MeterChange> meters);

}  // namespace rb

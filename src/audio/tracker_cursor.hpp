#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "rasterbeat/audio/player.hpp"
#include "song/module_notes.hpp"

namespace rb::tracker {

/// Follows a player through a song's ticks, and knows the group of the note on each channel.
class Cursor {
 public:
  /// The pass must outlive it.
  Cursor(const Pass& pass, const PlayerOptions& options)
      : pass_(pass), note_groups_(options.groups), loop_(options.loop && pass.ticks > 0) {
    note_groups_.resize(pass.onsets.size());
  }

  /// Moves to the next tick; the first call moves to the first. False once the song is over.
  bool next_tick() {
    if (tick_ + 1 < pass_.ticks) {
      ++tick_;
    } else if (loop_) {
      tick_ = pass_.loop_tick;
      note_ = std::ranges::lower_bound(pass_.onsets, tick_, {}, &Onset::tick) - pass_.onsets.begin();
    } else {
      return false;
    }
    for (; note_ < pass_.onsets.size() && pass_.onsets[note_].tick == tick_; ++note_) {
      groups_[pass_.onsets[note_].channel] = note_groups_[note_] % max_note_groups;
    }
    return true;
  }

  int tick() const { return tick_; }
  int group(int channel) const { return groups_[channel]; }

 private:
  const Pass& pass_;
  std::vector<std::uint8_t> note_groups_;
  bool loop_;
  int tick_ = -1;
  std::size_t note_ = 0;
  std::array<std::uint8_t, max_any_channels> groups_{};
};

}  // namespace rb::tracker

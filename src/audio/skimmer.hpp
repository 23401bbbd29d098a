#pragma once

#include <span>

#include "rasterbeat/core/time.hpp"

namespace rb {

/// Plays excerpts of a song, in order of time. They are quick and rough, but as loud as a Player's.
class Skimmer {
 public:
  virtual ~Skimmer() = default;

  /// Frames a second.
  virtual int rate() const = 0;
  /// Overwrites `stereo`. `from` is not before the end of the last excerpt.
  virtual void listen(SongTime from, std::span<float> stereo) = 0;
};

}  // namespace rb

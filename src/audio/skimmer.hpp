#pragma once

#include <span>

#include "rasterbeat/core/time.hpp"

namespace rb {

/// How much of a song can be heard in about 20 ms.
struct Sampling {
  int rate = sample_rate;  ///< Frames a second.
  int excerpts = 24;
  SongTime length = 500ms;
};

/// Plays excerpts of a song, in order of time. They are quick and rough, but as loud as a Player's.
class Skimmer {
 public:
  virtual ~Skimmer() = default;

  virtual Sampling sampling() const = 0;
  /// Overwrites `stereo`. `from` is not before the end of the last excerpt.
  virtual void listen(SongTime from, std::span<float> stereo) = 0;
};

}  // namespace rb

#pragma once

#include <cstdint>
#include <span>

#include "rasterbeat/core/time.hpp"

namespace rb {

/// What gives an App its sound. Music is one. A program that makes its own samples needs only `mix`.
class SoundSource {
 public:
  virtual ~SoundSource() = default;

  /// Fills `stereo` with 48 kHz frames, the first of which sounds at `heard`. Runs on the audio thread.
  virtual void mix(std::span<std::int16_t> stereo, HostTime heard) noexcept = 0;

  /// Where the sound really is at `now`. Called once for each picture that is shown.
  virtual SongTime listen(HostTime /*now*/) { return {}; }

  /// Called before each frame with what `listen` gave: just now, or when the replay was saved.
  virtual void begin_frame(SongTime /*time*/) {}

  /// While a replay plays: where the sound should be, by the last `listen`.
  virtual void steer(SongTime /*time*/) {}
};

}  // namespace rb

#pragma once

#include <optional>
#include <span>

#include "rasterbeat/gfx/surface.hpp"
#include "rasterbeat/runtime/input.hpp"

namespace rb {

struct Picture {
  ConstSurfaceView pixels;
  Size pixel_shape{1, 1};    ///< How many square pixels show one of these.
  bool wants_mouse = false;  ///< Hides the pointer, and reports its motion without end.

  Size shown_size() const { return {pixels.width * pixel_shape.width, pixels.height * pixel_shape.height}; }
};

/// What a host runs. The host owns the loop and the clock, so nothing in a program may wait.
class Program {
 public:
  virtual ~Program() = default;

  /// Gets the events since the last frame, in order. Returns what to show until the next, or nothing to end.
  virtual std::optional<Picture> frame(HostTime now, std::span<const HostEvent> events) = 0;

  /// Fills `stereo` with 48 kHz frames, the first of which sounds at `heard`. Runs on the audio thread.
  virtual void mix(std::span<std::int16_t> stereo, HostTime heard) noexcept = 0;
};

}  // namespace rb

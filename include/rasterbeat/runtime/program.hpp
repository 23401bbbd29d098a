#pragma once

#include <optional>
#include <span>
#include <string>

#include "rasterbeat/gfx/surface.hpp"
#include "rasterbeat/runtime/input.hpp"

namespace rb {

struct WindowOptions {
  std::string title = "Rasterbeat";
  int audio_buffer = 256;  ///< Frames.
  int frame_cap = 0;       ///< Frames a second. 0 follows the display.
  bool vsync = true;
  bool full_screen = false;

  friend bool operator==(const WindowOptions&, const WindowOptions&) = default;
};

/// What a program shows and asks of its host. Any of it may change from one frame to the next.
struct Picture {
  ConstSurfaceView pixels;
  Size pixel_shape{1, 1};                 ///< How many square pixels show one of these.
  bool wants_mouse = false;               ///< Hides the pointer, and reports its motion without end.
  bool wants_text = false;                ///< Reports what is typed or pasted, beside the keys.
  std::string_view caption;               ///< The screen in a few words, for a host that can read it out.
  const WindowOptions* window = nullptr;  ///< The host follows each option when it changes.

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

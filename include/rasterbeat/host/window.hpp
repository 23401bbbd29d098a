#pragma once

#include <string>

#include "rasterbeat/runtime/program.hpp"

namespace rb {

struct WindowOptions {
  std::string title = "Rasterbeat";
  int audio_buffer = 256;  ///< Frames.
  int frame_cap = 0;       ///< Frames a second. 0 follows the display, with vsync.
};

/// Runs `program` in a window, with sound, until it ends. F11 toggles full screen.
/// Throws if there is no display. With no sound device it says so on standard error, and runs silently.
void run_in_window(Program& program, const WindowOptions& options = {});

}  // namespace rb

#pragma once

#include "rasterbeat/runtime/program.hpp"

namespace rb {

/// Runs `program` in a window, with sound, until it ends. F11 toggles full screen.
/// Throws if there is no display. With no sound device it says so on standard error, and runs silently.
void run_in_window(Program& program, const WindowOptions& options = {});

}  // namespace rb

#pragma once

#include "rasterbeat/runtime/program.hpp"

namespace rb {

/// Runs `program` in a window, with sound and gamepads, until it ends. Throws if there is no display.
///
/// The window opens at a whole multiple of the first picture, and from then on only the player sizes it. F11
/// toggles full screen. SIGINT and SIGTERM arrive as `quit`, and waking from a suspension as `focus_lost`.
/// While there is no working sound device `Program::mix` is called between frames and its sound thrown away.
/// Notices are also printed on standard error.
void run_in_window(Program& program, const WindowOptions& options = {});

/// What is printed on a key of the player's keyboard: on AZERTY, Key::w is "Z". The layout is known only
/// while a window runs.
std::string keycap_of(Key key);

}  // namespace rb

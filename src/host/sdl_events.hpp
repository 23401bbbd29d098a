#pragma once

#include <SDL.h>

#include <vector>

#include "host/sdl_screen.hpp"

namespace rb {

/// Adds to `events` what `event` says of the keyboard, the mouse, a drop, the focus or quitting.
void translate(const SDL_Event& event, HostTime now, const Screen& screen, std::vector<HostEvent>& events);

}  // namespace rb

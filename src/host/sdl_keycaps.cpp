#include <SDL.h>

#include "rasterbeat/host/window.hpp"

namespace rb {

// Only the keys that type something differ between layouts.
std::string keycap_of(Key key) {
  const bool types = key >= Key::a && key < Key::f1 && (key <= Key::z || key > Key::space);
  const std::string cap = types ? SDL_GetKeyName(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key))) : "";
  return cap.empty() ? std::string(name_of(key)) : cap;
}

}  // namespace rb

#pragma once

#include <SDL.h>

#include <bitset>
#include <vector>

#include "rasterbeat/runtime/input.hpp"

namespace rb {

/// Turns any number of gamepads into one set of keys. A key is down while anything holds it.
class Pads {
 public:
  Pads() = default;
  Pads(const Pads&) = delete;
  Pads& operator=(const Pads&) = delete;
  ~Pads();

  /// Looks for gamepads from now on. On some systems this takes a while.
  void start();
  void translate(const SDL_Event& event, HostTime now, std::vector<HostEvent>& events);

 private:
  using Keys = std::bitset<key_count - static_cast<int>(Key::pad_a)>;

  struct Pad {
    SDL_GameController* handle;
    SDL_JoystickID id;
    Keys buttons, axes;
  };

  void plug_in(int device_index);
  void update(const SDL_Event& event);

  std::vector<Pad> pads_;
  Keys down_;
  bool started_ = false;
};

}  // namespace rb

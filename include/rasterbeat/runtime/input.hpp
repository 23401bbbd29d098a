#pragma once

#include <cstdint>

#include "rasterbeat/core/time.hpp"

namespace rb {

/// A key by its position, named after the US layout. The numbers below 512 are USB usage codes.
// clang-format off
enum class Key : std::uint16_t {
  none = 0,
  a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  enter = 40, escape, backspace, tab, space,
  right = 79, left, down, up,
  mouse_left = 512, mouse_right, mouse_sideways,
};
// clang-format on

/// Something that the player did, with the time at which they did it.
struct HostEvent {
  enum class Kind : std::uint8_t { key_down, key_up, motion, focus_lost, quit };

  HostTime time{};
  Kind kind = Kind::key_down;
  Key key = Key::none;
  int amount = 0;  ///< Of a motion: pixels to the right.

  bool presses(Key wanted) const { return kind == Kind::key_down && key == wanted; }
};

/// All that a simulation ever learns of its player.
struct Input {
  SongTime time{};
  int control = 0;  ///< The game numbers its own controls.
  int value = 0;    ///< 1 for a press and 0 for a release, or an analogue amount.
  friend bool operator==(const Input&, const Input&) = default;
};

}  // namespace rb

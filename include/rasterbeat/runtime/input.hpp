#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "rasterbeat/core/time.hpp"
#include "rasterbeat/gfx/surface.hpp"

namespace rb {

/// A key by its position, named after the US layout. The numbers below 512 are USB usage codes.
/// A gamepad's buttons are named after an Xbox pad's. Its left stick presses the same keys as its cross.
// clang-format off
enum class Key : std::uint16_t {
  none = 0,
  a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  digit1, digit2, digit3, digit4, digit5, digit6, digit7, digit8, digit9, digit0,
  enter, escape, backspace, tab, space,
  f1 = 58, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
  insert = 73, home, page_up, del, end, page_down, right, left, down, up,
  left_control = 224, left_shift, left_alt, left_meta, right_control, right_shift, right_alt, right_meta,
  mouse_left = 512, mouse_right, mouse_sideways, mouse_wheel,
  pad_a = 544, pad_b, pad_x, pad_y, pad_back, pad_start,
  pad_left_shoulder, pad_right_shoulder, pad_left_trigger, pad_right_trigger,
  pad_up, pad_down, pad_left, pad_right, pad_look_left, pad_look_right,
};
// clang-format on

inline constexpr int key_count = static_cast<int>(Key::pad_look_right) + 1;

constexpr bool is_pad(Key key) { return key >= Key::pad_a; }

/// Such as "A", "Space", "Left Shift" or "Pad X". Empty for a key that has no name.
std::string_view name_of(Key key);

/// The key that `name_of` calls so, in any case.
std::optional<Key> key_named(std::string_view name);

/// Something that the player did, with the time at which they did it.
struct HostEvent {
  enum class Kind : std::uint8_t {
    key_down,  ///< Once for each press: a held key does not repeat.
    key_up,
    motion,  ///< Of Key::mouse_sideways, whichever way the mouse moved, or of Key::mouse_wheel.
    focus_lost,
    quit,
    text,    ///< Typed or pasted, while the picture wants text.
    drop,    ///< `text` is a path or URL that was dropped on the window.
    resize,  ///< `size` is the window's, in the screen's own pixels. The first frame gets one.
    notice,  ///< `text` is something that the player should know, such as that there is no sound device.
  };

  HostTime time{};
  Kind kind = Kind::key_down;
  Key key = Key::none;
  int amount = 0;  ///< Of a motion: pixels to the right, or notches of the wheel toward the player.
  Point pointer;   ///< Where a mouse event was, in the last picture's pixels.
  Size size;
  std::string text;  ///< UTF-8.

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

#include <algorithm>
#include <array>
#include <cctype>
#include <span>

#include "rasterbeat/runtime/input.hpp"

namespace rb {
namespace {

// clang-format off
constexpr auto keyboard = std::to_array<std::string_view>({
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S", "T", "U", "V",
    "W", "X", "Y", "Z", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "Enter", "Esc", "Backspace", "Tab",
    "Space", "-", "=", "[", "]", "\\", "#", ";", "'", "`", ",", ".", "/", "Caps Lock", "F1", "F2", "F3", "F4",
    "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12", "Print Screen", "Scroll Lock", "Pause", "Insert", "Home",
    "Page Up", "Delete", "End", "Page Down", "Right", "Left", "Down", "Up", "Num Lock", "Num /", "Num *",
    "Num -", "Num +", "Num Enter", "Num 1", "Num 2", "Num 3", "Num 4", "Num 5", "Num 6", "Num 7", "Num 8",
    "Num 9", "Num 0", "Num .", "<", "Menu"});
constexpr auto modifiers = std::to_array<std::string_view>({
    "Left Ctrl", "Left Shift", "Left Alt", "Left Meta", "Right Ctrl", "Right Shift", "Right Alt", "Right Meta"});
constexpr auto mouse = std::to_array<std::string_view>({"Click", "Right Click", "Mouse", "Wheel"});
constexpr auto pad = std::to_array<std::string_view>({
    "Pad A", "Pad B", "Pad X", "Pad Y", "Pad Back", "Pad Start", "Pad LB", "Pad RB", "Pad LT", "Pad RT", "Pad Up",
    "Pad Down", "Pad Left", "Pad Right", "Pad Look Left", "Pad Look Right"});
// clang-format on

struct Run {
  Key first;
  std::span<const std::string_view> names;
};

constexpr std::array runs{Run{Key::a, keyboard}, Run{Key::left_control, modifiers},
                          Run{Key::mouse_left, mouse}, Run{Key::pad_a, pad}};

}  // namespace

std::string_view name_of(Key key) {
  for (const Run& run : runs) {
    const int place = static_cast<int>(key) - static_cast<int>(run.first);
    if (place >= 0 && place < std::ssize(run.names)) return run.names[place];
  }
  return {};
}

std::optional<Key> key_named(std::string_view name) {
  const auto alike = [](unsigned char one, unsigned char other) {
    return std::tolower(one) == std::tolower(other);
  };
  for (int code = 0; code < key_count && !name.empty(); ++code) {
    if (std::ranges::equal(name_of(static_cast<Key>(code)), name, alike)) return static_cast<Key>(code);
  }
  return std::nullopt;
}

}  // namespace rb

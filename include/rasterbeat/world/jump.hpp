#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace rb {

/// A jump table holds the change of y in each step. This one takes 16 steps and rises 12 pixels.
inline constexpr std::array classic_jump{-3, -3, -2, -2, -1, -1, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3};

/// Follows a jump table, a step at a time.
struct Jump {
  std::span<const int> table = classic_jump;
  int index = -1;  ///< The next step, or -1 outside a jump.

  constexpr bool active() const { return index >= 0; }

  /// Does nothing during a jump.
  constexpr void start() {
    if (!active() && !table.empty()) index = 0;
  }

  /// This step's change of y, or `otherwise` outside a jump.
  constexpr int step(int otherwise = 0) {
    if (!active()) return otherwise;
    const int change = table[index];
    if (++index == std::ssize(table)) index = -1;
    return change;
  }
};

/// How high a jump is at `elapsed`, if its table is stretched over `length` and its heights by `scale`.
constexpr int jump_height(std::span<const int> table, std::int64_t elapsed, std::int64_t length,
                          int scale = 1) {
  if (elapsed <= 0 || length <= 0) return 0;
  std::int64_t fallen = 0, left = elapsed * std::ssize(table);
  for (const int change : table) {
    const std::int64_t taken = left < length ? left : length;
    fallen += change * taken;
    left -= taken;
  }
  return static_cast<int>(-fallen * scale / length);
}

}  // namespace rb

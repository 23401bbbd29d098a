#pragma once

#include <functional>

#include "hud/choices.hpp"

namespace game {

/// The keyboard's key for what an event means in a menu, or none.
rb::Key menu_key(const rb::HostEvent& event);

/// A selection among lines of one height, which scrolls, by keys, gamepad, wheel or pointer.
class ListView {
 public:
  enum class Outcome : std::uint8_t { none, moved, chosen };

  void set_count(int count);
  void select(int index);
  int selected() const { return selected_; }

  Outcome handle(const rb::HostEvent& event);

  /// Calls `draw_line` with the index and the area of each line that shows.
  void draw(const Pen& pen, rb::Rect area, int line_height, const auto& draw_line) {
    draw_lines(pen, area, line_height, std::cref(draw_line));  // A copy would allocate.
  }

 private:
  void draw_lines(const Pen& pen, rb::Rect area, int line_height,
                  const std::function<void(int, rb::Rect)>& draw_line);
  std::optional<int> line_at(rb::Point point) const;
  int lines_shown() const { return std::max(1, area_.height / line_height_); }

  int count_ = 0, selected_ = 0, first_ = 0;
  rb::Rect area_;  // As last drawn.
  int line_height_ = 1;
};

}  // namespace game

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "hud/pen.hpp"
#include "rasterbeat/runtime/input.hpp"

namespace game {

/// Tells what is printed on a key. Without one, the keyboard is taken for a US one.
using Keycaps = std::string (*)(rb::Key);

/// A key as the HUD writes it: an arrow for an arrow, and a button without "Pad".
std::string label_of(rb::Key key, Keycaps keycaps);

/// Something to do by one key, one gamepad button or a click.
struct Choice {
  rb::Key key, button;
  std::string label;
  std::function<void()> act;
};

/// Choices along the foot of the frame.
class ChoiceBar {
 public:
  void set(std::vector<Choice> choices);

  /// Returns whether the event made a choice, which may have set new ones.
  bool handle(const rb::HostEvent& event);

  /// Shows keys, or with `pad` buttons. Returns the bar's top.
  int draw(const Pen& pen, bool pad, Keycaps keycaps);

 private:
  std::vector<Choice> choices_;
  std::vector<rb::Rect> areas_;  // As last drawn.
  rb::Point pointer_{-1, -1};
};

constexpr bool contains(rb::Rect area, rb::Point point) {
  return rb::overlap(area, {point.x, point.y, 1, 1}).width > 0;
}

}  // namespace game

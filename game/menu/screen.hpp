#pragma once

#include "hud/choices.hpp"

namespace game {

/// One menu. The app draws what is behind it, and its choices along the foot.
class Screen {
 public:
  virtual ~Screen() = default;

  /// It has come to the top, or the library has changed.
  virtual void refresh() = 0;

  /// Gets what none of its choices took.
  virtual void handle(const rb::HostEvent& event) = 0;

  virtual void draw(const Pen& pen, rb::Rect area) = 0;

  ChoiceBar choices;
  std::string caption;
  bool wants_text = false, lists_songs = false;
  bool takes_every_key = false;  ///< No key repeats, and a right click is not Escape.
};

/// A list, and beside it (or above it in a narrow frame) what tells more of the line that is selected.
struct Panes {
  rb::Rect list, side;
};

/// Draws the heading at the top of `area`, and returns the rest within its margins.
rb::Rect draw_heading(const Pen& pen, rb::Rect area, std::string_view title, std::string_view aside = {});

/// The side pane is at most `side_height` high.
Panes split(rb::Rect area, int side_height);

/// Returns the area within its padding.
rb::Rect draw_panel(const Pen& pen, rb::Rect area);

/// The top of a line of type that is centred in `line`.
int middle_of(const Pen& pen, rb::Rect line, Type type = Type::small);

std::string capitalised(std::string_view word);

}  // namespace game

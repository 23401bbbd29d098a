#pragma once

#include "menu/list_view.hpp"
#include "menu/lobby.hpp"

namespace game {

/// A line of a page: something to do, a value to change, or both.
struct Row {
  std::string label, value, help;
  std::function<void()> choose;     ///< Without it, choosing takes the next value.
  std::function<void(int)> adjust;  ///< Gets -1 or 1.
  std::function<void()> on_select;
};

/// A screen of rows, which are made anew after every change.
class Page : public Screen {
 public:
  Page(Lobby& lobby, std::string_view title, std::function<std::vector<Row>()> make_rows);

  void refresh() override;
  void handle(const rb::HostEvent& event) override;
  void draw(const Pen& pen, rb::Rect area) override;

  /// Drawn in the side pane, above the row's help. Returns the height that it took.
  std::function<int(const Pen&, rb::Rect)> draw_side;
  int side_height = 0;
  bool large_rows = false;  ///< If they all fit.

 protected:
  void draw_rows(const Pen& pen, rb::Rect area);

  Lobby& lobby_;

 private:
  void act(Row row, int step);

  std::string title_;
  std::function<std::vector<Row>()> make_rows_;
  std::vector<Row> rows_;
  ListView list_;
  rb::Rect lower_area_;  // Where a click takes the selected row's value down.
};

/// The one that lies `step` on from `index` among `count`, round the ends.
constexpr int cycled(std::ptrdiff_t index, int step, std::ptrdiff_t count) {
  return static_cast<int>((index + step + count) % count);
}

/// Moves `value` along `choices`.
void cycle(std::string& value, std::span<const std::string_view> choices, int step);

Choice back_choice(Lobby& lobby, std::string label = "Back");
Row difficulty_row(Lobby& lobby);

}  // namespace game

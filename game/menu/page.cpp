#include "menu/page.hpp"

namespace game {

using rb::Key;

Page::Page(Lobby& lobby, std::string_view title, std::function<std::vector<Row>()> make_rows)
    : lobby_(lobby), title_(title), make_rows_(std::move(make_rows)) {
  caption = title;
  choices.set(
      {{Key::enter, Key::pad_a, "Choose", [this] { handle({.key = Key::enter}); }}, back_choice(lobby)});
}

void Page::refresh() {
  rows_ = make_rows_();
  list_.set_count(static_cast<int>(rows_.size()));
  if (!rows_.empty() && rows_[list_.selected()].on_select) rows_[list_.selected()].on_select();
}

// The row is a copy, because what it does may replace the rows.
void Page::act(Row row, int step) {
  const std::function<void()> choose = step == 0 ? std::move(row.choose) : nullptr;
  if (!choose && !row.adjust) return step == 0 ? lobby_.sound("stray") : void();
  lobby_.sound(choose ? "menu-choose" : "menu-move");
  if (choose) {
    choose();
  } else {
    row.adjust(step == 0 ? 1 : step);
  }
  if (!lobby_.screens.empty() && lobby_.screens.back().get() == this) refresh();
}

void Page::handle(const rb::HostEvent& event) {
  if (rows_.empty()) return;
  const Key key = menu_key(event);
  const ListView::Outcome outcome = list_.handle(event);
  const Row& row = rows_[list_.selected()];
  if (outcome == ListView::Outcome::chosen) {
    act(row, key == Key::mouse_left && row.adjust && contains(lower_area_, event.pointer) ? -1 : 0);
  } else if (outcome == ListView::Outcome::moved) {
    lobby_.sound("menu-move");
    if (row.on_select) row.on_select();
  } else if (key == Key::left || key == Key::right) {
    act(row, key == Key::left ? -1 : 1);
  }
}

void Page::draw_rows(const Pen& pen, rb::Rect area) {
  const int count = std::max(1, static_cast<int>(rows_.size()));
  const Type type =
      large_rows && count * (pen.line_height(Type::large) + 4) <= area.height ? Type::large : Type::small;
  const int least = pen.line_height(type) + 4;
  // A tall frame is a phone's, where a row has to take a finger.
  const int line_height = std::clamp(area.height / count, least,
                                     pen.frame.height > 540 ? 38 : least + (type == Type::large ? 2 : 8));
  area.height = std::min(count, std::max(1, area.height / line_height)) * line_height;
  draw_panel(pen, area);
  list_.draw(pen, area, line_height, [&](int index, rb::Rect line) {
    const Row& row = rows_[index];
    const bool selected = index == list_.selected(), live = row.choose || row.adjust;
    const bool value_fits =
        pen.measure(row.label, type).width + pen.measure(row.value, type).width + 36 <= line.width;
    const Type value_type = row.adjust && value_fits ? type : Type::small;
    const int y = middle_of(pen, line), arrow = row.adjust ? 10 : 0;
    const int label_width = std::min(pen.measure(row.label, type).width, line.width / 2);
    const int value_width =
        std::min(pen.measure(row.value, value_type).width, line.width - label_width - 2 * arrow - 6);
    const int right = line.x + line.width, value_left = right - arrow - value_width;
    pen.write(row.label, {line.x, middle_of(pen, line, type)}, type,
              live || selected ? pen.inks.text : pen.inks.dim, rb::Align::left,
              value_left - arrow - line.x - 4);
    pen.write(row.value, {value_left, middle_of(pen, line, value_type)}, value_type,
              selected ? pen.inks.gold
              : live   ? pen.inks.cool
                       : pen.inks.dim,
              rb::Align::left, value_width);
    if (!row.adjust) return;
    pen.write("◀", {value_left - arrow, y}, Type::small, selected ? pen.inks.text : rb::rgb(0x6A5A9A));
    pen.write("▶", {right, y}, Type::small, selected ? pen.inks.text : rb::rgb(0x6A5A9A), rb::Align::right);
    if (selected) lower_area_ = {value_left - 3 * arrow, line.y, 3 * arrow + value_width / 3, line.height};
  });
}

void Page::draw(const Pen& pen, rb::Rect area) {
  constexpr int padding = 10;
  area = draw_heading(pen, area, title_);
  const std::string_view help = rows_.empty() ? std::string_view() : rows_[list_.selected()].help;
  const int line = pen.line_height(Type::small);
  Panes panes = split(area, side_height + 3 * line + padding);
  // Beside the list there is room to grow.
  if (panes.side.y == panes.list.y) {
    panes.side.height =
        std::min(side_height + pen.wrapped_height(help, panes.side.width - 16) + padding, area.height);
  }
  draw_rows(pen, panes.list);
  if (help.empty() && !draw_side) return;
  rb::Rect side = draw_panel(pen, panes.side);
  const int taken = draw_side ? draw_side(pen, side) : 0;
  pen.write_wrapped(help, {side.x, side.y + taken, side.width, side.height - taken}, pen.inks.text);
}

void cycle(std::string& value, std::span<const std::string_view> choices, int step) {
  value = choices[cycled(named<int>(choices, value), step, std::ssize(choices))];
}

Choice back_choice(Lobby& lobby, std::string label) {
  return {Key::escape, Key::pad_b, std::move(label), [&lobby] {
            lobby.sound("menu-back");
            lobby.back();
          }};
}

Row difficulty_row(Lobby& lobby) {
  return {.label = "Difficulty",
          .value = capitalised(lobby.settings.difficulty),
          .help = "A harder game has more to hit, and a mistake costs more.",
          .adjust = [&lobby](int step) { cycle(lobby.settings.difficulty, difficulty_names, step); }};
}

}  // namespace game

#include "menu/list_view.hpp"

namespace game {

using rb::Key;

Key menu_key(const rb::HostEvent& event) {
  if (event.kind != rb::HostEvent::Kind::key_down) return Key::none;
  switch (event.key) {
    case Key::pad_up: return Key::up;
    case Key::pad_down: return Key::down;
    case Key::pad_left: return Key::left;
    case Key::pad_right: return Key::right;
    case Key::pad_left_shoulder: return Key::page_up;
    case Key::pad_right_shoulder: return Key::page_down;
    case Key::pad_a:
    case Key::pad_start: return Key::enter;
    case Key::pad_b:
    case Key::mouse_right: return Key::escape;
    default: return event.key;
  }
}

void ListView::set_count(int count) {
  count_ = count;
  select(selected_);
}

void ListView::select(int index) { selected_ = std::clamp(index, 0, std::max(0, count_ - 1)); }

std::optional<int> ListView::line_at(rb::Point point) const {
  const int line = (point.y - area_.y) / line_height_;
  if (!contains(area_, point) || line >= lines_shown() || first_ + line >= count_) return std::nullopt;
  return first_ + line;
}

ListView::Outcome ListView::handle(const rb::HostEvent& event) {
  if (count_ == 0) return Outcome::none;
  const int before = selected_;
  const Key key = menu_key(event);
  if (key == Key::mouse_left || event.key == Key::mouse_sideways) {
    const std::optional<int> line = line_at(event.pointer);
    select(line.value_or(selected_));
    if (line && key == Key::mouse_left) return Outcome::chosen;
  }
  if (event.key == Key::mouse_wheel) {
    first_ += event.amount;
    select(selected_ + event.amount);
  }
  switch (key) {
    case Key::enter: return Outcome::chosen;
    case Key::up: select((selected_ + count_ - 1) % count_); break;
    case Key::down: select((selected_ + 1) % count_); break;
    case Key::page_up: select(selected_ - lines_shown()); break;
    case Key::page_down: select(selected_ + lines_shown()); break;
    case Key::home: select(0); break;
    case Key::end: select(count_); break;
    default: break;
  }
  return selected_ == before ? Outcome::none : Outcome::moved;
}

void ListView::draw_lines(const Pen& pen, rb::Rect area, int line_height,
                          const std::function<void(int, rb::Rect)>& draw_line) {
  area_ = area;
  line_height_ = line_height;
  const int shown = std::min(lines_shown(), count_);
  if (shown == 0) return;
  first_ = std::clamp(std::clamp(first_, selected_ - shown + 1, selected_), 0, count_ - shown);
  for (int index = first_; index < first_ + shown; ++index) {
    const rb::Rect line{area.x, area.y + (index - first_) * line_height, area.width, line_height};
    if (index == selected_) {
      rb::fill_gradient(pen.frame, line, rb::rgb(0xB0348C), rb::rgb(0x4A2A90), rb::Axis::horizontal);
      rb::fill_rect(pen.frame, {line.x, line.y, line.width, 1}, {pen.inks.text, 70});
      rb::fill_rect(pen.frame, {line.x, line.y, 3, line.height}, pen.inks.gold);
    }
    draw_line(index, {line.x + 9, line.y, line.width - 18, line.height});
  }
  if (shown == count_) return;
  const int thumb = std::max(8, area.height * shown / count_);
  const auto travel = std::int64_t{area.height - thumb} * first_ / (count_ - shown);
  rb::fill_rect(pen.frame, {area.x + area.width - 3, area.y + static_cast<int>(travel), 3, thumb},
                pen.inks.cool);
}

}  // namespace game

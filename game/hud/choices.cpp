#include "hud/choices.hpp"

namespace game {

using rb::Key;

std::string label_of(Key key, Keycaps keycaps) {
  if (key == Key::none) return "–";
  if (key == Key::left || key == Key::pad_left) return "←";
  if (key == Key::right || key == Key::pad_right) return "→";
  if (key == Key::up || key == Key::pad_up) return "↑";
  if (key == Key::down || key == Key::pad_down) return "↓";
  if (rb::is_pad(key)) return std::string(rb::name_of(key).substr(std::string_view("Pad ").size()));
  return keycaps != nullptr ? keycaps(key) : std::string(rb::name_of(key));
}

void ChoiceBar::set(std::vector<Choice> choices) {
  choices_ = std::move(choices);
  areas_.resize(choices_.size());
}

bool ChoiceBar::handle(const rb::HostEvent& event) {
  if (event.key == Key::mouse_sideways) pointer_ = event.pointer;
  for (std::size_t i = 0; i < choices_.size(); ++i) {
    const bool clicked = event.presses(Key::mouse_left) && contains(areas_[i], event.pointer);
    if (!clicked && !event.presses(choices_[i].key) && !event.presses(choices_[i].button)) continue;
    const std::function<void()> act = choices_[i].act;
    act();
    return true;
  }
  return false;
}

int ChoiceBar::draw(const Pen& pen, bool pad, Keycaps keycaps) {
  const int space = (pen.compact ? 2 : 4) * pen.unit;
  const int height = pen.line_height(Type::small) + (pen.compact ? 1 : 7) * pen.unit;
  const int most_lines = pen.frame.height < 150 ? 1 : 3;
  const auto key_of = [&](const Choice& choice) {
    return label_of(pad ? choice.button : choice.key, keycaps);
  };

  int lines = 0;
  std::ranges::fill(areas_, rb::Rect{});
  for (std::size_t first = 0, end = 0; first < choices_.size() && lines < most_lines; first = end, ++lines) {
    int x = 0;
    for (; end < choices_.size(); ++end) {
      const int width = std::min(pen.measure(key_of(choices_[end]), Type::small).width +
                                     pen.measure(choices_[end].label, Type::small).width + 5 * space,
                                 pen.frame.width);
      if (x + width > pen.frame.width) break;
      areas_[end] = {x, lines * height, width, height};
      x += width;
    }
    for (std::size_t i = first; i < end; ++i) areas_[i].x += (pen.frame.width - x) / 2;
  }

  const int top = pen.frame.height - lines * height;
  rb::fill_rect(pen.frame, {0, top, pen.frame.width, lines * height}, pen.inks.shade);
  for (std::size_t i = 0; i < choices_.size() && areas_[i].width > 0; ++i) {
    rb::Rect& area = areas_[i];
    area.y += top;
    const std::string key = key_of(choices_[i]);
    const int key_width = pen.measure(key, Type::small).width;
    const rb::Point at{area.x + 3 * space / 2, area.y + (height - pen.line_height(Type::small) + 1) / 2};
    if (!pen.compact) {
      rb::draw_rect(pen.frame,
                    {at.x - 3 * pen.unit, at.y - pen.unit, key_width + 5 * pen.unit, 13 * pen.unit},
                    pen.inks.gold, pen.unit);
    }
    pen.write(key, at, Type::small, pen.inks.gold);
    pen.write(choices_[i].label, {at.x + key_width + 2 * space, at.y}, Type::small,
              contains(area, pointer_) ? pen.inks.cool : pen.inks.text, rb::Align::left,
              area.width - key_width - 4 * space);
  }
  return top;
}

}  // namespace game

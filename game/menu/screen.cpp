#include "menu/screen.hpp"

#include <cctype>

namespace game {
namespace {

constexpr int gap = 6;
constexpr int widest_menu = 720;

}  // namespace

rb::Rect draw_heading(const Pen& pen, rb::Rect area, std::string_view title, std::string_view aside) {
  const int height = pen.line_height(Type::large) + 4;
  const int width = std::min(area.width - 2 * gap, widest_menu), left = area.x + (area.width - width) / 2;
  pen.shade({area.x, area.y, area.width, height});
  rb::fill_gradient(pen.frame, {area.x, area.y + height, area.width, 2}, pen.inks.gold, rb::rgb(0xB0348C),
                    rb::Axis::horizontal);
  const int aside_width = std::min(pen.measure(aside, Type::small).width, width / 2);
  pen.write(title, {left + 3, area.y + 2}, Type::large, pen.inks.gold, rb::Align::left,
            width - aside_width - 2 * gap);
  pen.write(aside, {left + width, area.y + 9}, Type::small, pen.inks.dim, rb::Align::right, aside_width);
  return {left, area.y + height + 2 + gap, width, area.height - height - 2 - 2 * gap};
}

Panes split(rb::Rect area, int side_height) {
  if (area.width >= 440) {
    const int width = area.width * 11 / 20;
    return {{area.x, area.y, width, area.height},
            {area.x + width + gap, area.y, area.width - width - gap, std::min(side_height, area.height)}};
  }
  const int height = std::min(side_height, area.height * 3 / 8);
  return {{area.x, area.y + height + gap, area.width, area.height - height - gap},
          {area.x, area.y, area.width, height}};
}

rb::Rect draw_panel(const Pen& pen, rb::Rect area) {
  pen.shade(area);
  rb::draw_rect(pen.frame, {area.x - 1, area.y - 1, area.width + 2, area.height + 2},
                {rb::rgb(0x8C6FD8), 45});
  return {area.x + 8, area.y + 5, area.width - 16, area.height - 10};
}

int middle_of(const Pen& pen, rb::Rect line, Type type) {
  return line.y + (line.height - pen.line_height(type) + 1) / 2;
}

std::string capitalised(std::string_view word) {
  std::string text(word);
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

}  // namespace game

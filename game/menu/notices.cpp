#include "menu/notices.hpp"

#include "rasterbeat/core/text.hpp"

namespace game {

using namespace rb::literals;

void Notices::add(std::string_view text) {
  constexpr std::size_t most_shown = 3;
  std::string safe = rb::printable(text);
  std::erase_if(shown_, [&](const Notice& notice) { return notice.text == safe; });
  shown_.push_back({std::move(safe)});
  if (shown_.size() > most_shown) shown_.pop_front();
}

void Notices::draw(const Pen& pen, rb::HostTime now) {
  std::erase_if(shown_, [&](const Notice& notice) { return notice.until && now > *notice.until; });
  const int width = std::min(pen.frame.width - 2 * pen.margin, 420 * pen.unit), inset = pen.margin / 2 + 1;
  int y = pen.frame.height - 3 * pen.margin;  // Above the choices.
  for (Notice& notice : shown_) {
    if (!notice.until) notice.until = now + std::min<rb::HostTime>(2s + 50ms * std::ssize(notice.text), 12s);
    const int height =
        std::min(pen.wrapped_height(notice.text, width - 2 * inset), 4 * pen.line_height(Type::small));
    y -= height + 2 * inset + pen.unit;
    const rb::Rect box{(pen.frame.width - width) / 2, y, width, height + 2 * inset};
    rb::fill_rect(pen.frame, box, pen.inks.shade);
    rb::draw_rect(pen.frame, box, pen.inks.gold, pen.unit);
    pen.write_wrapped(notice.text, {box.x + inset, y + inset, width - 2 * inset, height}, pen.inks.text);
  }
}

}  // namespace game

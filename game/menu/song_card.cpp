#include "menu/song_card.hpp"

namespace game {

Line minutes_of(SongTime time) { return Line("{}:{:02}", time / 1min, time / 1s % 60); }

rb::Color rating_ink(const Pen& pen, int rating) {
  return rating <= 3 ? pen.inks.fresh : rating <= 7 ? pen.inks.gold : pen.inks.danger;
}

void draw_shape(const Pen& pen, const SongCard& card, rb::Rect area) {
  const int count = static_cast<int>(card.shape.size()), bottom = area.y + area.height;

  for (int slice = 0; slice < count; ++slice) {
    const auto [energy, pitch] = card.shape[slice];
    const int left = area.x + slice * area.width / count, right = area.x + (slice + 1) * area.width / count;
    const int height = 1 + energy * (area.height - 1) / 255;
    rb::fill_gradient(pen.frame, {left, bottom - height, std::max(1, right - left - 1), height},
                      rb::mix(rb::rgb(0x4A3CA8), rb::rgb(0xC8449C), energy), rb::rgb(0x35286E));
    if (pitch > 0)
      rb::fill_rect(pen.frame, {left, bottom - 3 - pitch * (area.height - 4) / 255, right - left, 2},
                    pen.inks.cool);
  }
}

int draw_card(const Pen& pen, const SongCard& card, rb::Rect area) {
  constexpr int pips = 10, pip = 5, least_shape = 12;
  const int line = pen.line_height(Type::small), height = std::min(area.height, card_height);
  const int right = area.x + area.width;
  int y = area.y;
  y += pen.write_wrapped(card.title, {area.x, y, area.width, height < 70 ? line : 2 * line}, pen.inks.gold);
  pen.write(Line("{}  {}", card.format, std::string_view(minutes_of(card.length))), {area.x, y}, Type::small,
            pen.inks.dim);
  const rb::Color ink = rating_ink(pen, card.rating);
  pen.write(Line("Rating {}", card.rating), {right - pips * pip - 3, y}, Type::small, ink, rb::Align::right);
  for (int i = 0; i < pips; ++i)
    rb::fill_rect(pen.frame, {right - (pips - i) * pip + 1, y + 2, pip - 1, 7},
                  i < card.rating ? ink : rb::rgb(0x40366A));
  y += line + 3;
  const int shape_height = area.y + height - y - 5;
  if (shape_height < least_shape) return y - area.y;
  draw_shape(pen, card, {area.x, y, area.width, shape_height});
  return height;
}

}  // namespace game

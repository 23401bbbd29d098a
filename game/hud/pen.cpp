#include "hud/pen.hpp"

#include <fmt/format.h>

namespace game {
namespace {

using rb::rgb;

const Inks& inks_for(rb::Display display, bool colour_blind) {
  using rb::cpc_colors, rb::endesga16;
  static constexpr Inks full{rgb(0xFFFFFF), rgb(0xAFBFD2), rgb(0xFFE762), rgb(0x2CE8F4),
                             rgb(0x7CE06A), rgb(0xFF4F5E), rgb(0x1A1433)};
  static constexpr Inks without_green{full.text,     full.dim,      full.gold, full.cool,
                                      rgb(0x6FA8FF), rgb(0xFF6A1F), full.shade};
  static constexpr Inks nine_bits{rgb(0xE0E0E0), rgb(0xA0C0C0), rgb(0xE0E060), rgb(0x20E0E0),
                                  rgb(0x60E060), rgb(0xE04060), rgb(0x202040)};
  static constexpr Inks sixteen{endesga16[13], endesga16[12], endesga16[7], endesga16[14],
                                endesga16[8],  endesga16[5],  endesga16[3]};
  static constexpr Inks cpc{cpc_colors[26], cpc_colors[26], cpc_colors[24], cpc_colors[20],
                            cpc_colors[18], cpc_colors[6],  cpc_colors[0]};
  static constexpr rb::Color white = rgb(0xFFFFFF);
  static constexpr Inks mono{white, white, white, white, white, white, rgb(0)};
  switch (display) {
    case rb::Display::rgb333: return nine_bits;
    case rb::Display::idx4: return sixteen;
    case rb::Display::cpc: return cpc;
    case rb::Display::mono: return mono;
    default: return colour_blind ? without_green : full;
  }
}

}  // namespace

void Line::print(fmt::string_view format, fmt::format_args values) {
  length_ = std::min(fmt::vformat_to_n(text_.data(), text_.size(), format, values).size, text_.size());
}

Pen::Pen(rb::SurfaceView its_frame, rb::Display display, bool colour_blind, Lettering* lettering)
    : frame(its_frame),
      inks(inks_for(display, colour_blind)),
      compact(frame.width < 320 || frame.height < 240),
      unit(std::max(1, std::min(frame.width / 420, frame.height / 300))),
      margin(compact ? 3 : 8 * unit),
      translucent_(display == rb::Display::rgb565),
      lettering_(lettering) {}

rb::Size Pen::measure(std::string_view text, Type type) const {
  return foreign(text) ? lettering_->mask({text, line_height(type), frame.width}).size()
                       : rb::measure_text(text, style(type));
}

rb::TextStyle Pen::style(Type type) const {
  const bool large_font = type == Type::huge || (type == Type::large && !compact);
  return {.font = large_font ? &rb::large_font() : &rb::small_font(),
          .scale = std::min(unit * (type == Type::huge && !compact ? 2 : 1), 64),
          .outline = inks.shade};
}

int Pen::write(std::string_view text, rb::Point at, Type type, rb::Color color, rb::Align align,
               int room) const {
  rb::TextStyle lettering = style(type);
  lettering.color = color;
  lettering.align = align;
  room = std::min(room, frame.width - 2 * margin);
  if (foreign(text)) return lettering_->draw(frame, {text, line_height(type), room}, at, lettering);
  if (measure(text, type).width <= room) {
    rb::draw_text(frame, text, at, lettering);
  } else {
    constexpr std::string_view ellipsis = "…";
    const std::string_view start = rb::fit_text(text, room - measure(ellipsis, type).width, lettering);
    lettering.align = rb::Align::left;
    at.x -= align == rb::Align::centre ? room / 2 : align == rb::Align::right ? room : 0;
    rb::draw_text(frame, start, at, lettering);
    rb::draw_text(frame, ellipsis, {at.x + measure(start, type).width, at.y}, lettering);
  }
  return line_height(type);
}

std::string_view Pen::take_line(std::string_view& text, int width) const {
  std::string_view line = rb::fit_text(text, width, style(Type::small));
  const bool cut = line.size() < text.size() && text[line.size()] != ' ' && text[line.size()] != '\n';
  if (cut) line = line.substr(0, line.rfind(' '));
  text.remove_prefix(line.size());
  if (line.empty() || text.starts_with(' ') || text.starts_with('\n'))
    text.remove_prefix(std::min<std::size_t>(1, text.size()));
  return line;
}

int Pen::write_wrapped(std::string_view text, rb::Rect area, rb::Color color) const {
  const int line = line_height(Type::small);
  if (foreign(text) && area.height >= line) {
    rb::TextStyle lettering = style(Type::small);
    lettering.color = color;
    return lettering_->draw(frame, {text, line, area.width, area.height / line}, {area.x, area.y}, lettering);
  }
  int height = 0;
  for (; !text.empty() && height + line <= area.height; height += line) {
    const bool last = height + 2 * line > area.height;
    write(last ? text.substr(0, text.find('\n')) : take_line(text, area.width), {area.x, area.y + height},
          Type::small, color, rb::Align::left, area.width);
  }
  return height;
}

int Pen::wrapped_height(std::string_view text, int width) const {
  if (foreign(text)) return lettering_->mask({text, line_height(Type::small), width, frame.height}).height;
  int lines = 0;
  for (; !text.empty(); ++lines) take_line(text, width);
  return lines * line_height(Type::small);
}

void Pen::bar(rb::Rect area, std::int64_t part, std::int64_t whole, rb::Color color) const {
  rb::fill_rect(frame, area, inks.shade);
  const int width =
      static_cast<int>((area.width - 2 * unit) * std::clamp<std::int64_t>(part, 0, whole) / whole);
  rb::fill_rect(frame, {area.x + unit, area.y + unit, width, area.height - 2 * unit}, color);
  if (translucent_) rb::fill_rect(frame, {area.x + unit, area.y + unit, width, unit}, {inks.text, 50});
}

void Pen::shade(rb::Rect area) const { rb::fill_rect(frame, area, {inks.shade, translucent_ ? 18 : 0}); }

}  // namespace game

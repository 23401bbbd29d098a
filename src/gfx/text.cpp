#include <charconv>
#include <limits>

#include "gfx/characters.hpp"
#include "rasterbeat/gfx/blit.hpp"
#include "rasterbeat/gfx/font.hpp"

namespace rb {
namespace {

using Wide = std::int64_t;

int scale_of(const TextStyle& style) { return std::clamp(style.scale, 1, 64); }

int take_advance(std::string_view& text, const TextStyle& style) {
  return style.font->glyph(take_character(text)).width * scale_of(style);
}

Wide width_of(std::string_view line, const TextStyle& style) {
  Wide width = 0;
  while (!line.empty()) width += take_advance(line, style);
  return width;
}

template <class Visit>
void for_each_line(std::string_view text, const Visit& visit) {
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    visit(text.substr(start, end - start));
    start = end + 1;
  }
}

void draw_masks(const Canvas& target, std::string_view line, Wide x, Wide y, const TextStyle& style,
                bool outlines) {
  const int scale = scale_of(style), margin = outlines ? scale : 0;
  const Rect clip = target.clip();
  if (y - margin >= clip.y + clip.height || y + style.font->height() * scale + margin <= clip.y) return;
  const BlitOptions options = {.tint = outlines ? style.outline : style.color, .fade = style.fade};
  while (!line.empty() && x - margin < clip.x + clip.width) {
    const char32_t character = take_character(line);
    const ConstSurfaceView mask = outlines ? style.font->outline(character) : style.font->glyph(character);
    const int width = mask.width * scale;
    if (x - margin + width > clip.x) {
      blit_scaled(target, mask,
                  {static_cast<int>(x - margin), static_cast<int>(y - margin), width, mask.height * scale},
                  options);
    }
    x += width - 2 * margin;
  }
}

}  // namespace

void draw_text(const Canvas& target, std::string_view text, Point at, const TextStyle& style) {
  // All outlines go first, or one would cover the edge of the glyph before it.
  for (const bool outlines : {true, false}) {
    if (outlines && !style.outline) continue;
    Wide y = at.y;
    for_each_line(text, [&](std::string_view line) {
      const Wide width = style.align == Align::left ? 0 : width_of(line, style);
      draw_masks(target, line, at.x - (style.align == Align::centre ? width / 2 : width), y, style, outlines);
      y += style.font->height() * scale_of(style);
    });
  }
}

Size measure_text(std::string_view text, const TextStyle& style) {
  Wide width = 0, height = 0;
  for_each_line(text, [&](std::string_view line) {
    width = std::max(width, width_of(line, style));
    height += style.font->height() * scale_of(style);
  });
  constexpr Wide most = std::numeric_limits<int>::max();
  return {static_cast<int>(std::min(width, most)), static_cast<int>(std::min(height, most))};
}

std::string_view fit_text(std::string_view text, int width, const TextStyle& style) {
  std::string_view rest = text;
  std::size_t length = 0;
  for (Wide used = 0; !rest.empty() && rest.front() != '\n'; length = text.size() - rest.size()) {
    used += take_advance(rest, style);
    if (used > width) break;
  }
  return text.substr(0, length);
}

ZeroPadded::ZeroPadded(std::int64_t value, int digits) {
  std::array<char, 20> bare{};
  const std::uint64_t size = value < 0 ? -static_cast<std::uint64_t>(value) : value;
  const std::ptrdiff_t count = std::to_chars(bare.data(), bare.data() + bare.size(), size).ptr - bare.data();
  char* end = text_.data();
  if (value < 0) *end++ = '-';
  end = std::fill_n(end, std::clamp<std::ptrdiff_t>(digits, count, bare.size()) - count, '0');
  length_ = std::copy_n(bare.data(), count, end) - text_.data();
}

}  // namespace rb

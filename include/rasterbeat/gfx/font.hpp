#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "rasterbeat/gfx/sprite.hpp"

namespace rb {

/// Glyphs cut from a sheet: one strip, light on black, whose blue channel is the coverage.
class Font {
 public:
  /// Each glyph lies strictly between a pair of magenta pixels in the top row. `characters` is UTF-8 and
  /// names the glyphs in order; without it they count up from '!'. Throws if the sheet has no glyph.
  static Font from_markers(ConstSurfaceView sheet, std::string_view characters = {}, int space_width = 5);

  /// Each run of black columns opens a glyph. Without `characters` they count up from the space.
  static Font from_columns(ConstSurfaceView sheet, std::string_view characters = {}, int space_width = 5);

  /// From one line to the next, with room for accents and descenders.
  int height() const { return sheet_.size().height - 2; }

  /// Whether it has a glyph for every character of some UTF-8.
  bool covers(std::string_view text) const;

  /// A character's mask, as wide as its advance. One that the font lacks is a box.
  ConstSurfaceView glyph(char32_t character) const;

  /// The mask of a border around glyph(), one pixel larger on every side.
  ConstSurfaceView outline(char32_t character) const;

 private:
  struct Glyph {
    char32_t character = 0;
    int x = 0, width = 0;
  };

  Font(ConstSurfaceView sheet, std::vector<Glyph> glyphs, int space_width);

  const Glyph& find(char32_t character) const;

  Surface sheet_, outlines_;   // Both have a margin of one pixel around each glyph.
  std::vector<Glyph> glyphs_;  // Sorted by character, and the box last.
};

/// Capitals of 5x7 in lines of 11 pixels, 2 of them above the capitals. Latin-1 and Cyrillic.
const Font& small_font();

/// Bold capitals 14 pixels high in lines of 22, 4 of them above the capitals. Latin-1 and Cyrillic.
const Font& large_font();

enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
  const Font* font = &small_font();
  Color color = rgb(0xFFFFFF);
  int scale = 1;                 ///< From 1 to 64.
  Align align = Align::left;     ///< Which part of each line is at the given x.
  std::optional<Color> outline;  ///< A border of one font pixel, which is not measured.
  Percent fade = 0;              ///< Weight of the destination.
};

/// Draws UTF-8 with the top of its first line at `at.y`. '\n' starts a line. Allocates nothing.
void draw_text(const Canvas& target, std::string_view text, Point at, const TextStyle& style = {});

/// The width of the widest line, and the height of them all.
Size measure_text(std::string_view text, const TextStyle& style = {});

/// The longest start of the text's first line that is at most `width` pixels wide.
std::string_view fit_text(std::string_view text, int width, const TextStyle& style = {});

/// A number as text, without allocating: `ZeroPadded(42, 5)` is "00042". A longer number keeps all its
/// digits.
class ZeroPadded {
 public:
  /// `digits` counts as at most 20.
  explicit ZeroPadded(std::int64_t value, int digits = 1);
  operator std::string_view() const { return {text_.data(), length_}; }

 private:
  std::array<char, 21> text_{};
  std::size_t length_ = 0;
};

}  // namespace rb

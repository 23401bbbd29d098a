#include <charconv>
#include <string_view>

#include "rasterbeat/gfx/font.hpp"

namespace rb {
namespace {

#include "gfx/font_columns.inc"

/// Draws the same sheet as the font's PNG, and reads that.
Font font_from(std::string_view columns, int height, int space_width) {
  const int digits = (height + 3) / 4;
  const int glyph_count = static_cast<int>(std::ranges::count(columns, ' '));
  Surface surface({(static_cast<int>(columns.size()) - glyph_count) / digits + 2 * glyph_count, height});
  const SurfaceView sheet = surface;
  for (int x = 0; !columns.empty(); columns.remove_prefix(1)) {
    sheet.at(x++, 0) = rgb(0xFF00FF);
    for (; columns.front() != ' '; columns.remove_prefix(digits), ++x) {
      unsigned bits = 0;
      std::from_chars(columns.data(), columns.data() + digits, bits, 16);
      for (int y = 0; y < height; ++y) sheet.at(x, y) = (bits >> y & 1) != 0 ? rgb(0xFFFFFF) : 0;
    }
    sheet.at(x++, 0) = rgb(0xFF00FF);
  }
  return Font::from_markers(sheet, characters, space_width);
}

}  // namespace

const Font& small_font() {
  static const Font font = font_from(small_columns, 11, 3);
  return font;
}

const Font& large_font() {
  static const Font font = font_from(large_columns, 22, 6);
  return font;
}

}  // namespace rb

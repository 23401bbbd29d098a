#include "rasterbeat/gfx/font.hpp"

#include <limits>
#include <utility>

#include "gfx/characters.hpp"
#include "rasterbeat/core/error.hpp"
#include "rasterbeat/gfx/blit.hpp"
#include "rasterbeat/gfx/shapes.hpp"

namespace rb {
namespace {

constexpr Color marker = rgb(0xFF00FF), white = rgb(0xFFFFFF);
constexpr int full_coverage = 31, widest_space = 1024;
constexpr char32_t box = std::numeric_limits<char32_t>::max(), no_break_space = 0xA0;

/// The character of each glyph of a sheet in turn.
class Names {
 public:
  Names(std::string_view characters, char32_t first)
      : rest_(characters), counts_(characters.empty()), next_(first) {}

  char32_t next() {
    if (counts_) return next_++;
    if (rest_.empty()) throw Error("the font's sheet has more glyphs than there are characters to name them");
    return take_character(rest_);
  }

 private:
  std::string_view rest_;
  bool counts_;
  char32_t next_;
};

bool is_black(ConstSurfaceView sheet, int x) {
  for (int y = 0; y < sheet.height; ++y) {
    if (sheet.at(x, y) != 0) return false;
  }
  return true;
}

/// Each pixel takes the most coverage around it. None is left under a solid pixel, or it would darken faded
/// text.
Surface outlines_of(ConstSurfaceView sheet) {
  Surface outlines(sheet.size());
  for (int y = 0; y < sheet.height; ++y) {
    for (int x = 0; x < sheet.width; ++x) {
      if ((sheet.at(x, y) & full_coverage) == full_coverage) continue;
      const ConstSurfaceView around = sheet.part({x - 1, y - 1, 3, 3});
      Color& most = outlines.view().at(x, y);
      for (int i = 0; i < around.width * around.height; ++i) {
        most = std::max<Color>(most, around.at(i % around.width, i / around.width) & full_coverage);
      }
    }
  }
  return outlines;
}

}  // namespace

Font Font::from_markers(ConstSurfaceView sheet, std::string_view characters, int space_width) {
  Names names(characters, U'!');
  std::vector<Glyph> glyphs;
  int opened = -1;
  for (int x = 0; x < sheet.width && sheet.height > 0; ++x) {
    if (sheet.at(x, 0) != marker) continue;
    if (opened >= 0) glyphs.push_back({names.next(), opened + 1, x - opened - 1});
    opened = opened < 0 ? x : -1;
  }
  return {sheet, std::move(glyphs), space_width};
}

Font Font::from_columns(ConstSurfaceView sheet, std::string_view characters, int space_width) {
  Names names(characters, U' ');
  std::vector<Glyph> glyphs;
  int opened = -1;
  bool was_black = false;
  for (int x = 0; x < sheet.width; ++x) {
    const bool black = is_black(sheet, x);
    if (black && !was_black) {
      if (opened >= 0) glyphs.push_back({names.next(), opened, x + 1 - opened});
      opened = x;
    }
    was_black = black;
  }
  if (opened >= 0 && !was_black) glyphs.push_back({names.next(), opened, sheet.width - opened});
  return {sheet, std::move(glyphs), space_width};
}

Font::Font(ConstSurfaceView sheet, std::vector<Glyph> glyphs, int space_width) : glyphs_(std::move(glyphs)) {
  if (glyphs_.empty()) throw Error("the font's sheet has no glyphs");
  if (space_width < 0 || space_width > widest_space) throw Error("a space is from 0 to 1024 pixels wide");
  // These come first, so they hide any of the sheet's own. They lie beyond the sheet, so they start blank.
  glyphs_.insert(glyphs_.begin(), {{U' ', sheet.width, space_width},
                                   {no_break_space, sheet.width, space_width},
                                   {box, sheet.width, sheet.height / 2 + 1}});
  std::ranges::stable_sort(glyphs_, {}, &Glyph::character);

  int width = 0;
  for (const Glyph& glyph : glyphs_) width += glyph.width + 2;
  sheet_ = Surface({width, sheet.height + 2});
  int left = 1;
  for (Glyph& glyph : glyphs_) {
    blit(sheet_, sheet.part({glyph.x, 0, glyph.width, sheet.height}), {left, 1});
    glyph.x = left;
    left += glyph.width + 2;
  }
  const int margin = sheet.height / 5;
  draw_rect(sheet_, {glyphs_.back().x, 1 + margin, glyphs_.back().width - 1, sheet.height - 2 * margin},
            white);
  outlines_ = outlines_of(sheet_);
}

const Font::Glyph& Font::find(char32_t character) const {
  const Glyph& found = *std::ranges::lower_bound(glyphs_, character, {}, &Glyph::character);
  return found.character == character ? found : glyphs_.back();
}

bool Font::covers(std::string_view text) const {
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character != '\n' && find(character).character != character) return false;
  }
  return true;
}

ConstSurfaceView Font::glyph(char32_t character) const {
  const Glyph& found = find(character);
  return sheet_.view().part({found.x, 1, found.width, height()});
}

ConstSurfaceView Font::outline(char32_t character) const {
  const Glyph& found = find(character);
  return outlines_.view().part({found.x - 1, 0, found.width + 2, height() + 2});
}

}  // namespace rb

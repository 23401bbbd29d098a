#include <set>
#include <string>

#include "oracle.hpp"
#include "rasterbeat/core/error.hpp"
#include "rasterbeat/gfx/font.hpp"

namespace test {
namespace {

using Rows = std::vector<std::string>;

/// 'M' is a marker, '#' is white and '+' is half blue.
rb::Surface sheet_from(const Rows& rows) {
  rb::Surface sheet({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())});
  for (int y = 0; y < sheet.size().height; ++y) {
    std::ranges::transform(rows[y], sheet.view().row(y), [](char pixel) {
      return pixel == 'M' ? 0xF81F : pixel == '#' ? 0xFFFF : pixel == '+' ? 0x0010 : 0;
    });
  }
  return sheet;
}

Rows rows_of(rb::ConstSurfaceView image) {
  Rows rows(image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x)
      rows[y] += image.at(x, y) == 0 ? '.' : image.at(x, y) == 0xFFFF ? '#' : '+';
  }
  return rows;
}

TEST(Font, CutsGlyphsBetweenPairsOfMarkers) {
  const rb::Surface sheet = sheet_from({"M#M.M.+MM", ".#...#..."});
  const rb::Font font = rb::Font::from_markers(sheet);
  EXPECT_EQ(rows_of(font.glyph('!')), (Rows{"#", "#"}));
  EXPECT_EQ(rows_of(font.glyph('"')), (Rows{".+", "#."}));
  EXPECT_EQ(rows_of(font.glyph(' ')), (Rows{".....", "....."}));
  EXPECT_EQ(rows_of(rb::Font::from_markers(sheet, "яa").glyph(U'я')), (Rows{"#", "#"}));
}

TEST(Font, OpensAGlyphAtEachRunOfBlackColumns) {
  const rb::Font font = rb::Font::from_columns(sheet_from({".#..#+.#", "....#..."}));
  EXPECT_EQ(font.glyph(' ').width, 5);
  EXPECT_EQ(rows_of(font.glyph('!')), (Rows{"..#+.", "..#.."}));
  EXPECT_EQ(rows_of(font.glyph('"')), (Rows{".#", ".."}));
}

TEST(Font, RefusesSheetsThatMakeNoFont) {
  EXPECT_THROW(rb::Font::from_markers(sheet_from({"M##"})), rb::Error);
  EXPECT_THROW(rb::Font::from_markers({}), rb::Error);
  EXPECT_THROW(rb::Font::from_columns(sheet_from({"..."})), rb::Error);
  EXPECT_THROW(rb::Font::from_markers(sheet_from({"M#MM#M"}), "a"), rb::Error);
  EXPECT_THROW(rb::Font::from_markers(sheet_from({"M#M"}), "a", -1), rb::Error);
}

TEST(Font, BuiltInOnesCoverLatin1AndCyrillic) {
  for (const rb::Font* font : {&rb::small_font(), &rb::large_font()}) {
    const Rows box = rows_of(font->glyph(U'漢'));
    for (const auto& [first, last] : {std::pair{0x20, 0x7E}, {0xA0, 0xFF}, {0x400, 0x45F}}) {
      for (int character = first; character <= last; ++character)
        EXPECT_NE(rows_of(font->glyph(character)), box) << character;
    }
    std::set<Rows> shapes;
    for (char32_t character = '!'; character <= '~'; ++character)
      shapes.insert(rows_of(font->glyph(character)));
    EXPECT_GE(shapes.size(), 93);  // Only zero may look like another character.
    for (char digit = '1'; digit <= '9'; ++digit) EXPECT_EQ(font->glyph(digit).width, font->glyph('0').width);
  }
}

TEST(Text, DrawsLettersAnOutlineAndABoxForBadBytes) {
  rb::Surface target({14, 11});
  rb::draw_text(target, "Г\xFF", {1, 0}, {.outline = 0xF800});
  // clang-format off
  EXPECT_EQ(rows_of(target), (Rows{"..............",
                                   "+++++++++++++.",
                                   "+#####+#####+.",
                                   "+#+++++#+++#+.",
                                   "+#+...+#+.+#+.",
                                   "+#+...+#+.+#+.",
                                   "+#+...+#+.+#+.",
                                   "+#+...+#+++#+.",
                                   "+#+...+#####+.",
                                   "+++...+++++++.",
                                   ".............."}));
  // clang-format on
}

TEST(Text, MeasuresAndFitsWholeCharacters) {
  EXPECT_EQ(rb::measure_text("ЯЯ i\nA", {.scale = 2}), (rb::Size{2 * (6 + 6 + 3 + 2), 44}));
  EXPECT_EQ(rb::measure_text(""), (rb::Size{0, 11}));
  EXPECT_EQ(rb::measure_text("\xE2\x82").width, 12);
  EXPECT_EQ(rb::fit_text("ЯЯЯ", 17), "ЯЯ");
  EXPECT_EQ(rb::fit_text("ЯЯЯ", 18), "ЯЯЯ");
  EXPECT_EQ(rb::fit_text("ЯЯЯ", -1), "");
  EXPECT_EQ(rb::fit_text("a\nb", 99), "a");
}

TEST(Text, PadsNumbersWithZeros) {
  const auto padded = [](Wide value, int digits) { return std::string(rb::ZeroPadded(value, digits)); };
  EXPECT_EQ(padded(42, 5), "00042");
  EXPECT_EQ(padded(123456, 3), "123456");
  EXPECT_EQ(padded(-7, 3), "-007");
  EXPECT_EQ(padded(0, -1), "0");
  EXPECT_EQ(padded(INT64_MIN, 99), "-09223372036854775808");
}

/// The pixel at x, y from the top left corner of a line of text.
Color lettered(Color below, Wide x, Wide y, std::u32string_view line, const rb::TextStyle& style) {
  const auto floored = [&](Wide value) { return (value - (value < 0 ? style.scale - 1 : 0)) / style.scale; };
  for (const bool outlines : {true, false}) {
    Wide column = floored(x);
    for (const char32_t character : line) {
      const rb::ConstSurfaceView glyph = style.font->glyph(character);
      const auto inked = [&](int right, int down) {
        return contains(glyph.bounds(), column + right, floored(y) + down) &&
               glyph.at(column + right, floored(y) + down) != 0;
      };
      bool borders = false;
      for (int i = 0; i < 9 && outlines && style.outline; ++i)
        borders |= !inked(0, 0) && inked(i % 3 - 1, i / 3 - 1);
      if (outlines ? borders : inked(0, 0))
        below = painted(below, outlines ? *style.outline : style.color, opacity(style.fade), rb::Blend::over);
      column -= glyph.width;
    }
  }
  return below;
}

TEST(Text, MatchesTheOracle) {
  for_all(200, [](rb::Random& random) {
    Scene scene(random);
    const rb::Point at = scene.place(random);
    rb::TextStyle style = {random.percent(50) ? &rb::small_font() : &rb::large_font(),
                           static_cast<Color>(random.next()), random.between(1, 3),
                           static_cast<rb::Align>(random.below(3))};
    if (random.percent(50)) style.outline = random.next();
    if (random.percent(50)) style.fade = random.below(100);
    const Wide shift = rb::measure_text("jÉ Щ", style).width * static_cast<int>(style.align) / 2;
    const int line_height = style.font->height() * style.scale;
    const int top = std::max(at.y, INT_MIN + line_height) - line_height;
    return scene.holds(
        [&](const rb::Canvas& target) {
          rb::draw_text(target, "\njÉ Щ", {at.x, top}, style);
        },
        [&](Wide x, Wide y, Color below) {
          return lettered(below, x - at.x + shift, y - top - line_height, U"jÉ Щ", style);
        });
  });
}

}  // namespace
}  // namespace test

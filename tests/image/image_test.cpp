#include "rasterbeat/io/image.hpp"

#include <gmock/gmock.h>
#include <zlib.h>

#include <cstdlib>
#include <fstream>

#include "midi/smf.hpp"
#include "rasterbeat/core/random.hpp"
#include "rasterbeat/gfx/font.hpp"
#include "rasterbeat/io/assets.hpp"
#include "support/files.hpp"

namespace {

using namespace std::literals;
using testing::ElementsAre;
using testing::HasSubstr;
using File = std::vector<std::uint8_t>;

// Solid red, half-clear green and clear blue.
constexpr std::string_view rgba_png =
    "\x89\x50\x4E\x47\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\x49\x48\x44\x52\x00\x00\x00\x03\x00\x00\x00\x01"
    "\x08\x06\x00\x00\x00\x1B\xE0\x14\xB4\x00\x00\x00\x15\x49\x44\x41\x54\x78\xDA\x63\xF8\xCF\xC0\xF0"
    "\x9F\xE1\x3F\x43\x03\x03\xC3\x7F\x06\x00\x20\x6F\x04\x7D\xD8\xA2\xF7\x11\x00\x00\x00\x00\x49\x45"
    "\x4E\x44\xAE\x42\x60\x82"sv;

// Red and blue from a palette, whose blue is clear.
constexpr std::string_view palette_png =
    "\x89\x50\x4E\x47\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\x49\x48\x44\x52\x00\x00\x00\x02\x00\x00\x00\x01"
    "\x01\x03\x00\x00\x00\xCE\xEC\xED\xC9\x00\x00\x00\x06\x50\x4C\x54\x45\xFF\x00\x00\x00\x00\xFF\x6C"
    "\xA1\xFD\x8E\x00\x00\x00\x02\x74\x52\x4E\x53\xFF\x00\xE5\xB7\x30\x4A\x00\x00\x00\x0A\x49\x44\x41"
    "\x54\x78\xDA\x63\x70\x00\x00\x00\x42\x00\x41\x84\xBF\x8E\x62\x00\x00\x00\x00\x49\x45\x4E\x44\xAE"
    "\x42\x60\x82"sv;

template <class Pixel>
std::vector<int> values_of(rb::View<const Pixel> image) {
  std::vector<int> values;
  for (int y = 0; y < image.height; ++y)
    values.insert(values.end(), image.row(y), image.row(y) + image.width);
  return values;
}

/// A 24-bit BMP that claims this size, and has the pixels of one blue row of four.
File bmp(std::int32_t width, std::int32_t height) {
  File file = {'B', 'M'};
  for (const std::uint32_t word : {66, 0, 54, 40, width, height, 24 << 16 | 1, 0, 0, 0, 0, 0, 0}) {
    for (int shift = 0; shift < 32; shift += 8) file.push_back(word >> shift);
  }
  for (int x = 0; x < 4; ++x) file.insert(file.end(), {255, 0, 0});
  return file;
}

std::string raw_chunk(const std::string& kind, const std::string& data) {
  const std::string body = kind + data;
  return test::big_endian(data.size(), 4) + body +
         test::big_endian(crc32(0, rb::as_bytes(body).data(), body.size()), 4);
}

std::string chunk(const std::string& kind, std::string_view digits) {
  return raw_chunk(kind, test::hex(digits));
}

/// Two pixels by two. `rows` is in hexadecimal.
std::string png(char depth, char kind, bool interlaced, const std::string& chunks, std::string_view rows) {
  const std::string plain = test::hex(rows);
  File packed(99);
  uLongf size = packed.size();
  compress(packed.data(), &size, rb::as_bytes(plain).data(), plain.size());
  const std::string header =
      test::hex("00000002 00000002") + std::string{depth, kind, 0, 0, static_cast<char>(interlaced)};
  return std::string(rgba_png.substr(0, 8)) + raw_chunk("IHDR", header) + chunks +
         raw_chunk("IDAT", std::string(rb::as_text(packed).substr(0, size))) + chunk("IEND", "");
}

std::string refusal_of(rb::Bytes bytes) {
  try {
    rb::decode_image(bytes, "picture");
  } catch (const rb::Error& error) {
    return error.what();
  }
  return "";
}

TEST(Image, ReadsTheBmpSuite) {
  const auto folder = test::corpus_path("bmp-good");
  if (!folder) GTEST_SKIP();
  std::ifstream table(*folder / "expected.tsv");
  int compared = 0;
  std::string name, reference, rest;
  for (std::getline(table, rest); table >> name >> reference && std::getline(table, rest);) {
    SCOPED_TRACE(name);
    if (name == "rgb32bf.bmp" && !refusal_of(test::bytes_of(*folder / name)).empty()) continue;
    const rb::Sprite image = rb::load_image(*folder / name), expected = rb::load_image(*folder / reference);
    EXPECT_EQ(image.size(), expected.size());
    EXPECT_TRUE(values_of(image.pixels().view()) == values_of(expected.pixels().view()));
    EXPECT_EQ(image.alpha().pixels, nullptr);
    ++compared;
  }
  EXPECT_GE(compared, 26);
}

TEST(Image, KeepsAPngsAlpha) {
  const rb::Sprite rgba = rb::decode_image(rb::as_bytes(rgba_png), "rgba");
  EXPECT_THAT(values_of(rgba.pixels().view()), ElementsAre(0xF800, 0x07E0, 0x001F));
  EXPECT_THAT(values_of(rgba.alpha()), ElementsAre(255, 128, 0));
  EXPECT_THAT(values_of(rb::decode_image(rb::as_bytes(palette_png), "palette").alpha()), ElementsAre(255, 0));
}

TEST(Image, ReadsEveryKindOfPng) {
  constexpr int grey = 0, colour = 2, palette = 3, grey_and_alpha = 4;
  const std::string linear_gamma = chunk("gAMA", "00 01 86 A0"),
                    greys = chunk("PLTE", "000000 555555 AAAAAA FFFFFF");
  for (const std::string& file :
       {png(2, grey, false, linear_gamma, "00 10, 00 B0"),
        png(16, grey, false, "", "00 0000 5555, 00 AAAA FFFF"),
        png(8, grey_and_alpha, false, "", "00 00FF 55FF, 00 AAFF FFFF"),
        png(8, palette, true, greys, "00 00, 00 01, 00 02 03"),
        png(16, colour, false, "", "00 000000000000 555555555555, 00 AAAAAAAAAAAA FFFFFFFFFFFF")}) {
    const rb::Sprite image = rb::decode_image(rb::as_bytes(file), "greys");
    EXPECT_THAT(values_of(image.pixels().view()),
                ElementsAre(0, rb::rgb(0x555555), rb::rgb(0xAAAAAA), 0xFFFF));
    EXPECT_EQ(image.alpha().pixels, nullptr);
  }
}

TEST(Image, APngsFaultsGoInTheErrorAndNowhereElse) {
  std::string flipped(rgba_png);
  flipped[29] ^= 1;
  testing::internal::CaptureStderr();
  EXPECT_EQ(refusal_of(rb::as_bytes(flipped)), "picture: cannot read this PNG: IHDR: CRC error");
  EXPECT_EQ(refusal_of(rb::as_bytes(rgba_png.substr(0, 50))),
            "picture: cannot read this PNG: the file is cut short");
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Image, TakesAKey) {
  const rb::Sprite sprite = rb::decode_image(bmp(4, -1), "blue", 0x001F);
  EXPECT_THAT(values_of(sprite.pixels().view()), ElementsAre(0x001F, 0x001F, 0x001F, 0x001F));
  EXPECT_TRUE(sprite.spans(0, 1).empty());
}

TEST(Image, EveryColourSurvivesAPng) {
  rb::Surface all({300, 256});
  for (int color = 0; color < 0x10000; ++color) all.view().at(color % 256, color / 256) = color;
  const rb::ConstSurfaceView part = all.view().part({0, 0, 256, 256});
  EXPECT_TRUE(values_of(rb::decode_image(rb::encode_png(part), "all").pixels().view()) == values_of(part));
  EXPECT_THROW(rb::encode_png({}), rb::Error);
}

TEST(Image, SaysWhyItRefusesAFile) {
  EXPECT_EQ(refusal_of({}), "picture: not a BMP or PNG image");
  EXPECT_EQ(refusal_of(rb::as_bytes("GIF89a")), "picture: not a BMP or PNG image");
  EXPECT_EQ(refusal_of(bmp(8193, 1)), "picture: the image is 8193x1, and a side must be from 1 to 8192");
  EXPECT_THAT(refusal_of(bmp(4, INT32_MIN)), HasSubstr("4x2147483648"));
  EXPECT_THAT(refusal_of(bmp(-4, 1)), HasSubstr("-4x1"));
  EXPECT_THAT(refusal_of(bmp(4, 2)), HasSubstr("picture: cannot read this BMP"));
  std::string huge(rgba_png);
  huge[17] = 1;
  EXPECT_THAT(refusal_of(rb::as_bytes(huge)), HasSubstr("65539x1"));
  EXPECT_THROW(rb::load_image(test::project_path("no such file.png")), rb::Error);
}

TEST(Image, ADamagedFileIsReadOrRefused) {
  rb::Random random;
  for (const File& whole : {bmp(4, 1), File(rgba_png.begin(), rgba_png.end())}) {
    // The last bytes of a PNG only mark its end.
    for (std::size_t length = 0; length + 20 < whole.size(); ++length)
      EXPECT_NE(refusal_of(rb::Bytes(whole).first(length)), "");
    for (int i = 0; i < 200; ++i) {
      File damaged = whole;
      damaged[random.below(static_cast<int>(whole.size()))] = random.next();
      EXPECT_THAT(refusal_of(damaged), testing::AnyOf("", testing::StartsWith("picture: ")));
    }
  }
}

TEST(Assets, TheFontSheetsAreTheBuiltInFonts) {
  const File characters = test::bytes_of(test::project_path("assets/fonts/characters.txt"));
  for (const auto& [name, built_in] :
       {std::pair{"small.png", &rb::small_font()}, {"large.png", &rb::large_font()}}) {
    const rb::Sprite sheet = rb::load_image(test::project_path("assets/fonts") / name);
    const rb::Font font =
        rb::Font::from_markers(sheet.pixels(), rb::as_text(characters), built_in->glyph(' ').width);
    for (char32_t character = 0; character < 0x2700; ++character) {
      ASSERT_EQ(values_of(font.glyph(character)), values_of(built_in->glyph(character))) << name;
    }
  }
}

TEST(Assets, AreUnderTheVariableOrNearTheProgram) {
  const std::filesystem::path folder = std::filesystem::path(testing::TempDir()) / "rasterbeat-assets";
  std::filesystem::create_directories(folder / "images");
  std::ofstream(folder / "images/7.png").put('x');
  setenv("RASTERBEAT_ASSETS", folder.c_str(), 1);
  EXPECT_EQ(rb::asset_path("fonts/small.png"), folder / "fonts/small.png");
  EXPECT_EQ(rb::asset_path(7), folder / "images/7.png");
  EXPECT_EQ(rb::asset_path(254), folder / "images/254.bmp");
  std::filesystem::remove_all(folder);
  unsetenv("RASTERBEAT_ASSETS");
  EXPECT_THAT(rb::asset_path("a.png").string(), testing::AnyOf(testing::EndsWith("/tests/assets/a.png"),
                                                               testing::EndsWith("/share/rasterbeat/a.png")));
}

}  // namespace

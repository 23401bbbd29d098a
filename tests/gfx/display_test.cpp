#include "rasterbeat/gfx/display.hpp"

#include <set>

#include "oracle.hpp"
#include "rasterbeat/core/error.hpp"
#include "rasterbeat/gfx/convert.hpp"
#include "rasterbeat/gfx/packing.hpp"

namespace test {
namespace {

using rb::CpcMode;
using rb::Display;
using rb::Random;
using Byte = std::uint8_t;

const rb::Palette& endesga() {
  static const rb::Palette palette(rb::endesga16);
  return palette;
}

/// Checks `convert(target, source)` against `expected(source, x, y)`, on views of unlike sizes.
template <class Output, class Input, class Convert, class Expected>
void check_conversion(Convert convert, Expected expected, int pixels_per_input = 1) {
  for_all(300, [&](Random& random) {
    const rb::Size size = random_size(random);
    Noise<Input> source(random, size);
    Noise<Output> target(
        random, {std::max(size.width * pixels_per_input + random.between(-3, 3), 1), random.between(1, 24)}),
        wanted = target;
    for (int y = 0; y < std::min(size.height, target.view().height); ++y) {
      for (int x = 0; x < std::min(size.width * pixels_per_input, target.view().width); ++x) {
        wanted.view().at(x, y) = expected(source.view().at(x / pixels_per_input, y), x, y);
      }
    }
    convert(target.view(), source.view());
    return target.equals(wanted);
  });
}

int followed(const rb::Palette& palette, Color color, int x, int y) {
  const rb::Palette::Recipe recipe = palette.recipes()[color];
  return threshold(x, y) < recipe.share ? recipe.pair / 16 : recipe.pair % 16;
}

TEST(Convert, ToAndFromXrgb8888) {
  check_conversion<std::uint32_t, Color>(rb::to_xrgb8888, [](Color color, int, int) {
    const auto [red, green, blue] = levels(color);
    return 0xFF000000 | red * 33 / 4 << 16 | green * 65 / 16 << 8 | blue * 33 / 4;
  });
  check_conversion<Color, std::uint32_t>(rb::from_xrgb8888, [](std::uint32_t pixel, int, int) {
    return (pixel >> 8 & 0xF800) | (pixel >> 5 & 0x07E0) | (pixel >> 3 & 0x001F);
  });
}

TEST(Convert, ToAndFromRgb555) {
  check_conversion<std::uint16_t, Color>([](auto target, auto source) { rb::to_rgb555(target, source); },
                                         [](Color color, int, int) { return rb::to_rgb555(color); });
  check_conversion<Color, std::uint16_t>(
      [](auto target, auto source) { rb::from_rgb555(target, source); },
      [](std::uint16_t pixel, int, int) { return rb::from_rgb555(pixel); });
  for (int pixel = 0; pixel < 0x8000; ++pixel) {
    ASSERT_EQ(levels(rb::from_rgb555(pixel)),
              (std::array{pixel >> 10, (pixel >> 5 & 31) * 33 / 16, pixel & 31}));
    ASSERT_EQ(rb::to_rgb555(rb::from_rgb555(pixel)), pixel);
  }
}

TEST(Convert, Rgb555InPlace) {
  for_all(200, [](Random& random) {
    Scene scene(random);
    scene.clip = scene.frame.view().bounds();
    return scene.holds([](const rb::Canvas& frame) { rb::to_rgb555(frame.view(), frame.view()); },
                       [](Wide, Wide, Color color) { return rb::to_rgb555(color); });
  });
}

TEST(Convert, ToAndFromIndices) {
  check_conversion<Byte, Color>([](auto target, auto source) { rb::to_indices(target, source, endesga()); },
                                [](Color color, int x, int y) { return followed(endesga(), color, x, y); });
  check_conversion<Color, Byte>([](auto target, auto source) { rb::from_indices(target, source, endesga()); },
                                [](Byte index, int, int) { return rb::endesga16[index % 16]; });
  check_conversion<Color, Byte>(
      [](auto target, auto source) { rb::from_nibbles(target, source, endesga()); },
      [](Byte pair, int x, int) { return rb::endesga16[x % 2 == 0 ? pair % 16 : pair / 16]; }, 2);
}

TEST(Convert, AQuarterTurn) {
  for_all(100, [](Random& random) {
    const int width = random.between(1, 80), height = random.between(1, 80);
    Noise<Color> source(random, {width, height}), target(random, {height, width}), wanted = target;
    const bool clockwise = random.percent(50);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x)
        wanted.view().at(clockwise ? height - 1 - y : y, clockwise ? x : width - 1 - x) =
            source.view().at(x, y);
    }
    rb::turn(target.view(), source.view(), clockwise ? rb::Turn::clockwise : rb::Turn::anticlockwise);
    return target.equals(wanted);
  });
  rb::Surface wide({2, 1});
  EXPECT_THROW(rb::turn(wide, wide, rb::Turn::clockwise), rb::Error);
}

TEST(Display, HasANameASizeAndAPixelShape) {
  for (const std::string_view name : rb::display_names) EXPECT_EQ(rb::name_of(rb::display_named(name)), name);
  EXPECT_THROW(rb::display_named("vga"), rb::Error);
  EXPECT_FALSE(rb::frame_size(rb::display_named("rgb565")));
  EXPECT_EQ(rb::frame_size(rb::display_named("rgb333")), (rb::Size{160, 120}));
  EXPECT_EQ(rb::frame_size(rb::display_named("idx4")), (rb::Size{320, 240}));
  EXPECT_EQ(rb::frame_size(rb::display_named("mono")), (rb::Size{640, 480}));
  EXPECT_EQ(rb::frame_size(rb::display_named("cpc")), (rb::Size{160, 200}));
  EXPECT_EQ(rb::pixel_shape(Display::cpc), (rb::Size{2, 1}));
}

Color quantised(Display display, Color color, int x, int y) {
  const auto [red, green, blue] = levels(color);
  const auto three_bits = [&](int level, int step) {
    return std::min((level * 16 + threshold(x, y) * step) / (16 * step), 7) * 32;
  };
  switch (display) {
    case Display::rgb565: return color;
    case Display::rgb333: return rb::rgb(three_bits(red, 4), three_bits(green, 8), three_bits(blue, 4));
    case Display::mono: return 5 * red + 4 * green + 3 * blue > 36 + 24 * threshold(x, y) ? 0xFFFF : 0;
    default: return rb::endesga16[followed(endesga(), color, x, y)];
  }
}

TEST(Display, QuantisingMatchesTheOracle) {
  for_all(1000, [](Random& random) {
    Scene scene(random);
    scene.clip = scene.frame.view().bounds();
    const auto display = static_cast<Display>(random.below(5));
    return scene.holds(
        [&](const rb::Canvas& frame) {
          rb::quantise(frame.view(), display, display == Display::cpc ? &endesga() : nullptr);
        },
        [&](int x, int y, Color color) { return quantised(display, color, x, y); });
  });
}

/// One whole period of the dither pattern.
std::multiset<Color> patch(Color color, Display display, const rb::Palette* palette = nullptr) {
  rb::Surface frame({4, 4}, color);
  rb::quantise(frame, display, palette);
  return {frame.view().row(0), frame.view().row(4)};
}

TEST(Display, ItsOwnColoursComeThroughUndithered) {
  Random random;
  std::vector<Color> close(16, 0x8410);
  for (Color& color : close) color ^= random.next() & 0x18E3;
  for (const rb::Palette& palette : {endesga(), rb::Palette(std::span(rb::cpc_colors).last(16)),
                                     rb::Palette(close), rb::Palette{0x1234}}) {
    for (const Color color : palette.colors())
      EXPECT_EQ(patch(color, Display::cpc, &palette).count(color), 16);
  }
  const rb::Palette green_screen = {rb::rgb(0x204020), rb::rgb(0x40C040)};
  for (const Color color : green_screen.colors())
    EXPECT_EQ(patch(color, Display::mono, &green_screen).count(color), 16);
  EXPECT_EQ(patch(rb::rgb(32, 224, 96), Display::rgb333).count(rb::rgb(32, 224, 96)), 16);
}

TEST(Display, ShowsOnlyColoursThatThePaletteOrTheCpcHas) {
  const rb::Palette three = {0x1111, 0x8000, 0xFFE0};
  std::set<Color> of_three, of_cpc;
  for (int color = 0; color < 0x10000; color += 29) {
    of_three.merge(patch(color, Display::idx4, &three));
    of_cpc.merge(patch(color, Display::cpc));
  }
  EXPECT_EQ(of_three, (std::set<Color>{0x1111, 0x8000, 0xFFE0}));
  EXPECT_EQ(of_cpc.size(), 16);
  for (const Color color : of_cpc) EXPECT_EQ(std::ranges::count(rb::cpc_colors, color), 1);
}

TEST(Display, TellsFiveDepthsOfFogApart) {
  const auto brightness = [](Color color) {
    const auto [red, green, blue] = rb::channels(color);
    return 0.299 * red + 0.587 * green + 0.114 * blue;
  };
  for (const Display display : {Display::rgb333, Display::idx4, Display::mono, Display::cpc}) {
    double darker = 0;
    for (int grey = 56; grey <= 216; grey += 40) {
      double mean = 0;
      for (const Color color : patch(rb::rgb(grey, grey, grey), display)) mean += brightness(color) / 16;
      EXPECT_GT(mean, darker + 16) << rb::name_of(display) << " at " << grey;
      darker = mean;
    }
  }
}

TEST(Palette, HasOneToSixteenColours) {
  EXPECT_THROW(rb::Palette(std::span<const Color>{}), rb::Error);
  EXPECT_THROW(rb::Palette{rb::cpc_colors}, rb::Error);
}

TEST(Palette, NumbersTheCpcsColoursAsItsFirmwareDoes) {
  EXPECT_EQ(rb::cpc_colors[2], rb::rgb(0, 0, 255));
  EXPECT_EQ(rb::cpc_colors[15], rb::rgb(255, 128, 0));
  EXPECT_EQ(rb::cpc_hardware_codes[26], 0x0B);
  EXPECT_EQ(std::set(rb::cpc_hardware_codes.begin(), rb::cpc_hardware_codes.end()).size(), 27);
}

TEST(Packing, Lprs2PutsTheLeftmostPixelLowest) {
  const std::array<Byte, 32> indices = {1, 2, 3, 4, 5, 6, 7, 0x1F};
  EXPECT_EQ(rb::pack_lprs2({indices.data(), 8, 2, 8}, rb::Lprs2Depth::four_bits),
            (std::vector{0xF7654321U, 0U}));
  EXPECT_EQ(rb::pack_lprs2({indices.data(), 32, 1, 32}, rb::Lprs2Depth::one_bit), std::vector{0b11010101U});
  EXPECT_THROW(rb::pack_lprs2({indices.data(), 8, 1, 8}, rb::Lprs2Depth::one_bit), rb::Error);
  std::array<Byte, 8> row{};
  EXPECT_THROW(rb::unpack_lprs2({row.data(), 8, 1, 8}, {}, rb::Lprs2Depth::four_bits), rb::Error);
}

TEST(Packing, CpcBytesAndAddressesAreTheMachines) {
  EXPECT_EQ(rb::cpc_address(39, 80), 0xC347);
  EXPECT_EQ(rb::cpc_address(79, 199), 0xFFCF);
  const auto last_byte = [](CpcMode mode, const std::vector<Byte>& last_pens) {
    const auto [width, height] = rb::cpc_size(mode);
    std::vector<Byte> pens(width * height);
    std::ranges::copy_backward(last_pens, pens.end());
    return rb::pack_cpc({pens.data(), width, height, width}, mode)[0x3FCF];
  };
  for (const auto& [pen, byte] :
       {std::pair<Byte, Byte>{1, 0xC0}, {2, 0x0C}, {4, 0x30}, {8, 0x03}, {15, 0xFF}}) {
    EXPECT_EQ(last_byte(CpcMode::mode0, {pen, pen}), byte);
  }
  EXPECT_EQ(last_byte(CpcMode::mode0, {15, 0}), 0xAA);
  EXPECT_EQ(last_byte(CpcMode::mode1, {1, 2, 0, 3}), 0b1001'0101);
  EXPECT_EQ(last_byte(CpcMode::mode2, {1, 1, 0, 1, 0, 0, 0, 0}), 0xD0);
  EXPECT_THROW(rb::pack_cpc({}, CpcMode::mode0), rb::Error);
}

template <class Repack>
void check_round_trip(rb::Size size, int pens, Repack repack) {
  Random random;
  Noise<Byte> image(random, size), wanted = image;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) wanted.view().at(x, y) %= pens;
  }
  repack(image.view());
  EXPECT_TRUE(image.equals(wanted));
}

TEST(Packing, UnpackingGivesThePensBack) {
  for (const auto& [mode, pens] : {std::pair{CpcMode::mode0, 16}, {CpcMode::mode1, 4}, {CpcMode::mode2, 2}}) {
    check_round_trip(rb::cpc_size(mode), pens, [mode = mode](rb::View<Byte> image) {
      rb::unpack_cpc(image, rb::pack_cpc(image, mode), mode);
    });
  }
  for (const rb::Lprs2Depth depth : {rb::Lprs2Depth::one_bit, rb::Lprs2Depth::four_bits}) {
    check_round_trip({320, 240}, 1 << static_cast<int>(depth), [=](rb::View<Byte> image) {
      rb::unpack_lprs2(image, rb::pack_lprs2(image, depth), depth);
    });
  }
}

}  // namespace
}  // namespace test

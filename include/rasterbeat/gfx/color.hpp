#pragma once

#include <algorithm>
#include <cstdint>

namespace rb {

/// One RGB565 pixel: red in the top five bits, blue in the bottom five.
using Color = std::uint16_t;

/// From channels of 0 to 255.
constexpr Color rgb(int red, int green, int blue) {
  return static_cast<Color>((red >> 3) << 11 | (green >> 2) << 5 | blue >> 3);
}

/// From 0xRRGGBB.
constexpr Color rgb(std::uint32_t hex) { return rgb(hex >> 16 & 255, hex >> 8 & 255, hex & 255); }

/// Channels of 0 to 255.
struct Channels {
  int red = 0, green = 0, blue = 0;
  friend bool operator==(Channels, Channels) = default;
};

/// Repeats each channel's top bits below it, so that white is 255, 255, 255.
constexpr Channels channels(Color color) {
  const int red = color >> 11, green = color >> 5 & 63, blue = color & 31;
  return {red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2};
}

constexpr std::uint16_t to_rgb555(Color color) { return (color >> 1 & 0x7FE0) | (color & 31); }

constexpr Color from_rgb555(std::uint16_t pixel) {
  return (pixel << 1 & 0xFFC0) | (pixel >> 4 & 0x20) | (pixel & 31);
}

/// From 0 to 100. Other values count as the nearer end.
using Percent = int;

/// The weight, for mix(), of the whole.
inline constexpr int full_weight = 256;

constexpr int weight_of(Percent share) { return (std::clamp(share, 0, 100) * full_weight + 50) / 100; }

/// `from` at a weight of 0, `to` at full_weight. Each channel is rounded down.
constexpr Color mix(Color from, Color to, int weight) {
  const auto channel = [=](int mask) {
    return ((from & mask) * (full_weight - weight) + (to & mask) * weight) / full_weight & mask;
  };
  return channel(0xF800) | channel(0x07E0) | channel(0x001F);
}

/// `fade` is the weight of the destination: 0 gives the source untouched.
constexpr Color blend(Color source, Color destination, Percent fade) {
  return mix(source, destination, weight_of(fade));
}

/// The sum of two lights. Each channel stops at its brightest.
constexpr Color add_light(Color first, Color second) {
  const auto channel = [=](int mask) { return std::min((first & mask) + (second & mask), mask); };
  return channel(0xF800) | channel(0x07E0) | channel(0x001F);
}

/// How what is drawn meets what is there.
enum class Blend : std::uint8_t {
  over,  ///< Covers it.
  add,   ///< Adds its light to it.
};

}  // namespace rb

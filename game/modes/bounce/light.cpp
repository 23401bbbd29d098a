#include "modes/bounce/light.hpp"

#include <array>

namespace game::bounce {
namespace {

using rb::rgb;

// Colours turn this many percent grey, and then black and white become these two. White may overshoot.
struct Cast {
  int grey;
  rb::Channels black, white;
};

constexpr std::array<Cast, hour_count> casts{{{0, {0, 0, 0}, {255, 255, 255}},
                                              {5, {36, 4, 56}, {315, 210, 160}},
                                              {55, {0, 6, 34}, {105, 160, 250}},
                                              {10, {22, 12, 52}, {280, 225, 230}}}};

constexpr rb::Color lamplight = rgb(0xF8E878);

}  // namespace

Light light_at(const Daytime& time, rb::Color zenith, rb::Color horizon) {
  const std::array<Light, hour_count> lights{
      {{zenith, rb::mix(zenith, horizon, 120), horizon, rgb(0xFFFFFF), rgb(0xFFFFF0), 170, 0},
       {rgb(0x302078), rgb(0xC86078), rgb(0xFFC060), rgb(0xFFC8C0), rgb(0xFFF0A0), 44, 10},
       {rgb(0x040824), rgb(0x102870), rgb(0x3880C8), rgb(0x90B0FF), rgb(0xE0F0FF), 72, 100},
       {rgb(0x3048B0), rgb(0xB890E0), rgb(0xFFE0C0), rgb(0xF0E0FF), rgb(0xFFFFE0), 52, 30}}};
  const Light &from = lights[static_cast<int>(time.from)], &to = lights[static_cast<int>(time.to)];
  const int weight = static_cast<int>(time.progress * rb::full_weight);
  const auto color = [&](rb::Color Light::*field) { return rb::mix(from.*field, to.*field, weight); };
  const auto level = [&](int Light::*field) {
    return from.*field + (to.*field - from.*field) * weight / rb::full_weight;
  };
  return {color(&Light::zenith), color(&Light::sky),        color(&Light::horizon), color(&Light::rock),
          color(&Light::orb),    level(&Light::orb_height), level(&Light::stars)};
}

rb::Color lit(rb::Color color, Hour hour) {
  if (color == lamplight) return color;
  const Cast& cast = casts[static_cast<int>(hour)];
  const rb::Channels own = rb::channels(color);
  const int grey = (3 * own.red + 6 * own.green + own.blue) / 10;
  const auto channel = [&](int rb::Channels::*field) {
    const int level = own.*field + (grey - own.*field) * cast.grey / 100;
    return std::min(cast.black.*field + (cast.white.*field - cast.black.*field) * level / 255, 255);
  };
  return rgb(channel(&rb::Channels::red), channel(&rb::Channels::green), channel(&rb::Channels::blue));
}

}  // namespace game::bounce

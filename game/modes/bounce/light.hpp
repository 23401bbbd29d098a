#pragma once

#include <cstdint>

#include "rasterbeat/gfx/color.hpp"

namespace game::bounce {

enum class Hour : std::uint8_t { day, sunset, night, dawn };
inline constexpr int hour_count = 4;

/// The time of day. It colours all but the track, which stays bright.
struct Daytime {
  Hour from = Hour::day, to = Hour::day;
  float progress = 0;  ///< From 0 to 1.
};

struct Light {
  rb::Color zenith = 0, sky = 0, horizon = 0;
  rb::Color rock = 0;  ///< The tint of the gorge.
  rb::Color orb = 0;   ///< The sun or the moon,
  int orb_height = 0;  ///< its middle this many of the art's pixels over the horizon.
  int stars = 0;       ///< Percent.
};

/// A theme has its own `zenith` and `horizon` by day.
Light light_at(const Daytime& time, rb::Color zenith, rb::Color horizon);

/// How a colour of the scenery looks at an hour.
rb::Color lit(rb::Color color, Hour hour);

}  // namespace game::bounce

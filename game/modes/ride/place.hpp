#pragma once

#include <array>
#include <string_view>

#include "rasterbeat/gfx/color.hpp"
#include "rules/outline.hpp"

namespace game::ride {

/// An hour of the day.
struct Light {
  rb::Color zenith = 0, sky = 0, horizon = 0;
  rb::Color ground_tint = 0, prop_tint = 0;
  float sun = 0;    ///< How much of it is above the horizon, from 0 to 1.
  float stars = 0;  ///< How bright they are, from 0 to 1.
};

/// Where a landmark's seven strings run, in pixels up from the foot of its picture.
struct Strings {
  float gap = 0, foot = 0, first_top = 0, last_top = 0;
};

struct Place {
  std::string_view folder;     ///< In assets/ride.
  std::array<Light, 5> hours;  ///< Neighbours contrast, since kinds of section take them in turn.
  Strings strings;
  rb::Color shadow = 0;  ///< Of a ribbon, before the sky lights it.
  float swell = 0;       ///< How far the ground sways, as a share of its picture.
};

inline constexpr int place_count = 4;

/// The song's seed picks it.
const Place& place_of(const Outline& outline);

}  // namespace game::ride

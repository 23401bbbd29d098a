#pragma once

#include "rasterbeat/gfx/color.hpp"
#include "rules/outline.hpp"

namespace game::ride {

/// An hour of the day in Lyre Sound.
struct Light {
  rb::Color zenith = 0, sky = 0, horizon = 0;
  rb::Color sea_tint = 0, prop_tint = 0;
  float sun = 0;    ///< How much of it is above the horizon, from 0 to 1.
  float stars = 0;  ///< How bright they are, from 0 to 1.
};

/// Each kind of section has its own hour, which the song's seed picks. One fades into the next over seconds,
/// however short the sections are, so the sky never flashes.
Light light_at(const Outline& outline, SongTime time, bool few_colours);

/// The kind of the section that plays at `time`.
int section_kind(const Outline& outline, SongTime time);

}  // namespace game::ride

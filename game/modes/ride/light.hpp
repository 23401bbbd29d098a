#pragma once

#include "modes/ride/place.hpp"

namespace game::ride {

/// Each kind of section has its own hour, which the song's seed picks. One fades into the next over seconds,
/// however short the sections are, so the sky never flashes.
Light light_at(const Outline& outline, SongTime time, bool few_colours);

/// The kind of the section that plays at `time`.
int section_kind(const Outline& outline, SongTime time);

}  // namespace game::ride

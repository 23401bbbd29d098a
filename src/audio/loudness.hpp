#pragma once

#include "audio/skimmer.hpp"
#include "rasterbeat/song/song.hpp"

namespace rb {

/// The factor that brings the song's player to the common loudness, found by listening to short excerpts.
float levelling_gain(const Song& song, Skimmer& skimmer);

}  // namespace rb

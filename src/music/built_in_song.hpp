#pragma once

#include "rasterbeat/song/song.hpp"

namespace rb {

/// A MOD, so that it needs no SoundFont.
Song built_in_song();

}  // namespace rb

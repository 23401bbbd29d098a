#pragma once

#include <cstddef>
#include <string_view>

#include "rasterbeat/song/song.hpp"

namespace rb {

/// Throws an Error that names the limit. Readers call it as soon as they know, so that refusal is quick.
inline void check_song_limits(std::string_view name, std::size_t notes, SongTime length) {
  if (notes > max_song_notes) throw Error(name, "the song is past the limit of 2 million notes");
  if (length > max_song_length) throw Error(name, "the song is past the limit of 2 hours");
}

}  // namespace rb

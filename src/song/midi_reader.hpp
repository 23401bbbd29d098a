#pragma once

#include <optional>
#include <string_view>

#include "rasterbeat/song/song.hpp"

namespace rb {

/// Nothing, if the bytes are not a MIDI file. The song is not analysed, and may have no title.
std::optional<Song> read_midi(Bytes bytes, std::string_view name, Arrangement arrangement);

}  // namespace rb

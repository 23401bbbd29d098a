#pragma once

#include <span>
#include <string>
#include <string_view>

#include "rasterbeat/core/random.hpp"
#include "rasterbeat/song/song.hpp"

namespace test {

/// A MIDI file, and what its writer knows of it.
struct WrittenSong {
  std::string file;
  std::size_t notes = 0, parts = 0;
  double last_onset = 0;  ///< In seconds.
};

struct OddKind {
  std::string_view name;
  int seeds = 0;  ///< How many songs of the kind are tried.
  WrittenSong (*write)(rb::Random&) = nullptr;
};

std::span<const OddKind> odd_kinds();

}  // namespace test

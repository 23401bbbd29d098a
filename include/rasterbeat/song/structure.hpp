#pragma once

#include <vector>

#include "rasterbeat/core/time.hpp"

namespace rb {

struct Song;

/// A stretch of bars that a listener hears as one thing: an intro, a verse, a chorus.
struct Section {
  SongTime start{}, end{};
  int kind = 0;    ///< Sections that repeat each other share it. Kinds count from 0 in order of appearance.
  int energy = 0;  ///< 0 to 100, against the song's most intense section.
};

/// What analysis finds in a song's notes.
struct Structure {
  int lead = 0;                   ///< The part that carries the tune.
  std::vector<Section> sections;  ///< They cover the song from 0 to its length.
};

/// Fills in `song.structure` and the parts' roles, and mends beats and bars that do not fit the notes.
/// `read_song` calls it.
void analyse(Song& song);

}  // namespace rb

#pragma once

#include <cstdint>
#include <vector>

#include "rasterbeat/core/time.hpp"

namespace rb {

struct Song;

/// Onsets this close to the first are heard as one chord.
inline constexpr SongTime chord_spread = 30ms;

/// The unit of `beat_position`.
inline constexpr int beat_parts = 960;

/// Four bars hold more only where the tempo is absurd.
inline constexpr int max_phrase_notes = 512;

/// Notes of one part, up to a rest of one beat or the end of their fourth bar.
struct Phrase {
  int first = 0, count = 0;  ///< A range of `Tune::notes`.
  int original = 0;          ///< The first phrase with these pitches in this rhythm, perhaps itself.
  bool after_rest = true;    ///< If not, the tune runs on from the phrase before.
};

/// What a listener would hum: one part's melody and, where that rests, the most prominent other's.
struct Tune {
  std::vector<int> notes;       ///< Indices into Song::notes, rising. No two start together.
  std::vector<Phrase> phrases;  ///< They cover `notes`. Those of under four notes never count as repeats.
};

/// A stretch of bars that a listener hears as one thing: an intro, a verse, a chorus.
struct Section {
  SongTime start{}, end{};
  int kind = 0;    ///< Sections that repeat each other share it. Kinds count from 0 in order of appearance.
  int energy = 0;  ///< 0 to 100, against the song's most intense section.
};

/// What analysis finds in a song's notes.
struct Structure {
  int lead = 0;                   ///< The part that carries the tune.
  std::vector<int> prominence;    ///< Every part, from the one that most draws the ear. Drums come last.
  Tune tune;                      ///< It follows the lead.
  std::vector<Section> sections;  ///< They cover the song from 0 to its length.
};

/// Fills in `song.structure` and the parts' roles, and mends beats and bars that do not fit the notes.
/// `read_song` calls it.
void analyse(Song& song);

/// The tune of an analysed song if `part` were its lead. Throws if there is no such part.
Tune follow_part(const Song& song, int part);

/// How far `time` is from the first beat, in `beat_parts` a beat. The pulse carries on past both ends.
std::int64_t beat_position(const Song& song, SongTime time);

/// The starts of bars, less those that follow within `shortest`. The first is 0, whatever the song has.
std::vector<SongTime> group_bars(const Song& song, SongTime shortest);

}  // namespace rb

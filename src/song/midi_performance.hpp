#pragma once

#include <bitset>

#include "rasterbeat/song/song.hpp"
#include "song/midi_sequence.hpp"
#include "song/midi_survey.hpp"

namespace rb {

struct MidiPerformance {
  std::vector<Part> parts;  ///< In order of channel.
  std::vector<Note> notes;
  std::vector<MidiEvent> events;
};

/// Merges the tracks by time and plays them up to `length`, leaving out the notes of the `muted` channels.
MidiPerformance perform_midi(const MidiSurvey& survey, const TempoMap& tempo, SongTime length,
                             const std::bitset<midi_channels>& muted);

}  // namespace rb

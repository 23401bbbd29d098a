#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "song/midi_file.hpp"
#include "song/midi_sequence.hpp"
#include "song/midi_timing.hpp"

namespace rb {

/// What a quick walk through each track finds, before they are merged. It is enough to check the limits.
struct MidiSurvey {
  struct Track {
    Bytes bytes;
    std::int64_t start_tick = 0;
    std::string name;
    std::bitset<midi_channels> channels;  ///< Those that it has notes on.
  };

  std::vector<Track> tracks;
  std::vector<TempoChange> tempos;
  std::vector<MeterChange> meters;
  std::size_t notes = 0;
  std::size_t settings = 0;  ///< Channel messages that are not notes.
  int ports = 1;
  /// For 128 x channel + key: how many more note-ons it has than note-offs.
  std::vector<int> unreleased = std::vector<int>(midi_channels * midi_keys);
  std::int64_t last_note_tick = 0;  ///< Of a note's start, or of its release.
  std::int64_t end_tick = 0;
  std::optional<std::int64_t> loop_start_tick, loop_end_tick;
  bool has_windows_mark = false;
  bool cut_short = false;
};

/// Stops early once there are more notes than a song may have.
MidiSurvey survey_midi_file(const MidiFile& file);

}  // namespace rb

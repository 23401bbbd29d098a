#pragma once

#include <cstddef>
#include <vector>

#include "rasterbeat/song/song.hpp"
#include "song/midi_sequence.hpp"

namespace rb {

/// All that is needed to take up a MIDI song at some time.
struct Cue {
  struct HeldNote {
    MidiEvent event;
    std::size_t note = 0;
  };

  std::size_t next_event = 0, next_note = 0;
  std::vector<MidiEvent> settings;
  std::vector<HeldNote> held;
};

/// Reads through a MIDI song once, stopping to make cues.
class CueFinder {
 public:
  /// The song must outlive it.
  explicit CueFinder(const Song& song);

  /// Times must rise. A cue has only the settings that were made since the one before.
  Cue cue_at(SongTime time);

  /// As the first cue, but settings that first change after `time` are put back too, as a loop's seam needs.
  Cue seam_at(SongTime time);

 private:
  const Song& song_;
  const MidiSequence& sequence_;
  std::size_t next_event_ = 0, next_note_ = 0;
  std::vector<Cue::HeldNote> keys_;
};

}  // namespace rb

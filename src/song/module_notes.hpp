#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "rasterbeat/song/song.hpp"

namespace rb::tracker {

/// Of any tracker format.
inline constexpr int max_any_channels = 64;

/// The most that a Waveform holds.
inline constexpr int waveform_size = 16'384;

/// Where one of Song::notes starts, so that a player can give the channel that note's gain.
struct Onset {
  int tick = 0;
  int channel = 0;
};

/// Once through a song, in ticks.
struct Pass {
  int ticks = 0;
  int loop_tick = 0;          ///< The tick that comes again after the last.
  std::vector<Onset> onsets;  ///< One for each of Song::notes.
};

/// Writes down a tracker's playback, tick by tick, and makes a Song's parts, notes, beats and bars of it.
class Transcript {
 public:
  /// `file` is for messages, and must outlive the transcript.
  explicit Transcript(std::string_view file);

  /// These four tell what happens on the current tick. A new note stops the channel's last.
  void start_row(int order, int row);
  void start_note(int channel, int instrument, int key, int volume);
  void stop_note(int channel, SongTime into_tick = {});
  /// A note that swells just after its start counts as that loud. Volumes run from 0 to 64.
  void hear(int channel, int volume);

  /// Throws past the limits on a song's length and notes.
  void end_tick(SongTime end);

  bool sounding(int channel) const { return sounding_[channel] >= 0; }
  SongTime now() const { return now_; }

  /// Ends the song, which would go on from `next_order` and `next_row`. `describe` is asked once for each
  /// instrument that has notes.
  Song finish(int next_order, int next_row, const std::function<Part(int instrument)>& describe, Pass& pass);

  struct Row {
    SongTime start{};
    int tick = 0, order = 0, number = 0;
    int weight = 0;  ///< The summed volume of the notes that start in it.
  };

 private:
  std::string_view file_;
  SongTime now_{};
  int tick_ = 0;
  std::array<int, max_any_channels> sounding_{};  // Each channel's note, or -1.
  std::vector<Note> notes_;                       // Until the end, `part` holds the instrument.
  std::vector<Onset> onsets_;
  std::vector<Row> rows_;
};

/// A fixed-width name from a module, as printable text without its padding.
std::string name_from(std::string_view field);

/// For a song whose file stops early: adds the warning, or throws if no note is left.
void report_cut_short(Song& song, std::string_view file, std::size_t size);

}  // namespace rb::tracker

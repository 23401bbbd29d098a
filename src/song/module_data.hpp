#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rasterbeat/song/song.hpp"
#include "song/module_notes.hpp"

namespace rb::tracker {

inline constexpr int max_channels = 32;
inline constexpr int max_orders = 128;
inline constexpr int rows_per_pattern = 64;
inline constexpr int sample_count = 31;
inline constexpr int full_volume = 64;

/// Pitches count semitones from period 3424. Periods are kept in quarters, so that finetune stays in tune.
inline constexpr int pitch_count = 96;
inline constexpr int period_unit = 4;
inline constexpr int lowest_amiga_pitch = 24;   // Period 856.
inline constexpr int natural_pitch = 36;        // Period 428.
inline constexpr int highest_amiga_pitch = 59;  // Period 113.

/// `finetune` is in eighths of a semitone, from -8 to 7.
int period_of(int pitch, int finetune);

/// Ties go to the lower pitch.
int nearest_pitch(int period, int finetune);

/// Finetune is stored as four bits with a sign.
constexpr int finetune_of(int stored) { return ((stored & 15) ^ 8) - 8; }

enum class Effect : std::uint8_t {
  arpeggio,
  slide_up,
  slide_down,
  portamento,
  vibrato,
  portamento_and_volume,
  vibrato_and_volume,
  tremolo,
  pan,
  offset,
  volume_slide,
  jump,
  volume,
  pattern_break,
  none,  // E only ever stands for one of the sixteen after `speed`.
  speed,
  filter,
  fine_slide_up,
  fine_slide_down,
  glissando,
  vibrato_shape,
  finetune,
  pattern_loop,
  tremolo_shape,
  coarse_pan,
  retrigger,
  fine_volume_up,
  fine_volume_down,
  cut,
  note_delay,
  pattern_delay,
  invert_loop,
};

struct Cell {
  std::int8_t pitch = -1;   ///< Negative without a note.
  std::uint8_t sample = 0;  ///< From 1; 0 is none.
  Effect effect = Effect::none;
  std::uint8_t parameter = 0;

  bool has_note() const { return pitch >= 0; }
};

struct Sample {
  /// `data` runs on for this long past `end`, with the loop again or with silence, so that the mixer can take
  /// a whole block without looking for the seam.
  static constexpr int run_on = 1024;
  /// And this much more may be loaded into a vector, though never heard.
  static constexpr int padding = 64;

  std::vector<std::int8_t> data;
  int end = 0;          ///< Where it loops or stops. 0 for an empty sample.
  int loop_length = 0;  ///< 0 if it plays once.
  int volume = 0;
  int finetune = 0;

  int loop_start() const { return end - loop_length; }
};

/// When a sample number without a note of its own changes the sound.
enum class Swap : std::uint8_t { next_note, loop_end, at_once };

/// All that differs between ProTracker, the PC's trackers and JumpyBall's player. The defaults are the PC's.
struct Rules {
  int mix_rate = sample_rate;
  int clock = 3'546'895;  ///< A period of 1 would play this many samples a second. It is a PAL Amiga's.
  int shortest_period = 14, longest_period = 3424;
  int lowest_tempo = 32;  ///< Fxx below this sets the ticks in a row.
  Swap swap = Swap::next_note;
  bool amiga = false;        ///< ProTracker's own oddities, which songs written in it rely on.
  bool whole_hertz = false;  ///< Periods, sample rates and tick rates are cut to whole numbers.
  int tick_overrun = 0;      ///< Frames added to each tick, and once more to each row.
  bool stereo = true;
  bool interpolate = true;
};

}  // namespace rb::tracker

namespace rb {

/// A ProTracker module.
struct Module {
  tracker::Rules rules;
  int channels = 4;
  std::vector<std::uint8_t> orders;                                ///< The patterns, as played.
  int restart = 0;                                                 ///< The order that follows the last.
  std::vector<tracker::Cell> cells;                                ///< By pattern, row and channel.
  std::array<tracker::Sample, tracker::sample_count + 1> samples;  ///< By number: the first is empty.
  tracker::Pass pass;
};

}  // namespace rb

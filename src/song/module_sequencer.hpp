#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "song/module_conductor.hpp"
#include "song/module_data.hpp"

namespace rb::tracker {

inline constexpr int fraction_bits = 16;

/// A place in a sample, and how fast it moves. Both are fixed point, and wide enough for any sample.
struct Voice {
  const Sample* sample = nullptr;  ///< Null once it has stopped.
  const Sample* queued = nullptr;  ///< Takes over at the end of `sample`, unless neither of them loops.
  std::int64_t position = 0;
  int step = 0;

  /// How many of the next `frames` lie before `index` in the sample.
  int frames_before(int index, int frames) const {
    const std::int64_t distance = (std::int64_t{index} << fraction_bits) - position;
    return std::int64_t{step} * frames <= distance ? frames : static_cast<int>((distance + step - 1) / step);
  }

  void advance(int frames) {
    position += std::int64_t{step} * frames;
    if (sample != nullptr && position >> fraction_bits >= sample->end) pass_end();
  }

  void pass_end();
};

/// Vibrato or tremolo.
struct Oscillator {
  int phase = 0, speed = 0, depth = 0;
  int shape = 0;  ///< As E4x sets it: sine, ramp or square, plus 4 to run on through a new note.

  void set(int parameter);
  void restart();
  /// Up to 255 times the depth, either way.
  int value() const;
  int next();
};

/// What a channel sounds like during a tick.
struct Output {
  Voice voice;
  int period = 0;       ///< In quarters, after vibrato and arpeggio.
  int volume = 0;       ///< 0 to 64, after tremolo.
  int pan = 128;        ///< 0 is left, and 256 right.
  bool struck = false;  ///< The voice started afresh on this tick.
};

/// One column of the patterns, with its effects' memory.
class Channel {
 public:
  /// `tick` counts within one play of the row; `repeat` is set while a pattern delay plays the row again.
  void play(const Cell& cell, int tick, bool repeat, const Rules& rules, std::span<Sample> samples);

  /// The volume before tremolo.
  int volume() const { return volume_; }
  int pitch() const { return nearest_pitch(period_, finetune_); }

  Output output;

 private:
  void read(const Cell& cell, const Rules& rules, std::span<Sample> samples);
  void choose_sample(Sample& sample, const Rules& rules);
  void start_note(int pitch, const Rules& rules);
  void strike();
  void apply_at_row_start(const Cell& cell, const Rules& rules);
  void apply_within_row(const Cell& cell, const Rules& rules);
  void apply_on_every_tick(const Cell& cell, int tick, const Rules& rules);
  void modulate(const Cell& cell, int tick, const Rules& rules);
  int arpeggio_period(int semitones, const Rules& rules) const;
  int limited(int period, const Rules& rules) const;
  void slide(int periods, const Rules& rules);
  void slide_to_target();
  void change_volume(int change);
  void invert_loop();

  Sample* sample_ = nullptr;  // The last that was named.
  int period_ = 0, volume_ = 0, finetune_ = 0;
  int target_period_ = 0, portamento_speed_ = 0;
  int overdue_period_ = 0;  // Of a note that was delayed past its row's end.
  int offset_ = 0, offset_step_ = 0;
  int invert_speed_ = 0, invert_progress_ = 0, invert_index_ = 0;
  bool glissando_ = false;
  Oscillator vibrato_, tremolo_;
};

/// Plays a module tick by tick, without making sound. The notes of a Song and the mixer both follow it.
class Sequencer {
 public:
  /// The module must outlive it.
  explicit Sequencer(const Module& module);
  Sequencer(const Sequencer&) = delete;
  Sequencer& operator=(const Sequencer&) = delete;

  /// Starts the next tick and returns its length in frames. The caller advances the voices through it.
  int next_tick();

  std::span<Channel> channels() { return std::span(channels_).first(module_.channels); }
  const Conductor& conductor() const { return conductor_; }
  /// Within the row, from 0.
  int tick() const { return tick_; }
  /// Whether the Amiga's low-pass filter is on. PCs had none.
  bool filtered() const { return filtered_; }
  int number_of(const Sample* sample) const { return static_cast<int>(sample - samples_.data()); }

 private:
  const Module& module_;
  Conductor conductor_;
  std::array<Sample, sample_count + 1> samples_;  // A copy, since EFx rewrites them.
  std::array<Channel, max_channels> channels_{};
  int tick_ = -1;
  bool filtered_ = false;
};

}  // namespace rb::tracker

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "rasterbeat/audio/player.hpp"
#include "rasterbeat/core/time.hpp"

namespace rb {

/// A short sound, such as an effect.
struct Sound {
  std::vector<float> stereo;  ///< Interleaved frames at 48 kHz, where 1 is full scale.
};

/// The song's own time (whatever its speed) at the first frame of a block, and the host's time when that
/// block was asked for.
struct AudioPosition {
  SongTime song{};
  HostTime host{};
};

/// Mixes one song, brought to a common loudness, with some effects, and keeps the sum from clipping.
///
/// One thread, the audio thread, calls `render`; one other, the game thread,
/// calls the rest. A single thread may do both, and the same calls then always give the same samples.
///
/// A command takes effect at the start of the next `render`, or at the song time that it names if that is
/// later. Only `play`, `seek` and `prepare_soundfont` allocate or throw. At most 4,096 commands wait; more
/// are dropped.
class Mixer {
 public:
  static constexpr int effect_voices = 16;

  Mixer();
  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;
  /// The audio thread must have stopped calling `render`.
  ~Mixer();

  /// Replaces the song, unpaused and with every group at gain 1. `options.from` may be negative: there is
  /// then silence until 0. `song` need not outlive the call. The first MIDI song loads the SoundFont, which
  /// the Mixer then keeps. Throws an Error if it cannot be used.
  void play(const Song& song, const PlayerOptions& options = {});

  /// Starts to load a SoundFont on another thread, for a game that must not stand still meanwhile. Call it
  /// each frame: once it is true, `play` is quick, or throws why the SoundFont cannot be used.
  bool prepare_soundfont(const std::string& soundfont = {});

  /// Moves within the song, which stays paused if it was. Gains stay; commands that wait for a time are
  /// dropped.
  void seek(SongTime time);

  /// Holds the song. Effects play on.
  void pause();
  void resume();
  void stop();

  /// Moves a group's gain in a straight line. 0 is silence, 1 the song's own level, and `max_group_gain` the
  /// most.
  void set_group_gain(int group, float gain, SongTime ramp = {}, std::optional<SongTime> at = {});

  /// Starts `sound`, in place of the oldest one if all voices are busy. It must outlive its playing.
  void play_effect(const Sound& sound, float volume = 1, std::optional<SongTime> at = {});

  /// Both are linear, from 0 to 1, and start at 1.
  void set_music_volume(float volume);
  void set_effect_volume(float volume);

  /// The newest position since the last `play`, `seek` or `resume`; none before the first block after them,
  /// nor while paused or stopped. It counts on past the song's end, and past the seam of a loop.
  std::optional<AudioPosition> position();

  /// Overwrites `stereo` with the next interleaved frames, however many. Never locks, allocates or frees.
  void render(std::span<std::int16_t> stereo, HostTime now) noexcept;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rb

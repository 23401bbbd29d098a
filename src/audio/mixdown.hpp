#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "audio/handover.hpp"
#include "audio/limiter.hpp"
#include "rasterbeat/audio/mixer.hpp"

namespace rb {

/// What should be playing. Every play, seek and stop begins a new take.
struct Transport {
  std::shared_ptr<Player> player;  ///< None when stopped. Only the audio thread calls it.
  SongTime from{};
  int speed_percent = 100;
  float song_gain = 1;
  std::uint64_t take = 0;
  std::uint64_t first_take_of_song = 0;
  std::uint64_t run = 0;  ///< Counts takes and resumes. A position belongs to one run.
  bool paused = false;
  float music_volume = 1, effect_volume = 1;

  bool playing() const { return player && !paused; }

  /// The first frame of the take that is not before `time`.
  std::int64_t frame_of(SongTime time) const {
    return ((time - from).count() * 100 + speed_percent - 1) / speed_percent;
  }
};

struct MixerCommand {
  std::uint64_t take = 0;
  std::optional<SongTime> at;
  float gain = 1;
  const Sound* effect = nullptr;  ///< Without one, the gain is a group's.
  int group = 0;
  SongTime ramp{};
};

struct RunPosition {
  std::uint64_t run = 0;
  AudioPosition position;
};

/// All that the game thread and the audio thread both touch.
struct MixerLink {
  static constexpr std::size_t max_commands = 4096;

  Newest<Transport> transport;
  Queue<MixerCommand, max_commands> commands;
  Newest<RunPosition> position;
};

/// The audio thread's half of the Mixer.
class Mixdown {
 public:
  explicit Mixdown(MixerLink& link);

  void render(std::span<std::int16_t> stereo, HostTime now) noexcept;

 private:
  static constexpr std::int64_t longest_slice = 512;

  struct Ramp {
    float target = 1;
    std::int64_t frames_left = 0;
  };

  struct Effect {
    std::span<const float> rest;
    float gain = 1;
    std::uint64_t order = 0;
  };

  void follow(const Transport& transport);
  void receive_commands(const Transport& transport);
  void carry_out(const MixerCommand& command);
  void carry_out_due(const Transport& transport);
  std::int64_t slice_length(const Transport& transport, std::int64_t frames) const;
  void play_song(std::span<float> slice, const Transport& transport);
  void smooth_joins(std::span<float> slice);
  void add_effects(std::span<float> slice, float volume);

  MixerLink& link_;
  std::uint64_t take_ = 0, run_ = 0;
  std::int64_t frame_ = 0;  ///< Since the take began.
  std::vector<MixerCommand> waiting_;

  GroupGains gains_{};
  std::array<Ramp, max_note_groups> ramps_{};
  float level_ = 1;  ///< The song's gain x the music volume, as the last slice ended.

  bool playing_ = false, fades_in_ = false;
  int tail_left_ = 0;
  std::array<float, 2> last_frame_{}, tail_{};

  std::array<Effect, Mixer::effect_voices> effects_{};
  std::uint64_t effects_started_ = 0;

  Limiter limiter_;
  std::array<float, 2 * longest_slice> mix_{};
};

}  // namespace rb

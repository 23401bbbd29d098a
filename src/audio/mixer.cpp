#include "rasterbeat/audio/mixer.hpp"

#include <algorithm>

#include "audio/loudness.hpp"
#include "audio/mixdown.hpp"
#include "audio/player_maker.hpp"

namespace rb {
namespace {

/// Unlike std::clamp, this turns NaN into silence.
float gain_up_to(float most, float gain) { return gain > 0 ? std::min(gain, most) : 0; }

}  // namespace

struct Mixer::State {
  MixerLink link;
  Mixdown mixdown{link};

  // The rest is the game thread's.
  Transport transport;
  Song song;
  PlayerOptions options;
  PlayerMaker players;

  void publish() { link.transport.write(transport); }

  void begin_take(std::shared_ptr<Player> player) {
    transport.player = std::move(player);
    transport.from = options.from;
    transport.speed_percent = options.speed_percent;
    ++transport.take;
    ++transport.run;
    publish();
  }
};

Mixer::Mixer() : state_(std::make_unique<State>()) {}
Mixer::~Mixer() = default;

void Mixer::play(const Song& song, const PlayerOptions& options) {
  State& state = *state_;
  std::unique_ptr<Player> player = state.players.make(song, options);
  if (song.source != state.song.source || options.soundfont != state.options.soundfont) {
    state.transport.song_gain = levelling_gain(song, *state.players.skim(song, options.soundfont));
    state.song = song;
  }
  state.options = options;
  state.transport.paused = false;
  state.transport.first_take_of_song = state.transport.take + 1;
  state.begin_take(std::move(player));
}

bool Mixer::prepare_soundfont(const std::string& soundfont) { return state_->players.prepare(soundfont); }

void Mixer::seek(SongTime time) {
  if (!state_->transport.player) return;
  state_->options.from = time;
  state_->begin_take(state_->players.make(state_->song, state_->options));
}

void Mixer::pause() {
  state_->transport.paused = true;
  state_->publish();
}

void Mixer::resume() {
  if (!state_->transport.paused) return;
  state_->transport.paused = false;
  ++state_->transport.run;
  state_->publish();
}

void Mixer::stop() { state_->begin_take(nullptr); }

void Mixer::set_group_gain(int group, float gain, SongTime ramp, std::optional<SongTime> at) {
  if (group < 0 || group >= max_note_groups) return;
  state_->link.commands.push({.take = state_->transport.take,
                              .at = at,
                              .gain = gain_up_to(max_group_gain, gain),
                              .group = group,
                              .ramp = std::max(ramp, SongTime{})});
}

void Mixer::play_effect(const Sound& sound, float volume, std::optional<SongTime> at) {
  state_->link.commands.push({.take = state_->transport.take,
                              .at = at,
                              .gain = gain_up_to(max_group_gain, volume),
                              .effect = &sound});
}

void Mixer::set_music_volume(float volume) {
  state_->transport.music_volume = gain_up_to(1, volume);
  state_->publish();
}

void Mixer::set_effect_volume(float volume) {
  state_->transport.effect_volume = gain_up_to(1, volume);
  state_->publish();
}

std::optional<AudioPosition> Mixer::position() {
  const RunPosition& newest = state_->link.position.read();
  if (!state_->transport.playing() || newest.run != state_->transport.run) return std::nullopt;
  return newest.position;
}

void Mixer::render(std::span<std::int16_t> stereo, HostTime now) noexcept {
  state_->mixdown.render(stereo, now);
}

}  // namespace rb

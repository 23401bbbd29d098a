#include "rasterbeat/music/music.hpp"

#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include "music/built_in_song.hpp"
#include "rasterbeat/app/sound_source.hpp"
#include "rasterbeat/io/file.hpp"
#include "rasterbeat/io/wav.hpp"
#include "rasterbeat/runtime/clock.hpp"

namespace rb {
namespace {

constexpr int tune_group = 1;
// A replay's sound is moved when it is this far out, and not again before the move has had time to tell.
constexpr SongTime steering_slack = 50ms;
constexpr HostTime steering_pause = 1s;

Sound make_beep(int key) {
  constexpr int frames = SongTime(180ms).count(), attack = SongTime(2ms).count();
  const double step = 2 * std::numbers::pi * 440 * std::exp2((key - 69) / 12.0) / sample_rate;
  const double overtone = 3 * step < std::numbers::pi ? 0.25 : 0;  // Any higher, it would alias.
  Sound sound;
  for (int frame = 0; frame < frames; ++frame) {
    const double level = 0.3 * std::min(1.0, 1.0 * frame / attack) * std::pow(1 - 1.0 * frame / frames, 2);
    const double wave = std::sin(step * frame) + overtone * std::sin(3 * step * frame);
    sound.stereo.insert(sound.stereo.end(), 2, static_cast<float>(level * wave));
  }
  return sound;
}

struct Beat {
  std::int64_t number = 0;
  SongTime start{}, length{};
};

// The beat that `time` is in. The pulse carries on past both ends, as for beat_position.
Beat beat_holding(const Song& song, SongTime time) {
  Beat beat{.length = 500ms};
  if (const std::vector<SongTime>& beats = song.beats; beats.size() >= 2) {
    const auto next = std::upper_bound(beats.begin() + 1, beats.end() - 1, time);
    beat = {next - beats.begin() - 1, next[-1], std::max(next[0] - next[-1], SongTime{1})};
  }
  const std::int64_t beyond =
      (time - beat.start) / beat.length - ((time - beat.start) % beat.length < 0s ? 1 : 0);
  return {beat.number + beyond, beat.start + beyond * beat.length, beat.length};
}

}  // namespace

struct Music::State final : SoundSource {
  explicit State(App& its_app) : app(its_app) {}

  App& app;
  std::map<std::filesystem::path, Sound> wavs;
  std::map<int, Sound> beeps;
  Mixer mixer;
  Song song;
  MusicOptions options;
  std::vector<Note> tune, held;
  SongClock clock;
  HostTime now{};
  std::optional<HostTime> steered;

  // This frame covers the times after `before`, up to and with `time`. The next begins after `covered`.
  SongTime before{}, time{}, covered{};
  bool has_song = false, paused = false, moved = false;

  std::span<const Note> starting(SongTime after, SongTime last) const {
    const auto first = std::ranges::upper_bound(song.notes, after, {}, &Note::start);
    return {first, std::ranges::upper_bound(first, song.notes.end(), last, {}, &Note::start)};
  }

  void hold(std::span<const Note> notes) {
    const auto sounds = [this](const Note& note) { return note.end() > time; };
    std::erase_if(held, std::not_fn(sounds));
    std::ranges::copy_if(notes, std::back_inserter(held), sounds);
  }

  // The sound goes on from `place`. What starts just there belongs to the next frame.
  void move_to(SongTime place) {
    clock = SongClock(place);
    time = place - options.latency;
    before = time;
    covered = time - SongTime{1};
    moved = true;
    held.clear();
    hold(starting(SongTime::min(), covered));
  }

  void mix(std::span<std::int16_t> stereo, HostTime heard) noexcept override { mixer.render(stereo, heard); }

  SongTime listen(HostTime moment) override {
    now = moment;
    return clock.advance(now, mixer.position());
  }

  void begin_frame(SongTime heard) override {
    moved = false;
    if (options.repeat && heard - options.latency >= song.length && covered >= song.length) {
      heard = {};
      mixer.seek(heard);
      move_to(heard);
    }
    before = covered;
    time = covered = std::max(heard - options.latency, time);
    hold(starting(before, time));
  }

  void steer(SongTime wanted) override {
    if (moved || !mixer.position() || std::chrono::abs(wanted - clock.time()) <= steering_slack) return;
    if (steered && now - *steered < steering_pause) return;
    steered = now;
    mixer.seek(wanted);
    clock = SongClock(wanted);
  }
};

Music::Music(App& app) : state_(std::make_unique<State>(app)) { app.attach(*state_); }
Music::~Music() { state_->app.detach(); }

void Music::play(const std::filesystem::path& file, const MusicOptions& options) {
  play(file.empty() ? built_in_song() : read_song(read_file(file, max_song_bytes), file.string()), options);
}

void Music::play(Song song, const MusicOptions& options) {
  PlayerOptions player{.groups = std::vector<std::uint8_t>(song.notes.size()), .from = options.from};
  player.soundfont = options.soundfont;
  std::vector<Note> tune;
  for (const int index : song.structure.tune.notes) {
    player.groups[index] = tune_group;
    tune.push_back(song.notes[index]);
  }
  State& state = *state_;
  state.mixer.play(song, player);
  state.song = std::move(song);
  state.tune = std::move(tune);
  state.options = options;
  state.has_song = true;
  state.paused = false;
  state.move_to(options.from);
}

void Music::seek(SongTime time) {
  if (!state_->has_song) return;
  state_->mixer.seek(time);
  state_->move_to(time);
}

void Music::pause(bool paused) {
  State& state = *state_;
  if (std::exchange(state.paused, paused) == paused) return;
  paused ? state.mixer.pause() : state.mixer.resume();
  state.clock = SongClock(state.clock.time());
}

bool Music::paused() const { return state_->paused; }

void Music::set_volume(float volume) { state_->mixer.set_music_volume(volume); }
void Music::set_tune_volume(float volume) { state_->mixer.set_group_gain(tune_group, volume, 20ms); }

void Music::play_wav(const std::filesystem::path& file, float volume) {
  auto found = state_->wavs.find(file);
  if (found == state_->wavs.end()) found = state_->wavs.emplace(file, load_wav(file)).first;
  state_->mixer.play_effect(found->second, volume);
}

void Music::beep(int key, float volume) {
  key = std::clamp(key, 0, 127);
  Sound& sound = state_->beeps[key];
  if (sound.stereo.empty()) sound = make_beep(key);
  state_->mixer.play_effect(sound, volume);
}

const Song& Music::song() const { return state_->song; }
std::span<const Note> Music::tune() const { return state_->tune; }

const Part& Music::part(const Note& note) const { return song().parts.at(note.part); }
int Music::pitch(const Note& note) const { return note.key + part(note).transpose; }

SongTime Music::time() const { return state_->time; }
bool Music::over() const { return time() >= song().length; }
double Music::until(SongTime time) const { return to_seconds(time - state_->time); }

double Music::beat() const {
  const Beat beat = beat_holding(song(), time());
  return static_cast<double>(beat.number) + to_seconds(time() - beat.start) / to_seconds(beat.length);
}

bool Music::on_beat() const {
  return state_->has_song && beat_holding(song(), time()).start > state_->before;
}
double Music::pulse() const { return state_->has_song ? std::pow(1 - (beat() - std::floor(beat())), 3) : 0; }

std::span<const Note> Music::playing() const { return state_->held; }
std::span<const Note> Music::started() const { return state_->starting(state_->before, time()); }
std::span<const Note> Music::upcoming(SongTime ahead) const {
  return state_->starting(state_->covered, time() + std::min(ahead, SongTime::max() / 2));
}

std::optional<SongTime> Music::lateness(Key key, SongTime target) const {
  const std::optional<HostTime> age = state_->app.press_age(key);
  if (!age) return std::nullopt;
  return time() - std::chrono::round<SongTime>(paused() ? HostTime{} : *age) - target;
}

std::optional<SongTime> Music::lateness(Key key) const {
  const std::optional<SongTime> pressed = lateness(key, {});
  if (!pressed) return std::nullopt;
  const Beat beat = beat_holding(song(), *pressed);
  const SongTime late = *pressed - beat.start;
  return 2 * late <= beat.length ? late : late - beat.length;
}

}  // namespace rb

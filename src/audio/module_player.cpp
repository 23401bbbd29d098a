#include <algorithm>
#include <cmath>

#include "audio/amiga_filter.hpp"
#include "audio/gains.hpp"
#include "audio/module_kernel.hpp"
#include "audio/tracker_cursor.hpp"
#include "audio/tracker_players.hpp"

namespace rb {
namespace {

using namespace tracker;

/// Plays a module at its rules' mixing rate.
class ModulePlayer final : public Player {
 public:
  ModulePlayer(std::shared_ptr<const Module> module, const PlayerOptions& options)
      : module_(std::move(module)),
        sequencer_(*module_),
        cursor_(module_->pass, options),
        ramp_frames_(module_->rules.mix_rate / ramps_per_second),
        // Four channels at full volume just reach full scale. More seldom peak together.
        unit_gain_(
            1 / (full_scale * full_volume * std::sqrt(static_cast<float>(std::max(module_->channels, 4))))),
        strands_(2 * module_->channels) {
    skip(options.from.count() * module_->rules.mix_rate / sample_rate);
    speed_percent_ = options.speed_percent;
    tick_frames_ = done_ + stretched(tick_frames_ - done_);
  }

  void render(std::span<float> stereo, const GroupGains& from, const GroupGains& to) noexcept override {
    const int total = static_cast<int>(stereo.size() / 2);
    const float per_frame = 1 / static_cast<float>(std::max(total, 1));
    for (int frame = 0; frame < total;) {
      while (done_ == tick_frames_) start_tick();
      const int frames = next_block(total - frame);
      std::size_t count = 0;
      visit_voices([&](Voice& voice, const Sound& sound) {
        const float gain = from[sound.group], gain_slope = (to[sound.group] - gain) * per_frame;
        if (voice.sample == nullptr || is_silent(sound) || (gain == 0 && gain_slope == 0))
          return voice.advance(frames);
        Strand& strand = strands_[count++];
        strand.voice = &voice;
        strand.left = ramp(sound.from.left, sound.to.left);
        strand.right = ramp(sound.from.right, sound.to.right);
        strand.group = {gain, gain_slope, static_cast<float>(frame)};
      });
      const std::span block = stereo.subspan(2 * frame, 2 * frames);
      mix_strands(std::span(strands_).first(count), module_->rules.interpolate, block);
      filter_.apply(block, sequencer_.filtered());
      done_ += frames;
      frame += frames;
    }
  }

  void skip(std::int64_t frames) {
    while (frames > 0 && !silenced_) {
      if (done_ == tick_frames_) start_tick();
      const int skipped = static_cast<int>(std::min<std::int64_t>(frames, tick_frames_ - done_));
      visit_voices([&](Voice& voice, const Sound&) { voice.advance(skipped); });
      done_ += skipped;
      frames -= skipped;
    }
  }

 private:
  // Gains take 1.3 ms to change: long enough not to click, and short enough to keep a drum's attack.
  static constexpr int ramps_per_second = 750;

  struct Level {
    float left = 0, right = 0;

    float sum() const { return left + right; }
    bool operator==(const Level&) const = default;
  };

  // How a voice's gains move at the start of the tick.
  struct Sound {
    Level from, to;
    int group = 0;
  };

  // A note that a new one replaces fades out beside it.
  struct Track {
    Sound playing, fading;
    Voice fading_voice;
  };

  bool ramping() const { return changing_ && done_ < ramp_frames_; }
  bool is_silent(const Sound& sound) const {
    return sound.to.sum() == 0 && (!ramping() || sound.from.sum() == 0);
  }

  Ramp ramp(float from, float to) const {
    return ramping() ? Ramp{from, (to - from) / static_cast<float>(ramp_frames_), static_cast<float>(done_)}
                     : Ramp{to};
  }

  int next_block(std::int64_t wanted) const {
    const int end = ramping() ? std::min(ramp_frames_, tick_frames_) : tick_frames_;
    return static_cast<int>(std::min<std::int64_t>({wanted, end - done_, max_block_frames}));
  }

  template <class Visit>
  void visit_voices(Visit visit) {
    Track* track = tracks_.data();
    for (Channel& channel : sequencer_.channels()) {
      visit(channel.output.voice, track->playing);
      if (ramping() && track->fading.from.sum() != 0) visit(track->fading_voice, track->fading);
      ++track;
    }
  }

  // What rounding drops is carried over, so that the song does not drift at another speed.
  int stretched(int frames) {
    const int hundredths = frames * 100 + stretch_remainder_;
    stretch_remainder_ = hundredths % speed_percent_;
    return hundredths / speed_percent_;
  }

  Level level_of(const Output& output) const {
    const float gain = unit_gain_ * static_cast<float>(output.volume);
    const float right = module_->rules.stereo ? static_cast<float>(output.pan) / 256 : 0.5F;
    return {gain * (1 - right), gain * right};
  }

  void start_tick() {
    done_ = 0;
    if (!cursor_.next_tick()) return die_away();
    const std::span<Channel> channels = sequencer_.channels();
    for (int i = 0; i < module_->channels; ++i) tracks_[i].fading_voice = channels[i].output.voice;
    tick_frames_ = stretched(sequencer_.next_tick());
    changing_ = false;
    for (int i = 0; i < module_->channels; ++i) {
      Track& track = tracks_[i];
      const Output& output = channels[i].output;
      const Level last = track.fading_voice.sample == nullptr ? Level{} : track.playing.to;
      const bool fresh = output.struck || cursor_.group(i) != track.playing.group;
      track.fading = {.from = fresh ? last : Level{}, .group = track.playing.group};
      track.playing = {.from = fresh ? Level{} : last, .to = level_of(output), .group = cursor_.group(i)};
      changing_ |= fresh || (output.voice.sample != nullptr && last != track.playing.to);
    }
  }

  // Past the end, whatever still sounds loses 60 dB in a quarter of a second.
  void die_away() {
    constexpr float decay = 0.964F, inaudible = 1e-3F;
    silenced_ = true;
    for (Track& track : tracks_) {
      const Level last = track.playing.to;
      const bool audible = last.sum() > inaudible * unit_gain_;
      track.playing.from = last;
      track.playing.to = audible ? Level{last.left * decay, last.right * decay} : Level{};
      track.fading = {};
      silenced_ &= last.sum() == 0;
    }
    changing_ = !silenced_;
    tick_frames_ = silenced_ ? max_block_frames : ramp_frames_;
  }

  std::shared_ptr<const Module> module_;
  Sequencer sequencer_;
  Cursor cursor_;
  int ramp_frames_;
  float unit_gain_;
  std::vector<Strand> strands_;
  std::array<Track, max_channels> tracks_{};
  AmigaFilter filter_;
  int tick_frames_ = 0, done_ = 0;
  int speed_percent_ = 100, stretch_remainder_ = 0;
  bool changing_ = false, silenced_ = false;
};

/// Brings a mono player of a lower rate up to 48 kHz along a Catmull-Rom curve, without delaying it.
class Upsampler final : public Player {
 public:
  Upsampler(std::unique_ptr<Player> source, int rate) : source_(std::move(source)), rate_(rate) {}

  void render(std::span<float> stereo, const GroupGains& from, const GroupGains& to) noexcept override {
    const std::size_t total = stereo.size() / 2;
    for (std::size_t done = 0; done < total;) {
      const std::size_t frames = std::min(total - done, block_frames);
      const std::size_t needed = (phase_ + (frames - 1) * rate_) / sample_rate;
      source_->render(std::span(input_).first(2 * needed), gains_at(from, to, done, total),
                      gains_at(from, to, done + frames, total));
      const float* next = input_.data();
      for (const std::size_t end = done + frames; done < end; ++done, phase_ += rate_) {
        for (; phase_ >= sample_rate; phase_ -= sample_rate, next += 2)
          points_ = {points_[1], points_[2], points_[3], *next};
        stereo[2 * done] = stereo[2 * done + 1] = curve(static_cast<float>(phase_) / sample_rate);
      }
    }
  }

 private:
  static constexpr std::size_t block_frames = 512;
  static constexpr int look_ahead = 3;

  // From the second point to the third.
  float curve(float t) const {
    const auto [a, b, c, d] = points_;
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
  }

  std::unique_ptr<Player> source_;
  int rate_;
  int phase_ = look_ahead * sample_rate;  // In 48,000ths of a source frame.
  std::array<float, 4> points_{};
  std::array<float, 2 * (block_frames + look_ahead)> input_{};
};

class ModuleSkimmer final : public Skimmer {
 public:
  explicit ModuleSkimmer(const std::shared_ptr<const Module>& module)
      : player_(module, {}), rate_(module->rules.mix_rate) {}

  Sampling sampling() const override { return {.rate = rate_}; }

  void listen(SongTime from, std::span<float> stereo) override {
    const std::int64_t first = from.count() * rate_ / sample_rate;
    player_.skip(first - frame_);
    player_.render(stereo, unit_gains, unit_gains);
    frame_ = first + std::ssize(stereo) / 2;
  }

 private:
  ModulePlayer player_;
  int rate_;
  std::int64_t frame_ = 0;
};

}  // namespace

std::unique_ptr<Player> make_module_player(const Song& song, const PlayerOptions& options) {
  const auto& module = std::get<std::shared_ptr<const Module>>(song.source);
  std::unique_ptr<Player> player = std::make_unique<ModulePlayer>(module, options);
  if (module->rules.mix_rate == sample_rate) return player;
  return std::make_unique<Upsampler>(std::move(player), module->rules.mix_rate);
}

std::unique_ptr<Skimmer> skim_module(const Song& song) {
  return std::make_unique<ModuleSkimmer>(std::get<std::shared_ptr<const Module>>(song.source));
}

}  // namespace rb

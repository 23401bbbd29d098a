#include <xmp.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "audio/gains.hpp"
#include "audio/tracker_cursor.hpp"
#include "audio/tracker_players.hpp"
#include "song/foreign_module.hpp"

namespace rb {
namespace {

using namespace tracker;

constexpr float full_scale = 16384;

/// libxmp, playing a module.
class Playback {
 public:
  Playback(std::shared_ptr<const ForeignModule> module, int rate, int interpolation)
      : module_(std::move(module)), xmp_(*module_) {
    if (!xmp_.context || xmp_start_player(context(), rate, 0) != 0)
      throw Error("libxmp cannot play the song");
    xmp_set_player(context(), XMP_PLAYER_INTERP, interpolation);
    xmp_set_player(context(), XMP_PLAYER_AMP, 0);  // The quietest, so that its 16 bits do not clip.
  }

  const ForeignModule& module() const { return *module_; }
  xmp_context context() const { return xmp_.context.get(); }
  /// Of the last tick, by libxmp's reckoning.
  SongTime time() const { return std::chrono::milliseconds(tick_.time); }

  void mute(bool muted) {
    for (const int channel : module_->channels) xmp_channel_mute(context(), channel, muted ? 1 : 0);
  }

  /// The samples last until the next call. There are none if libxmp has stopped.
  std::span<const std::int16_t> next_tick() {
    if (xmp_play_frame(context()) != 0) return {};
    xmp_get_frame_info(context(), &tick_);
    return {static_cast<const std::int16_t*>(tick_.buffer),
            std::max(tick_.buffer_size, 0) / sizeof(std::int16_t)};
  }

 private:
  std::shared_ptr<const ForeignModule> module_;
  Xmp xmp_;
  xmp_frame_info tick_{};
};

/// libxmp mixes a tick at a time, and can only turn a channel down. So the loudest group's gain is applied to
/// its output, frame by frame, and the other groups are set against that one once a tick.
class ForeignPlayer final : public Player {
 public:
  ForeignPlayer(std::shared_ptr<const ForeignModule> module, const PlayerOptions& options)
      : xmp_(std::move(module), sample_rate, XMP_INTERP_SPLINE), cursor_(xmp_.module().pass, options) {
    for (const int group : options.groups) used_[group % max_note_groups] = true;
    used_[0] |= options.groups.size() < xmp_.module().pass.onsets.size();
    relative_.fill(1);
    skip(options.from.count());
    speed_percent_ = options.speed_percent;
    // The rest of this tick is already mixed at the song's own speed, so silence takes its place.
    if (speed_percent_ != 100) owed_ = std::ssize(std::exchange(waiting_, {})) / 2 * 100;
  }

  void render(std::span<float> stereo, const GroupGains& from, const GroupGains& to) noexcept override {
    const std::size_t total = stereo.size() / 2;
    const float first = loudest(from) / full_scale;
    const float slope =
        (loudest(to) / full_scale - first) / static_cast<float>(std::max<std::size_t>(total, 1));
    for (std::size_t frame = 0; frame < total;) {
      if (waiting_.empty()) {
        balance(gains_at(from, to, std::min(frame + last_tick_frames_, total), total));
        play_tick();
      }
      const std::size_t frames = std::min(total - frame, waiting_.size() / 2);
      for (std::size_t i = 0; i < 2 * frames; i += 2, ++frame) {
        fade_ = std::max(fade_ - fade_step_, 0.0F);
        const float gain = (first + slope * static_cast<float>(frame)) * fade_ * fade_;
        stereo[2 * frame] = static_cast<float>(waiting_[i]) * gain;
        stereo[2 * frame + 1] = static_cast<float>(waiting_[i + 1]) * gain;
      }
      waiting_ = waiting_.subspan(2 * frames);
    }
  }

 private:
  // Frames by which the song may run ahead, before it waits. libxmp cannot stretch its very slowest ticks.
  static constexpr int tolerance = 48;
  static constexpr std::array<std::int16_t, 512> silence{};

  float loudest(const GroupGains& gains) const {
    float most = 0;
    for (int group = 0; group < max_note_groups; ++group)
      most = used_[group] ? std::max(most, gains[group]) : most;
    return most;
  }

  void balance(const GroupGains& gains) {
    const float most = loudest(gains);
    for (int group = 0; most > 0 && group < max_note_groups; ++group) relative_[group] = gains[group] / most;
  }

  // libxmp's own seek lands on a pattern's start and forgets held notes. Muted ticks cost little, but lose
  // the notes that ring on behind newer ones, so the last stretch is played aloud.
  void skip(std::int64_t frames) {
    constexpr std::int64_t aloud = sample_rate;
    for (bool muted = false; frames > 0 && fade_step_ == 0;) {
      if (muted != (frames > aloud)) xmp_.mute(muted = !muted);
      play_tick();
      const std::int64_t skipped = std::min<std::int64_t>(frames, std::ssize(waiting_) / 2);
      waiting_ = waiting_.subspan(2 * skipped);
      frames -= skipped;
    }
    if (fade_step_ != 0) fade_ = 0;
    xmp_.mute(false);
  }

  void play_tick() {
    waiting_ = silence;
    if (const std::int64_t ahead = owed_ / speed_percent_; ahead > tolerance) {
      waiting_ = waiting_.first(std::min<std::size_t>(2 * ahead, silence.size()));
      owed_ -= std::ssize(waiting_) / 2 * speed_percent_;
      return;
    }
    if (!cursor_.next_tick()) return end();
    for (const int channel : xmp_.module().channels) {
      const float percent = 100 * std::clamp(relative_[cursor_.group(channel)], 0.0F, 1.0F);
      xmp_channel_vol(xmp_.context(), channel, static_cast<int>(std::lround(percent)));
    }
    if (speed_percent_ == 100) return take_tick();

    // libxmp rounds each tick down, so every tick is asked to make up for those before it.
    const double natural = xmp_.module().tick_frames[cursor_.tick()];
    owed_ += xmp_.module().tick_frames[cursor_.tick()] * 100;
    const double stretch =
        std::clamp(static_cast<double>(owed_) / speed_percent_ / natural, 0.3, longest_stretch);
    if (xmp_set_tempo_factor(xmp_.context(), natural_factor_ * stretch) == 0)
      factor_ = natural_factor_ * stretch;
    take_tick();
    natural_factor_ = factor_ * natural / static_cast<double>(last_tick_frames_);
    owed_ -= static_cast<std::int64_t>(last_tick_frames_) * speed_percent_;
  }

  void take_tick() {
    const std::span tick = xmp_.next_tick();
    if (tick.empty()) return;
    waiting_ = tick;
    last_tick_frames_ = waiting_.size() / 2;
  }

  // libxmp would start the song again. With its channels muted, it glides from the last values to silence.
  void end() {
    if (fade_step_ != 0) return;
    fade_step_ = 1.0F / 256;
    xmp_.mute(true);
    take_tick();
  }

  // libxmp's buffer holds no more than this of its slowest tick.
  static constexpr double longest_stretch = 2.04;

  Playback xmp_;
  Cursor cursor_;
  std::array<bool, max_note_groups> used_{};
  GroupGains relative_{};
  std::span<const std::int16_t> waiting_;  // What is left of the current tick.
  std::size_t last_tick_frames_ = 1;
  float fade_ = 1, fade_step_ = 0;
  int speed_percent_ = 100;
  std::int64_t owed_ = 0;  // How far the song is ahead of the output, in hundredths of its frames.
  // libxmp's tempo factor, and what it would be at the song's own speed, which is not 1 in every format.
  double factor_ = 1, natural_factor_ = 1;
};

class ForeignSkimmer final : public Skimmer {
 public:
  explicit ForeignSkimmer(std::shared_ptr<const ForeignModule> module)
      : xmp_(std::move(module), low_rate, XMP_INTERP_LINEAR) {}

  /// libxmp has to play its way to each excerpt from the start of a pattern, so they are few and long.
  Sampling sampling() const override { return {low_rate, 8, 1s}; }

  void listen(SongTime from, std::span<float> stereo) override {
    constexpr SongTime worth_a_seek = 8s;
    xmp_.mute(true);
    if (from - xmp_.time() > worth_a_seek) xmp_seek_time(xmp_.context(), static_cast<int>(from / 1ms));
    for (int left = xmp_.module().pass.ticks; left > 0 && xmp_.time() < from; --left) xmp_.next_tick();
    xmp_.mute(false);
    std::ranges::fill(stereo, 0);
    for (std::size_t count = 1; count > 0 && !stereo.empty(); stereo = stereo.subspan(count)) {
      const std::span tick = xmp_.next_tick();
      count = std::min(tick.size(), stereo.size());
      for (std::size_t at = 0; at < count; ++at) stereo[at] = static_cast<float>(tick[at]) / full_scale;
    }
  }

 private:
  static constexpr int low_rate = 8000;

  Playback xmp_;
};

}  // namespace

std::unique_ptr<Player> make_foreign_player(const Song& song, const PlayerOptions& options) {
  return std::make_unique<ForeignPlayer>(std::get<std::shared_ptr<const ForeignModule>>(song.source),
                                         options);
}

std::unique_ptr<Skimmer> skim_foreign(const Song& song) {
  return std::make_unique<ForeignSkimmer>(std::get<std::shared_ptr<const ForeignModule>>(song.source));
}

}  // namespace rb

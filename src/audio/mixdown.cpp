#include "audio/mixdown.hpp"

#include <algorithm>

namespace rb {
namespace {

/// Where music stops or starts in mid-wave, it slides to and from zero over this many frames, and does not
/// click.
constexpr int join_frames = 96;

}  // namespace

Mixdown::Mixdown(MixerLink& link) : link_(link) {
  waiting_.reserve(MixerLink::max_commands);
  gains_.fill(1);
}

void Mixdown::follow(const Transport& transport) {
  if (transport.first_take_of_song > take_) {
    gains_.fill(1);
    ramps_ = {};
  }
  if (transport.take != take_) {
    frame_ = 0;
    waiting_.clear();
  }
  if (transport.run != run_ || transport.playing() != playing_) {
    tail_ = last_frame_;
    tail_left_ = join_frames;
    fades_in_ = frame_ > transport.frame_of({});
    level_ = transport.song_gain * transport.music_volume;
  }
  take_ = transport.take;
  run_ = transport.run;
  playing_ = transport.playing();
}

void Mixdown::receive_commands(const Transport& transport) {
  // A command for a take that has not arrived yet stays in the queue until the next block.
  while (link_.commands.front() != nullptr && link_.commands.front()->take <= take_) {
    const MixerCommand command = *link_.commands.front();
    link_.commands.pop();
    const bool obsolete =
        command.at ? command.take < take_ : !command.effect && command.take < transport.first_take_of_song;
    if (obsolete) continue;
    if (!command.at || !transport.player || transport.frame_of(*command.at) <= frame_) {
      carry_out(command);
    } else if (waiting_.size() < MixerLink::max_commands) {
      waiting_.push_back(command);
    }
  }
}

void Mixdown::carry_out(const MixerCommand& command) {
  if (command.effect == nullptr) {
    ramps_[command.group] = {command.gain, command.ramp.count()};
    if (command.ramp == SongTime{}) gains_[command.group] = command.gain;
    return;
  }
  const auto free_then_oldest = [](const Effect& effect) { return effect.rest.empty() ? 0 : effect.order; };
  *std::ranges::min_element(effects_, {}, free_then_oldest) = {command.effect->stereo, command.gain,
                                                               ++effects_started_};
}

void Mixdown::carry_out_due(const Transport& transport) {
  const auto due = [&](const MixerCommand& command) { return transport.frame_of(*command.at) <= frame_; };
  for (const MixerCommand& command : waiting_) {
    if (due(command)) carry_out(command);
  }
  std::erase_if(waiting_, due);
}

/// How many of `frames` can be mixed before something changes.
std::int64_t Mixdown::slice_length(const Transport& transport, std::int64_t frames) const {
  frames = std::min(frames, longest_slice);
  if (!playing_) return frames;
  const auto end_at = [&](std::int64_t ahead) {
    if (ahead > 0) frames = std::min(frames, ahead);
  };
  for (const MixerCommand& command : waiting_) end_at(transport.frame_of(*command.at) - frame_);
  end_at(transport.frame_of({}) - frame_);
  for (const Ramp& ramp : ramps_) end_at(ramp.frames_left);
  return frames;
}

void Mixdown::play_song(std::span<float> slice, const Transport& transport) {
  const int frames = slice.size() / 2;
  const GroupGains gains_before = gains_;
  for (int group = 0; group < max_note_groups; ++group) {
    Ramp& ramp = ramps_[group];
    if (ramp.frames_left == 0) continue;
    const float share_left = static_cast<float>(ramp.frames_left - frames) / ramp.frames_left;
    gains_[group] = ramp.target + (gains_[group] - ramp.target) * share_left;
    ramp.frames_left -= frames;
  }
  if (frame_ >= transport.frame_of({})) transport.player->render(slice, gains_before, gains_);
  frame_ += frames;

  const float level = transport.song_gain * transport.music_volume;
  const float slope = (level - level_) / frames;
  for (int frame = 0; frame < frames; ++frame) {
    for (int side = 0; side < 2; ++side) slice[2 * frame + side] *= level_ + slope * frame;
  }
  level_ = level;
}

void Mixdown::smooth_joins(std::span<float> slice) {
  for (std::size_t at = 0; at < slice.size() && tail_left_ > 0; at += 2) {
    const float old_share = static_cast<float>(--tail_left_) / join_frames;
    const float new_share = fades_in_ ? 1 - old_share : 1;
    for (int side = 0; side < 2; ++side)
      slice[at + side] = slice[at + side] * new_share + tail_[side] * old_share;
  }
  std::ranges::copy(slice.last(2), last_frame_.begin());
}

void Mixdown::add_effects(std::span<float> slice, float volume) {
  for (Effect& effect : effects_) {
    const std::size_t count = std::min(slice.size(), effect.rest.size());
    const float gain = effect.gain * volume;
    for (std::size_t at = 0; at < count; ++at) slice[at] += effect.rest[at] * gain;
    effect.rest = effect.rest.subspan(count);
  }
}

void Mixdown::render(std::span<std::int16_t> stereo, HostTime now) noexcept {
  const Transport& transport = link_.transport.read();
  follow(transport);
  receive_commands(transport);
  if (playing_)
    link_.position.write({run_, {transport.from + SongTime(frame_ * transport.speed_percent / 100), now}});
  while (stereo.size() >= 2) {
    const std::span slice = std::span(mix_).first(2 * slice_length(transport, stereo.size() / 2));
    std::ranges::fill(slice, 0);
    if (playing_) play_song(slice, transport);
    smooth_joins(slice);
    add_effects(slice, transport.effect_volume);
    limiter_.convert(slice, stereo);
    stereo = stereo.subspan(slice.size());
    carry_out_due(transport);
  }
}

}  // namespace rb

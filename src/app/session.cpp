#include "app/session.hpp"

#include <fmt/core.h>

#include <utility>

#include "rasterbeat/core/hash.hpp"

namespace rb {
namespace {

std::uint32_t hash_of(ConstSurfaceView view) {
  return hash_bytes(
      {reinterpret_cast<const std::uint8_t*>(view.pixels), sizeof(Color) * view.width * view.height});
}

}  // namespace

Session::Session(const CommandLine& line, const Opening& opening, TapeReader* replay, SoundSource* sound,
                 Step step)
    : line_(line), replay_(replay), sound_(sound), step_(std::move(step)), presses_(line.presses) {
  if (!line.save_replay.empty()) saved_.emplace(line.save_replay, opening);
  if (replay != nullptr) coming_ = replay->next();
}

std::optional<Picture> Session::frame(HostTime now, std::span<const HostEvent> events) {
  const HostTime elapsed = std::clamp(now - std::exchange(last_now_, now).value_or(now), {}, longest_frame);
  time_ += elapsed;
  if (picture_ && line_.length && time_ >= *line_.length) return std::nullopt;
  return replay_ != nullptr ? play_replay(now, events) : play_live(elapsed, now, events);
}

std::optional<Picture> Session::play_live(HostTime elapsed, HostTime now, std::span<const HostEvent> events) {
  Moment moment{.elapsed = elapsed, .song = sound_ != nullptr ? sound_->listen(now) : SongTime{}};
  const auto add = [&](const HostEvent& event, HostTime at) {
    moment.events.emplace_back(event).time = std::clamp(event.time - at, -oldest_event, {});
  };
  for (const HostEvent& event : events) add(event, now);
  for (; !presses_.empty() && presses_[0].time <= time_; presses_ = presses_.subspan(1))
    add(presses_[0], time_);
  take(moment);
  return picture_;
}

// A replay keeps the frames that it was saved with, so a picture may take several of them, or none.
std::optional<Picture> Session::play_replay(HostTime now, std::span<const HostEvent> events) {
  const auto ends = [](const HostEvent& it) {
    return it.kind == HostEvent::Kind::quit || it.presses(Key::escape);
  };
  if (!coming_ || std::ranges::any_of(events, ends)) return std::nullopt;
  if (sound_ != nullptr) sound_->listen(now);
  std::optional<SongTime> song;
  for (; coming_ && (!picture_ || replayed_ + coming_->elapsed <= time_); coming_ = replay_->next()) {
    replayed_ += coming_->elapsed;
    song = coming_->song;
    const std::uint32_t expected = coming_->picture_hash;
    take(*coming_);
    if (coming_->picture_hash != expected && !std::exchange(differs_, true)) {
      const std::string news =
          fmt::format("the picture first differs from the saved one at {:.3f} s", to_seconds(replayed_));
      if (line_.headless) throw Error(line_.replay, news);
      fmt::print(stderr, "{}\n", Error(line_.replay, news).what());
    }
    if (!picture_) return std::nullopt;
  }
  if (sound_ != nullptr && song) sound_->steer(*song + std::chrono::round<SongTime>(time_ - replayed_));
  return picture_;
}

void Session::take(Moment& moment) {
  if (sound_ != nullptr) sound_->begin_frame(moment.song);
  moment.picture_hash = 0;
  try {
    picture_ = step_(moment);
  } catch (...) {
    // The frame that failed is the one most worth playing again.
    if (saved_) saved_->add(moment);
    finish();
    throw;
  }
  if (picture_ && (saved_ || replay_ != nullptr)) moment.picture_hash = hash_of(picture_->pixels);
  if (saved_) saved_->add(moment);
}

void Session::mix(std::span<std::int16_t> stereo, HostTime heard) noexcept {
  if (sound_ != nullptr) return sound_->mix(stereo, heard);
  std::ranges::fill(stereo, 0);
}

void Session::finish() {
  if (saved_) saved_->finish();
}

}  // namespace rb

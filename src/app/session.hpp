#pragma once

#include <functional>

#include "app/command_line.hpp"
#include "app/tape.hpp"
#include "rasterbeat/app/sound_source.hpp"
#include "rasterbeat/runtime/program.hpp"

namespace rb {

/// Stands between a host and an App: makes each frame's Moment from the host or from a replay, and saves it.
class Session final : public Program {
 public:
  /// Runs a frame. Gives its picture, whose pixels are one block, or nothing if the program has ended.
  using Step = std::function<std::optional<Picture>(const Moment&)>;

  /// `replay` and `sound` may be null. Throws if the replay that `line` asks for cannot be saved.
  Session(const CommandLine& line, const Opening& opening, TapeReader* replay, SoundSource* sound, Step step);

  std::optional<Picture> frame(HostTime now, std::span<const HostEvent> events) override;
  void mix(std::span<std::int16_t> stereo, HostTime heard) noexcept override;

  /// Writes the replay, if one was asked for.
  void finish();

 private:
  std::optional<Picture> play_live(HostTime elapsed, HostTime now, std::span<const HostEvent> events);
  std::optional<Picture> play_replay(HostTime now, std::span<const HostEvent> events);
  void take(Moment& moment);

  const CommandLine& line_;
  TapeReader* replay_;
  SoundSource* sound_;
  Step step_;
  std::optional<TapeWriter> saved_;
  std::span<const HostEvent> presses_;  // Those still to come.
  std::optional<Picture> picture_;
  std::optional<HostTime> last_now_;
  HostTime time_{};

  std::optional<Moment> coming_;  // From the replay.
  HostTime replayed_{};
  bool differs_ = false;
};

}  // namespace rb

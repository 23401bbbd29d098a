#pragma once

#include "rasterbeat/runtime/clock.hpp"
#include "shell/stage.hpp"
#include "store/settings.hpp"

namespace game {

/// Measures the audio offset from taps to a tick, then the video offset from taps to a silent, falling mark.
class Calibrator final : public rb::Program {
 public:
  Calibrator(const StageOptions& options, Settings settings);

  std::optional<rb::Picture> frame(rb::HostTime now, std::span<const rb::HostEvent> events) override;
  void mix(std::span<std::int16_t> stereo, rb::HostTime heard) noexcept override {
    mixer_.render(stereo, heard);
  }

  /// The settings with both offsets, once they are measured.
  std::optional<Settings> result() const {
    return step_ == Step::done ? std::optional(settings_) : std::nullopt;
  }

 private:
  enum class Step : std::uint8_t { audio, video, done };

  void tap(SongTime time);
  void draw(const Pen& pen) const;

  Frame frame_;
  Settings settings_;
  rb::Sound tick_;
  rb::Mixer mixer_;
  rb::SongClock clock_;
  SongTime next_tick_;
  Step step_ = Step::audio;
  std::vector<SongTime> errors_;
  bool refused_ = false;
};

}  // namespace game

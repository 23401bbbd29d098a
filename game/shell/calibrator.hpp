#pragma once

#include "hud/choices.hpp"
#include "rasterbeat/runtime/clock.hpp"
#include "shell/speakers.hpp"
#include "shell/stage.hpp"

namespace game {

/// Measures the audio offset from taps to a tick, then the video offset from taps to a silent, falling mark.
class Calibrator final : public rb::Program {
 public:
  /// `on_done` gets the settings with both offsets, as soon as they are measured.
  Calibrator(Speakers& speakers, const StageOptions& options, std::function<void(const Settings&)> on_done);

  std::optional<rb::Picture> frame(rb::HostTime now, std::span<const rb::HostEvent> events) override;
  void mix(std::span<std::int16_t> stereo, rb::HostTime heard) noexcept override {
    mixer_.render(stereo, heard);
  }

 private:
  enum class Step : std::uint8_t { audio, video, done };

  void tap(SongTime time);
  void draw(const Pen& pen) const;

  Frame frame_;
  Settings settings_;
  std::function<void(const Settings&)> on_done_;
  const rb::Sound& tick_;
  rb::Mixer& mixer_;
  ChoiceBar choices_;
  rb::SongClock clock_;
  SongTime next_tick_;
  Step step_ = Step::audio;
  std::vector<SongTime> errors_;
  bool pad_, refused_ = false, leaving_ = false;
};

}  // namespace game

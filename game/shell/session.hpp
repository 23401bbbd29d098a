#pragma once

#include <functional>

#include "rasterbeat/runtime/clock.hpp"
#include "shell/soundtrack.hpp"
#include "shell/stage.hpp"

namespace game {

/// One go at a level.
struct Attempt {
  std::unique_ptr<Playthrough> game;
  std::shared_ptr<const rb::Song> song;
  std::vector<rb::Input> ghost;
};

struct SessionOptions {
  StageOptions stage;
  Settings settings;
  bool watching = false;  ///< A bot or a replay plays, and the mode's keys do nothing.

  std::function<Attempt()> new_attempt;
  /// Hears of each attempt once, when it is over or given up.
  std::function<void(const Playthrough&)> on_end;
};

/// A song being played live: keys and the song clock in, pictures and sound out, with pause and retry.
class Session final : public rb::Program {
 public:
  Session(const Mode& mode, SessionOptions options);

  std::optional<rb::Picture> frame(rb::HostTime now, std::span<const rb::HostEvent> events) override;
  void mix(std::span<std::int16_t> stereo, rb::HostTime heard) noexcept override {
    soundtrack_.mixer().render(stereo, heard);
  }

  Playthrough& game() const { return *attempt_.game; }

 private:
  enum class Phase : std::uint8_t { playing, paused, counting_back };

  void start_attempt();
  void end_attempt();
  bool handle(const rb::HostEvent& event);
  void feed(const rb::HostEvent& event);
  void pause();
  void count_back(rb::HostTime now);
  SongTime game_time() const { return clock_.time() - audio_offset_; }

  SessionOptions options_;
  SongTime audio_offset_, video_offset_;
  Frame frame_;
  Soundtrack soundtrack_;
  Attempt attempt_;
  std::optional<Stage> stage_;
  rb::SongClock clock_;

  Phase phase_ = Phase::playing;
  rb::HostTime resume_time_{};
  int count_ = 0;
  std::optional<rb::HostTime> retry_pressed_;
  bool ended_ = true;
};

}  // namespace game

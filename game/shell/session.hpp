#pragma once

#include <functional>

#include "hud/choices.hpp"
#include "rasterbeat/runtime/clock.hpp"
#include "shell/soundtrack.hpp"
#include "shell/stage.hpp"

namespace game {

/// One go at a level.
struct Attempt {
  std::unique_ptr<Playthrough> game;
  std::shared_ptr<const rb::Song> song;
  std::vector<rb::Input> ghost;
  StageOptions stage;
  int speed_percent = 100;
};

struct SessionOptions {
  bool watching = false;  ///< A bot or a replay plays, and the mode's keys do nothing.
  std::string leave_label = "Quit";

  std::function<Attempt()> new_attempt;
  /// Hears of each attempt once, when it is over or given up.
  std::function<void(const Playthrough&)> on_end;
  /// What the results offer beside retrying and leaving. It is asked again after each choice.
  std::function<std::vector<Choice>()> more_choices;
  std::function<void(const Pen&)> draw_over;
};

/// A song being played live: keys and the song clock in, pictures and sound out, with pause and retry.
/// A game that forgives starts again by itself.
class Session final : public rb::Program {
 public:
  Session(Speakers& speakers, SessionOptions options);

  std::optional<rb::Picture> frame(rb::HostTime now, std::span<const rb::HostEvent> events) override;
  void mix(std::span<std::int16_t> stereo, rb::HostTime heard) noexcept override {
    speakers_.mixer.render(stereo, heard);
  }

  Playthrough& game() const { return *attempt_.game; }
  bool takes_controls() const {
    return !options_.watching && phase_ != Phase::paused && phase_ != Phase::results;
  }
  void start_attempt();
  void end_attempt();

 private:
  enum class Phase : std::uint8_t { playing, paused, counting_back, results };

  void handle(const rb::HostEvent& event);
  void handle_playing(const rb::HostEvent& event);
  void feed(const rb::HostEvent& event);
  void offer_choices();
  void pause();
  void resume(rb::HostTime now);
  void count_back();
  void advance();
  rb::Picture draw();

  // The clock and the offsets count the time that is heard, which is longer than a slowed song's own.
  SongTime in_song(SongTime heard) const { return heard * attempt_.speed_percent / 100; }
  SongTime as_heard(SongTime song) const { return song * 100 / attempt_.speed_percent; }
  const Settings& settings() const { return attempt_.stage.settings; }
  SongTime game_time(SongTime heard) const { return in_song(heard - settings().audio_offset_ms * 1ms); }

  Speakers& speakers_;
  SessionOptions options_;
  Attempt attempt_;
  std::optional<Frame> frame_;
  std::optional<Soundtrack> soundtrack_;
  std::optional<Stage> stage_;
  std::vector<Binding> bindings_;
  std::vector<rb::Key> waiting_;  // Pressed while the song stood still, and still down.
  rb::SongClock clock_;
  ChoiceBar choices_;
  Line caption_{""};

  Phase phase_ = Phase::playing;
  rb::HostTime now_{}, phase_start_{};
  int count_ = 0;
  int mouse_hundredths_ = 0;  // Motion that is too small to have been fed yet.
  std::optional<rb::HostTime> retry_pressed_;
  bool ended_ = true, leaving_ = false, pad_ = false;
};

}  // namespace game

#pragma once

#include <functional>

#include "rasterbeat/runtime/clock.hpp"
#include "shell/level.hpp"
#include "shell/speakers.hpp"
#include "shell/stage.hpp"

namespace game {

/// A bot that plays behind the menus. Its song is their music, and the preview of the song that is chosen.
class Backdrop {
 public:
  using Source = std::function<Level()>;

  /// A MIDI song is held back until it `has_instruments`.
  Backdrop(Speakers& speakers, const Settings& settings, std::function<bool()> has_instruments)
      : mixer_(speakers.mixer), settings_(settings), has_instruments_(std::move(has_instruments)) {}

  /// Changes to a level at `when`, and asks for one again each time that it ends.
  /// A song that is playing already plays on.
  void show(Source source, rb::HostTime when = {});

  /// Lets the present level end first.
  void follow_with(Source source);

  /// After something else has used the speakers, or their SoundFont has changed.
  void restart();

  /// Throws if the next level cannot be had, and then goes on with the one before.
  void advance(rb::HostTime now);

  void draw(rb::SurfaceView frame);

  /// Falls from 1 on each beat to 0 before the next.
  float pulse() const;

 private:
  void start(Level level);

  rb::Mixer& mixer_;
  const Settings& settings_;
  std::function<bool()> has_instruments_;
  Source source_, next_;
  std::optional<Level> first_of_next_;
  std::optional<rb::HostTime> due_;
  std::shared_ptr<const rb::Song> song_;
  std::unique_ptr<Playthrough> game_;
  rb::SongClock clock_;
  int volume_ = -1;
};

/// Each mode in turn, on the bundled song that was written for it.
Backdrop::Source parade();

/// A song's level from its most intense section on.
Level highlight_of(Level level);

}  // namespace game

#pragma once

#include "rules/playthrough.hpp"
#include "shell/speakers.hpp"
#include "store/settings.hpp"

namespace game {

/// What a game sounds like: the song, whose tune drops out on a miss, and the effects.
class Soundtrack {
 public:
  /// With `hits_on_notes`, hit sounds are scheduled ahead instead of answering presses.
  Soundtrack(Speakers& speakers, const Mode& mode, const Settings& settings, bool hits_on_notes);

  /// Starts the song at `from`, for a new game. Behind a map it loops.
  void start(const rb::Song& song, const Playthrough& game, SongTime from, int speed_percent = 100);
  void skip_to(SongTime time);

  /// Call it once for each advance of the game. `heard` is the song's time at the speaker.
  void follow(const Playthrough& game, SongTime heard);

  void tick() { play(count, {}); }
  rb::Mixer& mixer() { return mixer_; }

 private:
  enum Effect : std::uint8_t {
    hit,
    perfect,
    miss,
    stray,
    crash,
    bonus,
    leap,
    count,
    clear,
    fail,
    effect_count
  };

  void answer(const Event& event);
  void schedule_ahead(const Playthrough& game, SongTime heard);
  void set_tune_gain(SongTime ramp);
  void play(int effect, std::optional<SongTime> at);

  Settings settings_;
  bool hits_on_notes_;
  std::vector<const rb::Sound*> sounds_;  // The effects, then the mode's own.
  rb::Mixer& mixer_;

  SongTime scheduled_{};  // Sounds before this time are with the mixer.
  bool missing_ = false, with_tune_ = true, ended_ = false;
};

}  // namespace game

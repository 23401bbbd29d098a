#pragma once

#include "hud/pen.hpp"
#include "rules/playthrough.hpp"

namespace game {

/// At the top right. Returns where it ends.
int draw_health(const Pen& pen, int health);

/// Score, health and combo. On a map the HUD leaves it to the mode whether to show them.
void draw_tally(const Pen& pen, const Tally& tally);

/// Where a rest of over eight seconds can be skipped to, if `now` is in one.
std::optional<SongTime> end_of_long_rest(const Playthrough& game, SongTime now);

struct Hint {
  std::string keys;
  std::string_view action;
};

/// Score, combo, health, progress, the judgement word, the count-in and the keys, for every mode.
class Hud {
 public:
  Hud(std::vector<Hint> hints, std::string_view skip_key) : hints_(std::move(hints)), skip_key_(skip_key) {}

  /// Call it once for each advance of the game.
  void draw(const Pen& pen, const Playthrough& game, std::string_view title, SongTime now);

 private:
  void draw_verdict(const Pen& pen, const Playthrough& game, SongTime now) const;

  std::vector<Hint> hints_;
  std::string_view skip_key_;
  std::optional<Event> verdict_;
};

}  // namespace game

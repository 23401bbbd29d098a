#pragma once

#include "modes/bounce/track.hpp"
#include "rules/outline.hpp"

namespace game::bounce {

inline constexpr int steering_speed = 12;  ///< Tiles a second.
inline constexpr SongTime shortest_flight = 300ms;
/// The share of what steering can cover in a flight that a level may ask for.
inline constexpr int reach_percent = 70;
/// Pads are three tiles wide, and keep clear of the kerbs.
inline constexpr int first_pad_column = 2, last_pad_column = columns - 3;

/// Where the ball comes down: a pad, or a deck as wide as the track, on which it rolls through a rest.
struct Landing {
  SongTime time{};
  SongTime takeoff{};  ///< Later than `time` on a deck, and on the run that a held note makes of its pad.
  int target = -1;     ///< A deck has none.
  int column = 0;      ///< Of a pad's middle.

  bool is_deck() const { return target < 0; }
};

/// Where the ball has to be at a target's time.
struct Spot {
  int x = 0;
  bool is_ring = true;  ///< It is passed in flight, not landed on.
};

struct Level {
  const Outline* outline = nullptr;
  std::vector<Landing> landings;      ///< In order. The first and the last are decks.
  std::vector<Spot> spots;            ///< One for each target.
  std::vector<SongTime> checkpoints;  ///< In order, each in the middle of a flight or on a deck.

  const std::vector<Target>& targets() const { return outline->chart.targets; }

  /// The last landing at or before `time`, or else the first.
  int landing_at(SongTime time) const;
};

Level build_level(const Outline& outline);

}  // namespace game::bounce

#pragma once

#include <span>

#include "modes/raid/level.hpp"
#include "rules/judge.hpp"

namespace game::raid {

/// Bodies and props are squares, and these are half their sides. Together they exceed half a cell, so that
/// no body's centre ever enters a prop's cell.
inline constexpr Fixed body_radius = 0.3, prop_radius = 0.22;

/// The level as it stands now.
struct Space {
  const Level& level;
  std::span<const Fill> fills;

  bool has_room(Place place) const;

  /// Moves a body by less than a cell, each axis by itself, so that it slides along walls.
  Place slide(Place from, Place by) const;

  struct Stop {
    Fixed distance;
    int cell;
  };
  /// How far a ray gets, up to `range`, before a fill of `least` or more. `along` has length 1.
  Stop trace(Place from, Place along, Fixed range, Fill least = Fill::barrel) const;
  bool in_sight(Place from, Place to, Fill least = Fill::barrel) const;
};

inline bool within(Place a, Place b, Fixed distance) {
  const std::int64_t x = a.x.raw() - b.x.raw(), y = a.y.raw() - b.y.raw();
  return x * x + y * y < distance.raw() * distance.raw();
}

/// How many steps each cell is from one origin.
class Flood {
 public:
  static constexpr int unreached = 1 << 20;

  /// Takes time in proportion to the cells that it reaches. No cell on the level's edge may be passable.
  void spread(const Level& level, int origin, auto is_passable, int most_steps = unreached) {
    steps_.resize(level.fills.size(), unreached);
    reached_.reserve(steps_.size());
    for (const int cell : reached_) steps_[cell] = unreached;
    reached_.assign(1, origin);
    steps_[origin] = 0;
    for (std::size_t next = 0; next < reached_.size() && steps_[reached_[next]] < most_steps; ++next) {
      for (const int cell : level.neighbours(reached_[next])) {
        if (steps_[cell] != unreached || !is_passable(cell)) continue;
        steps_[cell] = steps_[reached_[next]] + 1;
        reached_.push_back(cell);
      }
    }
  }

  int steps(int cell) const { return steps_.empty() ? unreached : steps_[cell]; }

  /// The neighbour that is nearest to the origin, or `cell` if none is nearer.
  int next(const Level& level, int cell) const;

 private:
  std::vector<int> steps_, reached_;
};

struct State;

/// The way to the nearest key, or else to the exit, or else to the room whose section is playing.
class Route {
 public:
  /// It searches again only when a key has been found or the song has opened a door.
  void update(const Level& level, const State& state, SongTime now);
  const Flood& flood() const { return flood_; }

 private:
  Flood flood_;
  std::vector<bool> barred_;
  std::pair<unsigned, int> searched_for_{};
};

}  // namespace game::raid

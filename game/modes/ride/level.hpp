#pragma once

#include "rules/outline.hpp"

namespace game::ride {

// There is a ribbon for each of Outline::parts, five lanes wide. Lanes count from the left edge of the ribbon
// that carries the chart, so -1 and 5 are on its neighbours. The gems are the chart's targets.

/// A stretch for which one ribbon carries the chart.
struct Leg {
  int ribbon = 0;
  int first_gem = 0;
  SongTime takeoff{}, landing{};  ///< The leap onto it. The first leg has none.
};

/// An obstacle or a bonus.
struct Thing {
  SongTime time{};
  int ribbon = 0;  ///< The one that carries the chart at that time.
  int lane = 0;
};

/// How long a bonus keeps the ship in the air, while it throws it back to the chart's ribbon.
inline constexpr SongTime launch_time = 600ms;

struct Level {
  const Outline* outline = nullptr;
  std::vector<Leg> legs;
  std::vector<Thing> obstacles, bonuses;  ///< In order of time.

  const std::vector<Target>& gems() const { return outline->chart.targets; }
  int ribbon_count() const { return static_cast<int>(outline->parts.size()); }
  int ribbon_of_gem(int gem) const;
};

Level build_level(const Outline& outline);

}  // namespace game::ride

#pragma once

#include "rasterbeat/audio/player.hpp"

namespace rb {

inline constexpr GroupGains unit_gains = [] {
  GroupGains gains{};
  gains.fill(1);
  return gains;
}();

/// The gains at `done` of the `total` frames over which they move.
inline GroupGains gains_at(const GroupGains& from, const GroupGains& to, std::size_t done,
                           std::size_t total) {
  GroupGains gains{};
  const float along = static_cast<float>(done) / static_cast<float>(total);
  for (int group = 0; group < max_note_groups; ++group)
    gains[group] = from[group] + (to[group] - from[group]) * along;
  return gains;
}

}  // namespace rb

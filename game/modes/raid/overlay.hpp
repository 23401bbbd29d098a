#pragma once

#include "modes/raid/art.hpp"
#include "modes/raid/sim.hpp"
#include "rasterbeat/render/raycaster.hpp"
#include "rules/mode.hpp"

namespace game::raid {

/// What is drawn flat over the scene: the weapon, the rings, the crosshair, the small map and the readouts.
struct Overlay {
  const Level& level;
  const State& state;
  const Art& art;
  const ViewOptions& options;
  const Moment& moment;
  std::array<std::optional<rb::RayProjection>, 2> marks;  ///< Where those of State::marks are, if in sight.
  SongTime hurt;                                          ///< When the player last was.
};

/// The hand, and the red edge of a wound.
void draw_body(const Overlay& overlay);
void draw_readouts(const Overlay& overlay);

}  // namespace game::raid

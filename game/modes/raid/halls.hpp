#pragma once

#include "modes/raid/art.hpp"
#include "modes/raid/state.hpp"
#include "rasterbeat/render/raycaster.hpp"

namespace game::raid {

/// Keeps a raycaster's grid in step with the level: its textures, its doors and the light of its lamps.
class Halls {
 public:
  /// Cells further from the player than this are lost in the fog.
  static constexpr int sight = 30;

  /// With `flat_light` every cell is fully lit, which keeps a small palette's colours clean.
  Halls(const Level& level, const Art& art, bool flat_light, rb::Raycaster& raycaster);

  /// `pulse` is from 0 to 1.
  void update(const State& state, float pulse, rb::Raycaster& raycaster);

  rb::Color fog_at(Place eye) const;

 private:
  void shine(Place lamp);
  void put(int cell, rb::Raycaster& raycaster) const;

  const Level& level_;
  bool flat_light_;
  std::vector<rb::Color> fogs_;
  std::vector<rb::RayCell> cells_;  ///< With the light that they have when no lamp shines.
  std::vector<int> glow_;           ///< How near each is to a lamp, up to rb::full_weight.
  Place eye_;
  int brightness_ = rb::full_weight;
};

}  // namespace game::raid

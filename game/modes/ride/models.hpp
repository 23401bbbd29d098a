#pragma once

#include "modes/ride/stage.hpp"

namespace game::ride {

struct Facet {
  Vec3 a, b, c;
  Hue hue;
  int darkest = 0;  ///< The shade of its ramp that it has when it faces away from the light.
};

using Model = std::vector<Facet>;

struct Pose {
  Vec3 position;
  Vec3 scale{1, 1, 1};
  float bank = 0, climb = 0, turn = 0;  ///< Radians, applied in this order.
  std::optional<Hue> hue;               ///< Replaces the model's own colours.

  Vec3 apply(Vec3 point) const;
};

/// Everything that moves. Each is about a lane wide.
struct Models {
  Models();

  Model ship;  ///< A delta wing with fins and twin engines, whose nose is at z = 0.
  Model gem, barrier, star;
};

/// The ship's right nozzle. The left one mirrors it.
inline constexpr Vec3 ship_nozzle{0.2F, 0.08F, -1.24F};

/// Shades each facet from its ramp, with light from the top left, and draws a dark line round the whole.
void draw_model(const Stage& stage, const Model& model, const Pose& pose);

void draw_pieces(const Stage& stage, const Models& models);

}  // namespace game::ride

#pragma once

#include <vector>

#include "rasterbeat/gfx/palette.hpp"
#include "rasterbeat/render/tilemap.hpp"

namespace game::hop {

/// The cells of the sheets that tools/art/hop.py draws.
inline constexpr rb::Size hero_cell{28, 36}, chaser_cell{36, 48}, hazard_cell{12, 32}, token_cell{8, 12};

/// Cells of Art::tokens. A coin has four, a ball two (the second squashed), and each move has a sign.
enum Token : int { coin = 0, note = 4, ball = 5, drum = 7, sign = 8 };

inline constexpr int ledge_height = 12;

struct Scenery {
  rb::TileMap backdrop;  ///< Sky, clouds, a far and a near layer.
  rb::Sprite ground;     ///< From the surface down. Its last `ledge_height` rows are the ledge in front.
  rb::Palette palette;
};

struct Art {
  rb::Sprite hero, chaser;
  rb::Sprite hazards;  ///< Two kinds for each move, of two frames each.
  rb::Sprite tokens;
  std::vector<Scenery> sceneries;
};

/// Bold hazards have a white outline, for displays on which red is hard to see. Throws if a file is broken.
Art load_art(bool bold_hazards);

}  // namespace game::hop

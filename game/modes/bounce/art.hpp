#pragma once

#include <array>

#include "rasterbeat/gfx/sprite.hpp"
#include "rasterbeat/render/tile_track.hpp"

namespace game::bounce {

/// Columns of a theme's sheet of tiles. A pad is three by three, from its far left corner.
namespace tiles {
inline constexpr int deck_variants = 3, pad_side = 3;
inline constexpr std::uint8_t deck = 1, kerb = deck + deck_variants, lit_kerb = kerb + 1,
                              checkpoint = lit_kerb + 1, finish = checkpoint + 1, run = finish + 1,
                              pad = run + pad_side, lit_pad = pad + pad_side * pad_side;
}  // namespace tiles

/// The pixels of a theme's palette.png, from left to right.
struct Colors {
  rb::Color zenith, horizon, wall, glow, shadow, spray, plain_sky, plain_floor;
};

inline constexpr rb::Color target_color = rb::rgb(0xF82880), white = rb::rgb(0xFFFFFF),
                           gold = rb::rgb(0xF8D848);
inline constexpr rb::Color ink = rb::rgb(0x181438), clear = rb::rgb(0xFF00FF);

inline constexpr rb::Size ball_cell{48, 48};
inline constexpr int ball_frames = 16;
inline constexpr int prop_kinds = 6;

/// The files of assets/bounce that one theme uses.
struct Art {
  /// `theme` is an index into theme_names. With `few_colours` the tiles are plain.
  Art(int theme, bool few_colours);

  rb::TileTrack track;
  std::array<rb::Texture, 2> floor;  ///< Two phases.
  rb::Sprite clouds, far, near, landmark;
  std::vector<rb::Sprite> props;
  rb::Sprite ball, shadow, ring, post;  ///< The shadow is a mask.
  Colors colors{};
  bool airborne;  ///< The floor is clouds, far below, and the props float.
};

}  // namespace game::bounce

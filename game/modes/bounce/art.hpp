#pragma once

#include <array>

#include "modes/bounce/light.hpp"
#include "rasterbeat/gfx/sprite.hpp"
#include "rasterbeat/render/tile_track.hpp"
#include "rules/mode.hpp"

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
  rb::Color zenith, horizon, wall, glow, gloom, spray, plain_sky, plain_floor;
};

inline constexpr rb::Color white = rb::rgb(0xFFFFFF), gold = rb::rgb(0xF8D848);
inline constexpr rb::Color ink = rb::rgb(0x181438), clear = rb::rgb(0xFF00FF);

inline constexpr rb::Size ball_cell{48, 48};
inline constexpr int ball_frames = 16;
inline constexpr int prop_kinds = 6;

/// A theme's pictures in the light of one hour.
struct Scenery {
  Scenery(std::string_view theme, Hour hour);

  std::array<rb::Texture, 2> floor;  ///< Two phases.
  rb::Sprite clouds, far, near, landmark;
  std::vector<rb::Sprite> props;
};

/// The files of assets/bounce that one theme uses.
struct Art {
  /// `theme` is an index into theme_names. With few colours the tiles are plain.
  Art(int theme, const ViewOptions& options);

  const Scenery& operator[](Hour hour) const { return hours[static_cast<int>(hour)]; }

  rb::TileTrack track;
  rb::Texture rock;
  std::vector<Scenery> hours;
  rb::Sprite ball, shadow, ring, post;  ///< The shadow is a mask.
  Colors colors{};
  rb::Color target;  ///< The main colour of pads and rings.
  bool airborne;     ///< The floor is clouds, and the props float.
};

}  // namespace game::bounce

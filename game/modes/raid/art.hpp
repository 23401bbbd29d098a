#pragma once

#include <span>

#include "modes/raid/level.hpp"
#include "rasterbeat/gfx/sprite.hpp"

namespace game::raid {

/// The pictures of the Midnight Conservatory, which tools/art/raid.py makes.
struct Art {
  static constexpr rb::Size cell_size{64, 64}, hand_size{112, 80};
  /// In `tiles`, after the styles: a door for each lock, and then a song's.
  static constexpr int first_door = style_count * tiles_in_style, tile_count = first_door + 4;
  /// In `things`, after a picture of each: animations of `loop_frames`.
  static constexpr int first_gate = 16, first_lamp = 20, first_brazier = 24, first_bolt = 28,
                       first_blast = 32;
  static constexpr int loop_frames = 4, thing_count = 36;
  /// `enemies` has a row of this many for each breed.
  static constexpr int enemy_frames = 15;
  static constexpr rb::Color map_floor = rb::rgb(0x4F6781);

  /// With a `palette`, each pixel takes the nearest of its colours, so that a display need not dither it.
  /// `without_green` turns greens blue first. Throws if a picture is missing or of the wrong size.
  Art(std::span<const rb::Color> palette, bool without_green);

  /// The still picture of a prop or pickup, in `things`.
  static int picture_of(Thing thing, int lock);
  rb::SpriteView icon(Thing thing, int lock) const;

  rb::Sprite tiles, things, enemies, hands;
};

}  // namespace game::raid

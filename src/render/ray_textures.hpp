#pragma once

#include <vector>

#include "rasterbeat/render/raycaster.hpp"

namespace rb::ray {

/// Each level of detail halves the last, down to one texel for a floor and to two rows for a wall.
inline constexpr int flat_levels = 7, wall_levels = 6;

/// A floor's texel is the high half of a word, and the ceiling's above it the low half. All levels of one
/// pair share a page. Its rows are an odd number of cache lines, so that a walk down them spreads over the
/// cache.
inline constexpr int flats_page_bits = 13, flats_pitch = 112;

/// Where the level that has `side` texels each way starts in its page.
constexpr int flats_start(int side) {
  return side == ray_texture_side ? 0 : side * flats_pitch + ray_texture_side;
}

/// A column of a wall is its upper half and then its lower, each from the middle outward at every level in
/// turn.
inline constexpr int half_column = ray_texture_side, wall_column = 2 * half_column;

/// An image's texels are kept XORed with this, so that zero means clear. Where it is itself solid, it gains a
/// step of green.
inline constexpr Color clear_texel = 0xF81F;

/// The kernel reads this far to either side of the texels that it needs.
inline constexpr int texel_margin = 16;

/// A raycaster's pictures, laid out for its kernel. Number 0 of each kind is plain white.
struct Textures {
  struct Image {
    std::size_t start = 0;
    Size size;
    Rect solid;  ///< Only these texels are kept.
  };

  Textures();
  int add_wall(ConstSurfaceView texture);
  int add_flats(ConstSurfaceView floor, ConstSurfaceView ceiling);
  int add_image(const SpriteView& image);

  int wall_count = 0, flats_count = 0;
  std::vector<Color> walls, image_texels;
  std::vector<std::uint32_t> flats;
  std::vector<Image> images;
};

}  // namespace rb::ray

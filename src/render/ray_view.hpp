#pragma once

#include <cstdint>
#include <vector>

#include "rasterbeat/render/raycaster.hpp"

// What the raycaster hands to its kernel.
//
// With the eye at mid height, the rows above and below the horizon mirror each other. So a texel is stored as
// a pair, the upper colour in the low half and the lower in the high half, and one look-up serves two pixels.
// A "ring" is such a pair of rows, counted from the horizon.
namespace rb::ray {

/// Each level of detail keeps the full layout, with its blurred texels repeated.
inline constexpr int levels = 4;
inline constexpr int flat_texels = ray_texture_side * ray_texture_side;
inline constexpr int wall_texels = flat_texels / 2;  // By column, from the middle outward.

/// The most pixels that the kernel takes at once. Arrays are padded to it.
inline constexpr int widest_vector = 32;

/// A cell's light in the high half, and the start of its flats, in units of flat_texels, in the low half.
using FloorCell = std::uint32_t;

/// The even or the odd columns.
struct WallColumns {
  std::vector<std::uint32_t> first_texel;
  std::vector<std::uint32_t> half_step;  ///< Texels for half a row, 16.16.
  std::vector<std::int32_t> rings;       ///< How many the wall covers.
  std::vector<float> depth;
};

struct Walls {
  WallColumns even, odd;
  std::vector<std::uint16_t> light, clarity;  ///< By column. Clarity runs from 0, all fog, to 65535.
};

/// Where the floor is seen along one ring, in cells as 8.24, which wrap with the grid.
struct Ring {
  std::uint32_t x = 0, y = 0, step_x = 0, step_y = 0;
  int level = 0;
  std::uint16_t clarity = 0;
};

/// The fewest and the most rings that the walls of one vector's columns cover.
struct SpanRings {
  int least_rings = 0, most_rings = 0;
};

inline constexpr int shade_words = 3;

struct Room {
  const std::uint32_t* texels = nullptr;
  const FloorCell* cells = nullptr;
  const Walls* walls = nullptr;
  std::span<const Ring> rings;
  Color fog = 0;
  // Scratch for the padded width: a span for every two columns, and shade_words for each.
  SpanRings* spans = nullptr;
  std::uint32_t* shades = nullptr;
};

/// A sprite as the frame shows it.
struct Billboard {
  const std::uint32_t* texels = nullptr;  ///< A colour, with a high half of all ones where it is solid.
  Size size;
  Rect area;                       ///< Inside the frame.
  std::int32_t u = 0, step_u = 0;  ///< Texels at the area's first column, and for each further one, 16.16.
  float v = 0, step_v = 0;         ///< Likewise for rows.
  float depth = 0;
  Color light = 0, fog = 0;
  std::uint16_t clarity = 0;
};

void paint_room(SurfaceView frame, const Room& room);

/// `scratch` has a word for each column of the frame, and widest_vector more.
void paint_billboard(SurfaceView frame, const Billboard& sprite, const Walls& walls, std::uint32_t* scratch);

}  // namespace rb::ray

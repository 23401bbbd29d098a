#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "rasterbeat/gfx/sprite.hpp"

// A world of unit cubes: x runs right, y runs down the rows, and height runs from the floor at 0 to the
// ceiling at 1.
namespace rb {

/// The grid wraps around after this many cells each way.
inline constexpr int ray_grid_side = 256;
inline constexpr int ray_texture_side = 64;

inline constexpr Color full_light = 0xFFFF;

struct RayCell {
  /// A door is a thin panel through the middle of its cell, which slides toward higher coordinates.
  enum class Shape : std::uint8_t { open, wall, door_along_x, door_along_y };

  Shape shape = Shape::open;
  int wall = 0;              ///< From add_wall. 0 is plain white.
  int flats = 0;             ///< From add_flats. 0 is plain white.
  float opened = 0;          ///< Of a door: from 0 to 1.
  Color light = full_light;  ///< On its floor and ceiling, its sprites, and the walls that face it.
};

struct RayCamera {
  float x = 0, y = 0;
  float heading = 0;  ///< Radians, from +x toward +y.
  float zoom = 1;     ///< The frame heights that a wall fills from one cell away. 1 sees 67 degrees at 4:3.
  float pixel_aspect = 1;  ///< A pixel's width over its height.
  Color fog = 0;
  /// Light fades evenly to the fog at this distance: at most 120 cells, or where a cell is 2 pixels wide.
  float sight = 24;
};

struct RaySprite {
  float x = 0, y = 0;
  int image = 0;  ///< From add_image. 0 is a white square, which `light` colours: a particle.
  float width = 1, height = 1;
  float lift = 0;              ///< The height of its lower edge.
  std::optional<Color> light;  ///< In place of its cell's.
  Color flash = 0;
  Percent flash_share = 0;  ///< Above 0, it fades this much toward `flash` instead of the fog.
  bool mirrored = false;
};

/// Where a point of the world is in the frame.
struct RayProjection {
  float x = 0, y = 0;
  float depth = 0;
  float scale = 0;  ///< The pixels of height that one cell takes there.
};

/// Draws textured, lit and dithered walls, floor, ceiling and sprites. The eye is at height 1/2.
class Raycaster {
 public:
  Raycaster();
  Raycaster(Raycaster&&) noexcept;
  Raycaster& operator=(Raycaster&&) noexcept;
  ~Raycaster();

  /// Each copies its pixels and returns their number. Walls and flats are stretched to 64x64, so one pixel
  /// makes a flat colour. They throw for an empty image, or past 4,096 of a kind.
  int add_wall(ConstSurfaceView texture);
  int add_flats(ConstSurfaceView floor, ConstSurfaceView ceiling);
  /// Of any size. Pixels of its key, or under half alpha, are clear. Solid magenta gains a step of green.
  int add_image(const SpriteView& image);

  /// Cheap enough to call for every cell in sight on every frame. Unknown numbers count as 0.
  void set_cell(Point at, const RayCell& cell);

  /// Covers the whole of `frame`. Sprites may come in any order. Allocates nothing until the frame's size
  /// changes, or there are more than 1,024 sprites. Throws for a frame of 32,768 pixels or more either way.
  void draw(SurfaceView frame, const RayCamera& camera, std::span<const RaySprite> sprites = {});

  /// For the last frame drawn. None for a point that is behind the camera or a wall; it may lie off the
  /// frame.
  std::optional<RayProjection> project(float x, float y, float height) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rb

#pragma once

#include <span>
#include <vector>

#include "rasterbeat/gfx/blit.hpp"
#include "rasterbeat/world/animation.hpp"
#include "rasterbeat/world/collision.hpp"

namespace rb {

/// Anything in a flat world: `Entity ball{{0, 0, 8, 8}, {1, 1}, ball_sheet};`
struct Entity {
  Rect box;
  Point velocity;    ///< For each step.
  SpriteView sheet;  ///< Its cells are the size of the box.
  Animation animation;
  Flip flip = Flip::none;
};

/// Takes one step, stopped by the map's solid layers and its edges. The animation gains one unit of time, and
/// the distance moved.
Sides step(Entity& entity, const TileMap& map);

/// Turns the velocity away from each of `sides`.
void bounce(Entity& entity, Sides sides);

/// `camera` is the point of the world at the target's top left corner.
void draw(const Canvas& target, const Entity& entity, Point camera = {});

/// Redraws the map where `draw` drew. Erase every entity before any moves.
void erase(const Canvas& target, const Entity& entity, const TileMap& map, Point camera = {},
           std::chrono::milliseconds time = {});

/// Finds which entities run into each other, in time that grows with their number and that of close pairs.
/// Keep it between steps, to reuse its memory.
class CollisionFinder {
 public:
  struct Pair {
    int first = 0, second = 0;  ///< Indices; `first` is the lower.
    Contact contact;            ///< Of `first`, as seen from `second`.
  };

  /// Each pair that overlaps at some moment of the coming step, once. The order depends only on the entities.
  /// The result lasts until the next call.
  std::span<const Pair> find(std::span<const Entity> entities);

 private:
  struct Visit {
    Rect path;
    Point cell;
    int entity = 0;
  };

  void sort_into_buckets(int cell_side);
  void test(std::span<const Entity> entities, int one, int other);

  std::vector<Rect> paths_;
  std::vector<int> bucket_ends_;
  std::vector<Visit> visits_;
  std::vector<Pair> pairs_;
};

}  // namespace rb

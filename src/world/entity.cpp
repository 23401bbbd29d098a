#include "rasterbeat/world/entity.hpp"

#include <cstdlib>

namespace rb {

Sides step(Entity& entity, const TileMap& map) {
  Rect& box = entity.box;
  const Rect was = box;
  const Sides tiles = slide(box, entity.velocity, map);
  const Sides edges = keep_within(box, map.bounds());
  entity.animation.advance(1, std::max(std::abs(box.x - was.x), std::abs(box.y - was.y)));
  return {tiles.left || edges.left, tiles.right || edges.right, tiles.top || edges.top,
          tiles.bottom || edges.bottom};
}

void bounce(Entity& entity, Sides sides) {
  Point& velocity = entity.velocity;
  if (velocity.x < 0 ? sides.left : sides.right) velocity.x = -velocity.x;
  if (velocity.y < 0 ? sides.top : sides.bottom) velocity.y = -velocity.y;
}

void draw(const Canvas& target, const Entity& entity, Point camera) {
  const Rect& box = entity.box;
  blit(target, entity.sheet.cell({box.width, box.height}, entity.animation.frame()),
       {box.x - camera.x, box.y - camera.y}, {.flip = entity.flip});
}

void erase(const Canvas& target, const Entity& entity, const TileMap& map, Point camera,
           std::chrono::milliseconds time) {
  const Rect& box = entity.box;
  draw_tilemap({target, {box.x - camera.x, box.y - camera.y, box.width, box.height}}, map, camera, time);
}

}  // namespace rb

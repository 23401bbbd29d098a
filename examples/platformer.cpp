// A rabbit, a crab and a ball on a Tiled map. Left and right walk, and up jumps. A red mark shows a
// collision.
#include <rasterbeat/rasterbeat.hpp>

using namespace rb;

constexpr std::array hero_clips{Clip{"walk", 0, 6, 4, true, Drive::movement}, Clip{"jump", 6}};
constexpr std::array crab_clips{Clip{"scuttle", 0, 2, 8}};  // Driven by time: a frame lasts 8 steps.

Sprite sheet(std::string_view name) { return load_image(asset_path(name), magenta); }

int main(int argc, char** argv) {
  App app(argc, argv, {.title = "Platformer", .size = {320, 136}});
  const TileMap map = load_tilemap(asset_path("hop/lesson.tmj"));
  const Sprite rabbit_art = sheet("hop/lesson-hero.png"), crab_art = sheet("hop/lesson-crab.png"),
               ball_art = sheet("hop/lesson-ball.png");
  Entity hero{{16, 86, 16, 34}, {}, rabbit_art, Animation(hero_clips)};
  Entity crab{{96, 107, 12, 13}, {-1, 0}, crab_art, Animation(crab_clips)};
  Entity ball{{0, 0, 6, 10}, {1, 1}, ball_art};
  Jump jump;
  bool standing = false;
  Surface scene({160, 136});  // The art is for pixels that are twice as wide as they are high.

  app.run([&] {
    if (app.direction().y < 0 && standing) jump.start();
    for (int steps = app.ticks(50); steps > 0; --steps) {
      hero.velocity = {app.direction().x, 2 * jump.step(2)};  // Outside a jump he falls.
      if (hero.velocity.x != 0) hero.flip = hero.velocity.x < 0 ? Flip::horizontal : Flip::none;
      standing = step(hero, map).bottom;
      hero.animation.play(standing ? "walk" : "jump");
      for (Entity* other : {&crab, &ball}) bounce(*other, step(*other, map));
    }
    draw_tilemap(scene, map, {}, app.milliseconds());
    for (const Entity* entity : {&hero, &crab, &ball}) draw(scene, *entity);
    if (overlaps(hero.box, crab.box)) fill_rect(scene, {0, 0, 8, 8}, rgb(0xFF0000));
    blit_scaled(app, scene, {0, 0, 320, 136});
  });
}

// A rabbit, a crab and a ball on a tilemap. A and D walk, W jumps, Esc ends. A red mark shows a collision.
#include <cstdio>
#include <map>

#include "rasterbeat/gfx/shapes.hpp"
#include "rasterbeat/host/window.hpp"
#include "rasterbeat/io/assets.hpp"
#include "rasterbeat/io/image.hpp"
#include "rasterbeat/world/entity.hpp"
#include "rasterbeat/world/jump.hpp"
#include "rasterbeat/world/load_tilemap.hpp"

using namespace rb;

constexpr std::array hero_clips{Clip{"walk", 0, 6, 4, true, Drive::movement}, Clip{"jump", 6}};
constexpr std::array crab_clips{Clip{"scuttle", 0, 2, 8}};  // Driven by time: a frame lasts 8 steps.

class Platformer final : public Program {
  static Sprite sheet(std::string_view name) { return load_image(asset_path(name), rgb(0xFF00FF)); }

  TileMap map_ = load_tilemap(asset_path("hop/lesson.tmj"));
  Sprite rabbit_art_ = sheet("hop/lesson-hero.png"), crab_art_ = sheet("hop/lesson-crab.png"),
         ball_art_ = sheet("hop/lesson-ball.png");
  Entity hero_{{16, 86, 16, 34}, {}, rabbit_art_, Animation(hero_clips)};
  Entity crab_{{96, 107, 12, 13}, {-1, 0}, crab_art_, Animation(crab_clips)};
  Entity ball_{{0, 0, 6, 10}, {1, 1}, ball_art_};
  Jump jump_;
  bool standing_ = false;
  std::map<Key, bool> down_;
  Surface screen_{{160, 136}};
  HostTime stepped_ = HostTime::min();

  void take_step() {
    if (down_[Key::w] && standing_) jump_.start();
    hero_.velocity = {down_[Key::d] - down_[Key::a], 2 * jump_.step(2)};  // Outside a jump he falls.
    if (hero_.velocity.x != 0) hero_.flip = hero_.velocity.x < 0 ? Flip::horizontal : Flip::none;
    standing_ = step(hero_, map_).bottom;
    hero_.animation.play(standing_ ? "walk" : "jump");
    for (Entity* other : {&crab_, &ball_}) bounce(*other, step(*other, map_));
  }

  std::optional<Picture> frame(HostTime now, std::span<const HostEvent> events) override {
    for (const HostEvent& event : events) {
      if (event.kind == HostEvent::Kind::quit || event.presses(Key::escape)) return std::nullopt;
      down_[event.key] = event.kind == HostEvent::Kind::key_down;
    }
    for (stepped_ = std::max(stepped_, now - 100ms); stepped_ < now; stepped_ += 20ms) take_step();
    draw_tilemap(screen_, map_, {}, std::chrono::floor<std::chrono::milliseconds>(now));
    for (const Entity* entity : {&hero_, &crab_, &ball_}) draw(screen_, *entity);
    if (overlaps(hero_.box, crab_.box)) fill_rect(screen_, {0, 0, 8, 8}, rgb(0xFF0000));
    return Picture{screen_, {2, 1}};
  }

  void mix(std::span<std::int16_t> stereo, HostTime /*heard*/) noexcept override {
    std::ranges::fill(stereo, 0);
  }
};

int main() try {
  Platformer game;
  run_in_window(game, {.title = "Platformer"});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

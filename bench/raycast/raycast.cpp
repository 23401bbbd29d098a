// Eight views around a 24x24 hall with pillars, textured floor and ceiling, and 32 sprites.
#include <fmt/core.h>

#include <cmath>

#include "harness.hpp"
#include "rasterbeat/core/random.hpp"
#include "rasterbeat/render/raycaster.hpp"
#include "textbook.hpp"

namespace {

using namespace textbook;

constexpr int views = 8;
constexpr Spot eye{11.4, 12.6};

World random_world() {
  World world;
  rb::Random random{1};
  for (auto& texture : world.textures) {
    for (std::uint16_t& texel : texture) texel = random.between(1, 65535);
  }
  for (int i = 0; i < texture_side * texture_side; ++i) {
    const int x = i % texture_side, y = i / texture_side;
    if (std::hypot(x - 32, (y - 36) * 0.7) > 20) world.textures[sprite][i] = clear;
  }
  for (int y = 0; y < map_side; ++y) {
    for (int x = 0; x < map_side; ++x) {
      const bool border = x % (map_side - 1) == 0 || y % (map_side - 1) == 0;
      if (border || (std::hypot(x - eye.x, y - eye.y) > 2 && random.percent(15)))
        world.walls[y][x] = random.between(1, 8);
    }
  }
  while (world.sprites.size() < 32) {
    const int x = random.below(map_side), y = random.below(map_side);
    if (world.walls[y][x] == 0) world.sprites.push_back({x + 0.5, y + 0.5});
  }
  return world;
}

rb::Raycaster raycaster_of(const World& world) {
  const auto texture = [&](int name) {
    return rb::ConstSurfaceView{world.textures[name].data(), texture_side, texture_side, texture_side};
  };
  rb::Raycaster raycaster;
  for (int wall = 0; wall < first_floor; ++wall) raycaster.add_wall(texture(wall));
  for (int floor = first_floor; floor < ceiling; ++floor)
    raycaster.add_flats(texture(floor), texture(ceiling));
  rb::SpriteView image = texture(sprite);
  image.key = clear;
  raycaster.add_image(image);
  for (int y = 0; y < map_side; ++y) {
    for (int x = 0; x < map_side; ++x) {
      const int wall = world.walls[y][x];
      raycaster.set_cell({x, y}, {wall > 0 ? rb::RayCell::Shape::wall : rb::RayCell::Shape::open, wall,
                                  1 + (x + y) % 2, 0, rb::rgb(255, 160 + 4 * x, 160 + 4 * y)});
    }
  }
  return raycaster;
}

}  // namespace

int main(int argc, char** argv) {
  bench::Group group("raycast", argc, argv);
  const World world = random_world();
  rb::Raycaster raycaster = raycaster_of(world);
  std::vector<rb::RaySprite> sprites;
  sprites.reserve(world.sprites.size());
  for (const Spot spot : world.sprites)
    sprites.push_back({static_cast<float>(spot.x), static_cast<float>(spot.y), 1});

  for (const rb::Size size : {rb::Size{320, 240}, rb::Size{1920, 1080}}) {
    rb::Surface frame(size);
    const auto heading = [](int view) { return 0.2F + 0.785F * static_cast<float>(view); };
    const auto ours = [&] {
      for (int view = 0; view < views; ++view)
        raycaster.draw(frame, {.x = float(eye.x), .y = float(eye.y), .heading = heading(view), .sight = 40},
                       sprites);
    };
    const auto theirs = [&] {
      for (int view = 0; view < views; ++view)
        draw(world, eye, heading(view), frame.view().pixels, size.width, size.height);
    };
    group.compare(fmt::format("{} views {}x{}", views, size.width, size.height), ours,
                  {{"textbook", theirs}});
  }
}

#include "textbook.hpp"

#include <algorithm>
#include <cmath>

namespace textbook {
namespace {

constexpr int last_texel = texture_side - 1;

struct Painter {
  const World& world;
  Spot eye, ahead;
  std::uint16_t* __restrict pixels;
  int width, height;
  std::array<double, 1920> depths;

  Spot ray(int column) const {
    const double slant = (column + 0.5 - width / 2.0) / height;
    return {ahead.x - slant * ahead.y, ahead.y + slant * ahead.x};
  }

  void flats() const {
    for (int y = height / 2; y < height; ++y) {
      const double depth = 0.5 * height / (y + 0.5 - height / 2.0);
      const Spot step{-depth * ahead.y / height, depth * ahead.x / height};
      Spot at{eye.x + depth * ray(0).x, eye.y + depth * ray(0).y};
      for (int x = 0; x < width; ++x, at.x += step.x, at.y += step.y) {
        const int u = static_cast<int>(at.x * texture_side), v = static_cast<int>(at.y * texture_side);
        const int texel = (v & last_texel) * texture_side + (u & last_texel);
        pixels[y * width + x] = world.textures[first_floor + ((u ^ v) >> 6 & 1)][texel];
        pixels[(height - 1 - y) * width + x] = world.textures[ceiling][texel];
      }
    }
  }

  void wall(int column) {
    const Spot way = ray(column);
    int x = static_cast<int>(eye.x), y = static_cast<int>(eye.y);
    const Spot each{std::abs(1 / way.x), std::abs(1 / way.y)};
    Spot next{(way.x < 0 ? eye.x - x : x + 1 - eye.x) * each.x,
              (way.y < 0 ? eye.y - y : y + 1 - eye.y) * each.y};
    bool crossed_x = false;
    while (world.walls[y][x] == 0) {
      crossed_x = next.x < next.y;
      if (crossed_x) {
        next.x += each.x;
        x += way.x < 0 ? -1 : 1;
      } else {
        next.y += each.y;
        y += way.y < 0 ? -1 : 1;
      }
    }
    const double depth = depths[column] = crossed_x ? next.x - each.x : next.y - each.y;
    const int u =
        static_cast<int>((crossed_x ? eye.y + depth * way.y : eye.x + depth * way.x) * texture_side) &
        last_texel;
    const int top = std::max(0, static_cast<int>((height - height / depth) / 2));
    const double step = texture_side * depth / height;
    double v = texture_side / 2.0 + (top + 0.5 - height / 2.0) * step;
    const auto& texture = world.textures[world.walls[y][x] - 1];
    for (int row = top; row < height - top; ++row, v += step) {
      pixels[row * width + column] = texture[(static_cast<int>(v) & last_texel) * texture_side + u];
    }
  }

  double depth_of(Spot spot) const { return (spot.x - eye.x) * ahead.x + (spot.y - eye.y) * ahead.y; }

  void billboard(Spot spot) const {
    const double depth = depth_of(spot);
    if (depth < 0.1) return;
    const int size = std::max(1, static_cast<int>(height / depth));
    const double across = (spot.y - eye.y) * ahead.x - (spot.x - eye.x) * ahead.y;
    const int left = static_cast<int>(width / 2.0 + across * height / depth) - size / 2;
    const int top = (height - size) / 2;
    const int step = (texture_side << 16) / size;
    for (int x = std::max(left, 0); x < std::min(left + size, width); ++x) {
      if (depth >= depths[x]) continue;
      for (int y = std::max(top, 0); y < std::min(top + size, height); ++y) {
        const std::uint16_t texel =
            world.textures[sprite][((y - top) * step >> 16) * texture_side + ((x - left) * step >> 16)];
        if (texel != clear) pixels[y * width + x] = texel;
      }
    }
  }
};

}  // namespace

void draw(const World& world, Spot eye, double heading, std::uint16_t* pixels, int width, int height) {
  Painter painter{world, eye, {std::cos(heading), std::sin(heading)}, pixels, width, height};
  painter.flats();
  for (int column = 0; column < width; ++column) painter.wall(column);
  std::vector<Spot> sprites = world.sprites;
  std::ranges::sort(sprites, std::greater(), [&](Spot spot) { return painter.depth_of(spot); });
  for (const Spot spot : sprites) painter.billboard(spot);
}

}  // namespace textbook

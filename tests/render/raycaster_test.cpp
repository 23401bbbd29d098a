#include "rasterbeat/render/raycaster.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <numbers>
#include <set>

#include "rasterbeat/core/random.hpp"
#include "support/simd.hpp"

namespace rb {
namespace {

using Shape = RayCell::Shape;
constexpr int side = 8;
constexpr Color key = 0xF81F;

// Noise, so that a wrong texel shows, with clear margins of unequal widths.
Surface random_picture(Random& random, Size size) {
  Surface picture(size, key);
  for (int y = size.height / 5; y < size.height; ++y) {
    for (int x = size.width / 8; x < size.width * 3 / 4; ++x)
      picture.view().at(x, y) = random.percent(20) ? key : random.below(65536);
  }
  return picture;
}

// The mean of the block of 2^level texels a side that holds a point, once the picture is stretched to 64x64.
Color mean_texel(ConstSurfaceView picture, double u, double v, int level) {
  const int block = 1 << level, count = block * block;
  const int left = int((u - std::floor(u)) * 64) % 64 / block * block;
  const int top = std::clamp(int(v * 64), 0, 63) / block * block;
  Channels sum;
  for (int i = 0; i < count; ++i) {
    const Channels texel = channels(
        picture.at((left + i % block) * picture.width / 64, (top + i / block) * picture.height / 64));
    sum = {sum.red + texel.red, sum.green + texel.green, sum.blue + texel.blue};
  }
  return rgb(sum.red / count, sum.green / count, sum.blue / count);
}

// A random room.
struct Scene {
  std::array<Surface, 4> pictures;
  std::array<std::array<RayCell, side>, side> cells;
  std::vector<RaySprite> sprites;
  RayCamera camera;
  Raycaster raycaster;

  explicit Scene(Random& random) {
    pictures = {random_picture(random, {64, 64}), random_picture(random, {64, 64}),
                random_picture(random, {8, 8}), random_picture(random, {150, 90})};
    for (int i = 1; i < 4; ++i) {
      raycaster.add_wall(pictures[i]);
      raycaster.add_flats(pictures[i], pictures[i - 1]);
      SpriteView image = pictures[i];
      image.key = key;
      raycaster.add_image(image);
    }
    for (int i = 0; i < side * side; ++i) {
      const int x = i % side, y = i / side;
      const bool border = x % (side - 1) == 0 || y % (side - 1) == 0;
      const Shape shape = border                          ? Shape::wall
                          : i == 27 || random.percent(70) ? Shape::open
                                                          : Shape(random.between(1, 3));
      cells[y][x] = {shape, random.between(1, 3), random.between(1, 3), random.below(6) / 5.0F,
                     Color(random.below(65536) | 0x4208)};
      raycaster.set_cell({x, y}, cells[y][x]);
    }
    for (int i = 0; i < 8; ++i) {
      sprites.push_back({.x = random.uniform(1, 7),
                         .y = random.uniform(1, 7),
                         .image = random.between(1, 3),
                         .width = random.uniform(0.1F, 1),
                         .height = random.uniform(0.1F, 1),
                         .lift = random.uniform(0, 0.5F),
                         .flash = 0xFFE0,
                         .flash_share = i == 0 ? 60 : 0,
                         .mirrored = i % 2 == 0});
    }
    camera = {random.uniform(3.1F, 3.9F), random.uniform(3.1F, 3.9F),       random.uniform(-7, 7),
              random.uniform(0.4F, 1.4F), random.percent(25) ? 2.0F : 1.0F, Color(random.below(65536)),
              random.uniform(2, 30)};
  }
};

// The oracle: one ray for one pixel, tried against every surface, in doubles.
class Sighting {
 public:
  Sighting(const Scene& scene, Size size, Point pixel) : scene_(scene), camera_(scene.camera) {
    focal_ = camera_.zoom * size.height;
    sight_ = std::min<double>(camera_.sight, focal_ / camera_.pixel_aspect / 2);
    slant_ = (pixel.x + 0.5 - size.width / 2.0) * camera_.pixel_aspect / focal_;
    ray_ = {std::cos(camera_.heading) - slant_ * std::sin(camera_.heading),
            std::sin(camera_.heading) + slant_ * std::cos(camera_.heading)};
    fall_ = (pixel.y + 0.5 - size.height / 2.0) / focal_;
    for (int i = 0; i < side * side; ++i) try_cell({i % side, i / side});
    const double wall_depth = depth_;
    try_flats();
    depth_ = wall_depth;  // Sprites stand in front of the floor wherever they reach.
    for (const RaySprite& sprite : scene.sprites) try_sprite(sprite);
  }

  // To within the dither, and the rounding of the light.
  bool matches(Color color) const {
    for (const auto& [shift, top] : {std::pair{11, 31}, std::pair{5, 63}, std::pair{0, 31}}) {
      const double lit = (texel_ >> shift & top) * ((light_ >> shift & top) + 1.0) / (top + 1);
      if (std::abs(lit * clarity_ + (fog_ >> shift & top) * (1 - clarity_) - (color >> shift & top)) > 1.1)
        return false;
    }
    return true;
  }

 private:
  void see(double depth, Color texel, Color light) {
    depth_ = depth;
    texel_ = texel;
    light_ = light;
    clarity_ = std::max(0.0, 1 - depth / sight_);
    fog_ = camera_.fog;
  }

  // At the first level of detail at which a row steps over less than two texels.
  Color wall_texel(int picture, double u, double depth) const {
    const int level = std::clamp(std::ilogb(64 * depth / focal_), 0, 5);
    return mean_texel(scene_.pictures[picture], u, 0.5 + fall_ * depth, level);
  }

  void try_cell(Point at) {
    const RayCell& cell = scene_.cells[at.y][at.x];
    const std::array<double, 2> corner{at.x - double(camera_.x), at.y - double(camera_.y)};
    for (const int axis : {0, 1}) {
      const bool door = cell.shape == (axis == 0 ? Shape::door_along_y : Shape::door_along_x);
      const int toward = ray_[axis] > 0 ? 1 : -1;
      const double depth = (corner[axis] + (door ? 0.5 : toward > 0 ? 0 : 1)) / ray_[axis];
      const double along = depth * ray_[1 - axis] - corner[1 - axis];
      if (depth <= 0 || depth >= depth_ || along < (door ? cell.opened : 0) || along >= 1) continue;
      if (door) see(depth, wall_texel(cell.wall, along - cell.opened, depth), cell.light);
      if (cell.shape != Shape::wall) continue;
      const Color light = scene_.cells[at.y - axis * toward][at.x - (1 - axis) * toward].light;
      see(depth, wall_texel(cell.wall, along * toward * (axis == 0 ? 1 : -1), depth),
          axis == 0 ? light : mix(0, light, 200));
    }
  }

  void try_flats() {
    const double depth = 0.5 / std::abs(fall_);
    if (depth >= depth_) return;
    const double x = camera_.x + depth * ray_[0], y = camera_.y + depth * ray_[1];
    const RayCell& cell = scene_.cells[int(y)][int(x)];
    // A column steps over at most 0.6 texels.
    const int level = std::clamp(std::ilogb(64 * depth * camera_.pixel_aspect / focal_ / 0.6) + 1, 0, 6);
    see(depth,
        mean_texel(scene_.pictures[fall_ > 0 ? cell.flats : cell.flats - 1], x, y - std::floor(y), level),
        cell.light);
  }

  void try_sprite(const RaySprite& sprite) {
    const double x = sprite.x - camera_.x, y = sprite.y - camera_.y;
    const double depth = x * std::cos(camera_.heading) + y * std::sin(camera_.heading);
    const double u =
        0.5 + (slant_ * depth - y * std::cos(camera_.heading) + x * std::sin(camera_.heading)) / sprite.width;
    const double v = (sprite.lift + sprite.height - 0.5 + fall_ * depth) / sprite.height;
    if (depth < 0.1 || depth >= std::min(depth_, sight_) || u <= 0 || u >= 1 || v < 0 || v >= 1) return;
    const double across = sprite.mirrored ? 1 - u : u;
    const ConstSurfaceView image = scene_.pictures[sprite.image];
    const Color texel = image.at(int(across * image.width), int(v * image.height));
    if (texel == key) return;
    see(depth, texel, scene_.cells[int(sprite.y)][int(sprite.x)].light);
    if (sprite.flash_share > 0)
      std::tie(fog_, clarity_) = std::pair(sprite.flash, 1 - sprite.flash_share / 100.0);
  }

  const Scene& scene_;
  const RayCamera& camera_;
  std::array<double, 2> ray_{};
  double focal_ = 0, sight_ = 0, slant_ = 0, fall_ = 0, depth_ = 1e9, clarity_ = 0;
  Color texel_ = 0, light_ = 0, fog_ = 0;
};

std::vector<Color> pixels_of(ConstSurfaceView view) { return {view.row(0), view.row(view.height)}; }

TEST(Raycaster, MatchesItsOracleWithTheSamePixelsOnEveryTarget) {
  Random random{1};
  for (int round = 0; round < 60; ++round) {
    Scene scene(random);
    // Along an axis or a diagonal, or nearly, is where rounding could go astray.
    if (round % 3 == 0) scene.camera.heading = round * std::numbers::pi / 12 + round % 5 * 2e-5;
    const Size size = round < 4 ? Size{640, 360} : Size{random.between(1, 200), random.between(10, 150)};
    Surface frame(size);
    std::set<std::vector<Color>> pictures;
    test::on_every_target([&] {
      frame = Surface(size, Color(random.next()));
      scene.raycaster.draw(frame, scene.camera, scene.sprites);
      pictures.insert(pixels_of(frame));
    });
    EXPECT_EQ(pictures.size(), 1U);
    int wrong = 0;
    for (int i = 0; i < size.width * size.height; ++i) {
      wrong += int(!Sighting(scene, size, {i % size.width, i / size.width}).matches(frame.view().pixels[i]));
    }
    // Fixed point may fall on the other side of a texel's edge.
    EXPECT_LE(wrong, 2 + size.width * size.height / 200) << "round " << round;
  }
}

TEST(Raycaster, StaysInsideItsFrameWithAnyNumbers) {
  Random random{2};
  Scene scene(random);
  const auto wild = [&] {
    return std::array{0.0F, -1.0F, 3.5F, 1e30F, -1e9F, 1e-30F, NAN, INFINITY}[random.below(8)];
  };
  test::on_every_target([&] {
    for (int round = 0; round < 200; ++round) {
      Surface sheet({80, 12}, 1);
      const Rect window{1, 1, random.between(1, 78), random.between(1, 10)};
      const std::array sprites{RaySprite{wild(), wild(), random.between(-1, 9), wild(), wild(), wild()},
                               RaySprite{4.5F, 3.5F, 1, wild(), wild(), wild()}};
      scene.raycaster.draw(sheet.view().part(window), {wild(), wild(), wild(), wild(), wild(), 0, wild()},
                           sprites);
      for (int i = 0; i < 80 * 12; ++i) {
        const bool outside = overlap(window, {i % 80, i / 80, 1, 1}) == Rect{};
        ASSERT_TRUE(!outside || sheet.view().pixels[i] == 1);
      }
    }
  });
}

TEST(Raycaster, DrawsTheSameAfterFramesOfOtherSizes) {
  Random random{3}, twin{3};
  Scene used(random), fresh(twin);
  for (const Size size : {Size{900, 30}, Size{7, 300}})
    used.raycaster.draw(Surface(size), used.camera, used.sprites);
  Surface first({100, 60}), second({100, 60});
  used.raycaster.draw(first, used.camera, used.sprites);
  fresh.raycaster.draw(second, fresh.camera, fresh.sprites);
  EXPECT_EQ(pixels_of(first), pixels_of(second));
  EXPECT_ANY_THROW(used.raycaster.draw(Surface({32768, 1}), used.camera));
}

TEST(Raycaster, ProjectsAPointUnlessAWallHidesIt) {
  Raycaster raycaster;
  raycaster.set_cell({5, 0}, {Shape::wall});
  Surface frame({320, 240});
  raycaster.draw(frame, {.x = 0.5F, .y = 0.5F});
  const RayProjection point = raycaster.project(2.5F, 1.5F, 0).value_or(RayProjection{});
  EXPECT_NEAR(point.x, 160 + 120, 0.01);
  EXPECT_NEAR(point.y, 120 + 60, 0.01);
  EXPECT_FALSE(raycaster.project(7.5F, 0.5F, 0));
  EXPECT_FALSE(raycaster.project(-1, 0.5F, 0));
}

}  // namespace
}  // namespace rb

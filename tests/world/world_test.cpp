#include <gtest/gtest.h>

#include <fstream>
#include <set>

#include "rasterbeat/core/error.hpp"
#include "rasterbeat/core/random.hpp"
#include "rasterbeat/io/image.hpp"
#include "rasterbeat/world/entity.hpp"
#include "rasterbeat/world/jump.hpp"
#include "rasterbeat/world/load_tilemap.hpp"
#include "support/files.hpp"
#include "support/folder.hpp"
#include "support/simd.hpp"

namespace rb {
namespace {

using std::chrono::milliseconds;

constexpr Color key = 5;

std::vector<Color> pixels_of(const Surface& surface) {
  return {surface.view().row(0), surface.view().row(surface.size().height)};
}

Surface noise(Size size, Random& random) {
  Surface surface(size);
  std::generate_n(surface.view().pixels, size.width * size.height, [&] { return random.below(40); });
  return surface;
}

TileMap walls(std::initializer_list<std::string_view> rows) {
  TileLayer layer{.columns = static_cast<int>(rows.begin()->size()), .solid = true};
  for (const std::string_view row : rows) {
    for (const char letter : row) layer.cells.push_back({letter == '#' ? 0 : -1});
  }
  return {Tileset({10, 10}), {layer}};
}

// One pixel of a map whose tiles lie in a row of `sheet`.
Color pixel_of(const TileMap& map, const Surface& sheet, Point camera, Point at, Color color) {
  const Size size = map.tileset.tile_size();
  for (const TileLayer& layer : map.layers) {
    const int x = at.x + cell_holding(camera.x * layer.parallax, 100), y = at.y + camera.y;
    const int column = cell_holding(x, size.width), row = cell_holding(y, size.height);
    const TileCell cell = layer.at(column, row);
    if (cell.tile < 0) continue;
    Point from{x - column * size.width, y - row * size.height};
    if (cell.mirrored) from.x = size.width - 1 - from.x;
    if (cell.upside_down) from.y = size.height - 1 - from.y;
    if (cell.transposed && size.width == size.height) std::swap(from.x, from.y);
    if (const Color own = sheet.view().at(cell.tile * size.width + from.x, from.y); own != key) color = own;
  }
  return color;
}

TEST(Tilemap, DrawsWhatAPixelByPixelLookUpGives) {
  Random random;
  for (int round = 0; round < 600; ++round) {
    const int width = round % 3 == 1 ? 8 * random.between(1, 4) : round % 8 == 0 ? 16 : random.between(1, 40);
    // Some frames are wider than the stretch that is looked up at once.
    const Size area = round % 10 == 4 ? Size{1500, 19} : Size{77, 33};
    const Size size = round == 0 ? Size{2, 4} : Size{width, round % 2 == 0 ? width : random.between(1, 9)};
    Surface sheet = noise({4 * size.width, size.height}, random);
    // The first tile is solid.
    for (int y = 0; y < size.height; ++y)
      std::replace(sheet.view().row(y), sheet.view().row(y) + size.width, key, Color{0});
    TileMap map{Tileset(size, Sprite(sheet, key))};
    for (int depth = round % 7; depth >= 0; --depth) {
      TileLayer layer{random.between(1, 9), {}, random.between(-50, 200), random.percent(50)};
      for (int cells = layer.columns * random.below(9); cells > 0; --cells)
        layer.cells.push_back(
            {random.between(-1, 3), random.percent(50), random.percent(50), random.percent(50)});
      if (map.layers.empty() && round % 3 != 0) {
        for (TileCell& cell : layer.cells) cell.tile = 0;
      }
      map.layers.push_back(layer);
    }
    const Point camera{random.between(-60, 60), random.between(-20, 20)};
    const Rect clip{random.between(-9, 20), random.between(-9, 9), random.below(area.width + 22),
                    random.below(50)};
    const Surface before = noise(area, random);
    Surface expected = before;
    for (int y = 0; y < area.height; ++y) {
      for (int x = 0; x < area.width; ++x) {
        Color& pixel = expected.view().at(x, y);
        if (overlaps(clip, {x, y, 1, 1})) pixel = pixel_of(map, sheet, camera, {x, y}, pixel);
      }
    }
    test::on_every_target([&] {
      Surface frame = before;
      draw_tilemap({frame, clip}, map, camera);
      EXPECT_TRUE(pixels_of(frame) == pixels_of(expected)) << round;
    });
  }
}

TEST(Tilemap, AnimatesTilesAndRefusesBadOnes) {
  Surface sheet({2, 1}, 7), frame({1, 1});
  sheet.view().at(1, 0) = 9;
  TileMap map{Tileset({1, 1}, sheet), {{1, {{0}}}}};
  map.tileset.animate(0, {{1, milliseconds(10)}, {0, milliseconds(30)}});
  for (const auto& [time, color] : {std::pair{0, 9}, {9, 9}, {10, 7}, {39, 7}, {40, 9}, {-1, 7}}) {
    draw_tilemap(frame, map, {}, milliseconds(time));
    EXPECT_EQ(frame.view().at(0, 0), color) << time;
  }
  EXPECT_THROW(map.tileset.animate(0, {{2, milliseconds(1)}}), Error);
  EXPECT_THROW(map.tileset.add(sheet, {2, 0}), Error);
  EXPECT_THROW(Tileset({0, 4}), Error);
}

TEST(Tilemap, LoadsFromTiledWithMarginsFlipsAndProperties) {
  const test::ScratchFolder folder;
  Random random;
  const Surface sheet = noise({7, 4}, random);
  const std::vector<std::uint8_t> png = encode_png(sheet);
  std::ofstream(folder.path / "a.png", std::ios::binary) << std::string(png.begin(), png.end());
  const auto load = [&](const char* cells) {
    std::ofstream(folder.path / "a.tmx")
        << R"(<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2">
                <tileset firstgid="1" name="a" tilewidth="2" tileheight="2" margin="1" spacing="1">
                  <image source="a.png"/></tileset>
                <layer name="b" width="2" height="1" parallaxx="0.5">
                  <properties><property name="solid" type="bool" value="true"/></properties>
                  <data encoding="csv">)"
        << cells << "</data></layer></map>";
    return load_tilemap(folder.path / "a.tmx");
  };
  const TileMap map = load("2,2147483649");
  Surface frame({4, 1});
  draw_tilemap(frame, map);
  const Color* row = sheet.view().row(1);
  EXPECT_EQ(pixels_of(frame), (std::vector{row[4], row[5], row[2], row[1]}));
  EXPECT_TRUE(map.layers[0].solid);
  EXPECT_EQ(map.layers[0].parallax, 50);
  EXPECT_THROW(load("3,0"), Error);
}

TEST(Entity, ErasingRestoresTheMap) {
  const TileMap map = load_tilemap(test::project_path("assets/hop/lesson.tmj"));
  const Surface art({9, 9}, 1);
  const Entity entity{{1, 115, 9, 9}, {}, art};
  Surface frame({100, 100});
  draw_tilemap(frame, map, {3, 20});
  const std::vector<Color> before = pixels_of(frame);
  draw(frame, entity, {3, 20});
  EXPECT_EQ(std::ranges::count(pixels_of(frame), 1), 7 * 5);
  erase(frame, entity, map, {3, 20});
  EXPECT_TRUE(pixels_of(frame) == before);
}

TEST(Entity, BouncesOffTilesAndEdges) {
  const TileMap map = walls({"..#"});
  Entity ball{{8, 0, 10, 10}, {4, 0}};
  for (const int x : {10, 6, 2, 0, 4}) {
    bounce(ball, step(ball, map));
    EXPECT_EQ(ball.box.x, x);
  }
}

TEST(Animation, FollowsTimeOrMovementByName) {
  constexpr std::array clips{Clip{"walk", 2, 3, 4, true, Drive::movement}, Clip{"fall", 7, 2, 5, false}};
  Animation animation(clips);
  animation.advance(100, 3);
  EXPECT_EQ(animation.frame(), 2);
  animation.advance(0, 13);
  animation.play("walk");
  EXPECT_EQ(animation.frame(), 3);
  animation.play("fall");
  animation.advance(4, 100);
  EXPECT_EQ(animation.frame(), 7);
  animation.advance(6);
  EXPECT_EQ(animation.frame(), 8);
  EXPECT_THROW(animation.play("fly"), Error);
}

TEST(Jump, RisesTwelvePixelsAndLandsAfterSixteenSteps) {
  Jump jump;
  int height = 0;
  for (int steps = 1; steps <= 16; ++steps) {
    jump.start();
    height -= jump.step();
    EXPECT_EQ(jump_height(classic_jump, 10 * steps, 160), height);
  }
  EXPECT_EQ(height, 0);
  EXPECT_EQ(jump.step(4), 4);
  EXPECT_EQ(jump_height(classic_jump, 1, 2), 12);
}

TEST(Collision, SlidesAlongThinWallsAtAnySpeed) {
  const TileMap map = walls({"#####", "#...#", "#...#", "#####"});
  Rect box{15, 15, 4, 6};
  EXPECT_EQ(slide(box, {9000, 2}, map), (Sides{.right = true}));
  EXPECT_EQ(box, (Rect{36, 17, 4, 6}));
  EXPECT_EQ(slide(box, {-9000, 9000}, map), (Sides{.left = true, .bottom = true}));
  EXPECT_EQ(box, (Rect{10, 24, 4, 6}));
  EXPECT_EQ(slide(box, {0, -15}, map), (Sides{.top = true}));
  EXPECT_EQ(box.y, 10);
}

TEST(Collision, SweepAgreesWithTinySteps) {
  constexpr int fine = 2 * 840;  // Contacts begin and end on even steps, since 840 divides by every speed.
  Random random;
  for (int round = 0; round < 3000; ++round) {
    const Rect box{random.between(-8, 8), random.between(-8, 8), random.between(1, 4), random.between(1, 4)};
    const Point motion{random.between(-8, 8), random.between(-8, 8)};
    const auto is_inside = [&](int time) {
      return overlaps({box.x * fine + motion.x * time, box.y * fine + motion.y * time, box.width * fine,
                       box.height * fine},
                      {0, 0, 2 * fine, 3 * fine});
    };
    int time = 1;
    while (time < fine && !is_inside(time)) time += 2;
    const std::optional<Contact> contact = sweep(box, motion, {0, 0, 2, 3});
    ASSERT_EQ(contact.has_value(), time < fine) << round;
    if (!contact) continue;
    EXPECT_EQ(contact->travel, (Point{motion.x * (time - 1) / fine, motion.y * (time - 1) / fine})) << round;
    EXPECT_EQ(contact->sides == Sides{}, is_inside(0)) << round;
  }
  EXPECT_EQ(sweep({0, 9, 2, 2}, {0, -999}, {0, 0, 2, 1})->sides, (Sides{.top = true}));
}

TEST(Collision, TheFinderGivesEachPairThatTestingAllGives) {
  Random random;
  CollisionFinder finder;
  for (const int count : {0, 1, 40, 600}) {
    std::vector<Entity> crowd(count);
    for (Entity& entity : crowd) {
      const int most = random.percent(3) ? 900 : 12;
      entity.box = {random.between(-200, 200), random.between(-200, 200), random.below(most),
                    random.below(12)};
      entity.velocity = {random.between(-9, 9), random.between(-most, most)};
    }
    std::multiset<std::pair<int, int>> expected, found;
    for (int second = 0; second < count; ++second) {
      for (int first = 0; first < second; ++first) {
        const Point own = crowd[first].velocity, theirs = crowd[second].velocity;
        if (sweep(crowd[first].box, {own.x - theirs.x, own.y - theirs.y}, crowd[second].box))
          expected.emplace(first, second);
      }
    }
    for (const CollisionFinder::Pair& pair : finder.find(crowd)) found.emplace(pair.first, pair.second);
    EXPECT_TRUE(found == expected) << count;
    EXPECT_GE(std::ssize(found), count / 100);
  }
}

}  // namespace
}  // namespace rb

#include <gtest/gtest.h>

#include <cmath>

#include "modes/bounce/bounce.hpp"
#include "modes/bounce/route.hpp"
#include "rasterbeat/core/error.hpp"
#include "rasterbeat/io/file.hpp"
#include "rasterbeat/io/image.hpp"
#include "rules/playthrough.hpp"
#include "support/files.hpp"
#include "support/folder.hpp"

namespace game::bounce {
namespace {

/// Full-width stretches from the start onward: a kind of cell, and how many rows of it.
Map map_of(std::initializer_list<std::pair<Cell, int>> stretches) {
  Map map{.width = columns, .objects = {MapObject{}}};
  for (const auto& [cell, rows] : stretches) {
    map.height += rows;
    map.cells.resize(map.height * columns, static_cast<int>(cell));
  }
  return map;
}

struct Rig {
  Map map = map_of({{Cell::solid, 1020}});
  Course course{map};
  Ball ball = Ball::at(course.start());

  void hold(Controls controls, double seconds) {
    for (int step = 0; step < seconds * 240; ++step) move(ball, course, controls);
  }
  /// Returns the seconds until it happens.
  double wait_for(Happening wanted, Controls controls = {}) {
    int steps = 1;
    while (move(ball, course, controls) != wanted && steps < 100'000) ++steps;
    return steps / 240.0;
  }
  double speed() const { return static_cast<double>(ball.speed) / tile_per_second; }
  double side_speed() const { return static_cast<double>(ball.side_speed) / tile_per_second; }
};

TEST(Trial, AcceleratesAtSevenWithNoFrictionOrTopSpeed) {
  Rig rig;
  rig.hold({.throttle = 1}, 10);
  EXPECT_EQ(rig.speed(), 70);
  EXPECT_EQ(in_tiles(rig.ball.z), 350);
  rig.hold({}, 2);
  EXPECT_EQ(rig.speed(), 70);
  EXPECT_EQ(in_tiles(rig.ball.z), 490);
}

TEST(Trial, BrakesAtFourteenAndReversesAtSeven) {
  Rig rig;
  rig.hold({.throttle = 1}, 2);
  rig.hold({.throttle = -1}, 1);
  EXPECT_EQ(rig.speed(), 0);
  rig.hold({.throttle = -1}, 1);
  EXPECT_EQ(rig.speed(), -7);
  rig.hold({.throttle = -1}, 5);
  EXPECT_EQ(rig.ball.z, 0) << "the start is a wall";
}

TEST(Trial, SteersAtFourteenAndSlowsAtSeven) {
  Rig rig;
  rig.hold({.steering = -1}, 0.5);
  EXPECT_EQ(rig.side_speed(), -7);
  rig.hold({}, 0.5);
  EXPECT_EQ(rig.side_speed(), -3.5);
  rig.hold({}, 1);
  EXPECT_EQ(rig.side_speed(), 0);
  EXPECT_EQ(in_tiles(rig.ball.x), 8 - 1.75 - 3.5);
}

TEST(Trial, AJumpRisesTwoAndAHalfTilesForASecondUnderFullControl) {
  Rig rig;
  rig.ball.jump_stored = true;
  rig.wait_for(Happening::jumped);
  rig.hold({1, 1}, 0.5);
  EXPECT_EQ(in_tiles(rig.ball.height), 2.5);
  EXPECT_EQ(rig.speed(), 3.5);
  EXPECT_EQ(rig.side_speed(), 7);
  EXPECT_EQ(rig.wait_for(Happening::landed), 0.5);
  rig.hold({}, 0.1);
  EXPECT_EQ(rig.ball.height, 0) << "there is no rebound";
}

TEST(Trial, AJumpPressedInTheAirWaitsForTheGround) {
  const Rig rig;
  Trial trial;
  std::vector<int> jumps;
  for (int step = 0; step < 1000; ++step) {
    const std::array<rb::Input, 2> tap{{{0s, jump, 1}, {0s, jump, 0}}};
    const std::size_t count = step == 1 || step == 20 ? tap.size() : 0;
    if (trial.step(rig.course, rb::Steps{step}, {tap.data(), count}) == Happening::jumped)
      jumps.push_back(step);
  }
  EXPECT_EQ(jumps, (std::vector{1, 242}));
}

TEST(Trial, RollingOntoAHoleJumpsButLandingOnOneFalls) {
  Rig rig{map_of({{Cell::solid, 10}, {Cell::hole, 50}})};
  rig.ball.speed = tile_per_second;
  rig.wait_for(Happening::jumped);
  EXPECT_NEAR(in_tiles(rig.ball.z), 10 - 0.58, 1.0 / 240);
  EXPECT_EQ(rig.wait_for(Happening::fell), 1);
}

TEST(Trial, WithoutAutoJumpTheBallFallsAndComesBackFromAbove) {
  Rig rig{map_of({{Cell::solid, 10}, {Cell::hole, 50}})};
  rig.wait_for(Happening::fell, {.throttle = 1, .auto_jump = false});
  EXPECT_EQ(rig.ball.row, 10);
  EXPECT_NEAR(rig.wait_for(Happening::respawned), 20.0 / 11, 1.0 / 240);
  EXPECT_EQ(in_tiles(rig.ball.height), 5);
  EXPECT_EQ(rig.ball.rise, -tile_per_second);
  EXPECT_EQ(rig.ball.speed, 0);
  EXPECT_EQ(rig.ball.z, 0);
}

TEST(Trial, RespawnsAtTheLastCheckpointMoreThanTwentyRowsBehind) {
  const Rig rig{map_of({{Cell::solid, 30}, {Cell::checkpoint, 1}, {Cell::solid, 69}, {Cell::checkpoint, 1}})};
  EXPECT_EQ(rig.course.respawn(70).row, 0);
  EXPECT_EQ(rig.course.respawn(71).row, 30);
  EXPECT_EQ(rig.course.respawn(120).row, 30);
  EXPECT_EQ(rig.course.respawn(121).row, 100);
}

TEST(Trial, StandsStillForASecondAndEndsPastRow1022) {
  Playthrough game(mode, Outline{.map = map_of({{Cell::solid, 1020}})});
  EXPECT_EQ(game.now(), -1s);
  game.feed({-1s, accelerate, 1});
  game.finish();
  EXPECT_TRUE(game.cleared());
  EXPECT_NEAR(rb::to_seconds(game.now()), std::sqrt(2 * 1022 / 7.0), 1.0 / 240);
}

TEST(Route, TakesARunUpForAWideGap) {
  const Map map = map_of({{Cell::solid, 200}, {Cell::hole, 45}, {Cell::solid, 60}});
  EXPECT_TRUE(course_faults(map).empty());
  for (const BotKind bot : {BotKind::perfect, BotKind::human}) {
    Playthrough game(mode, Outline{.map = map}, bot);
    game.finish();
    EXPECT_TRUE(game.cleared());
  }
}

// After 14 rows the ball does 14 rows a second, and gains 3.5 more rows in the air.
TEST(Route, NamesTheRowBeforeAGapThatNoSpeedCrosses) {
  const std::vector faults = course_faults(map_of({{Cell::solid, 14}, {Cell::hole, 19}, {Cell::solid, 7}}));
  ASSERT_EQ(faults.size(), 1U);
  EXPECT_EQ(faults[0], "the level cannot be finished: no way was found past row 13 (y = 26 in the picture)");
  EXPECT_TRUE(course_faults(map_of({{Cell::solid, 14}, {Cell::hole, 16}, {Cell::solid, 7}})).empty());
}

TEST(Course, TheBundledLevelsHaveAThemeEachAndEverLessTrack) {
  std::ptrdiff_t holes_before = 0;
  for (int level = 0; level < 5; ++level) {
    const Map map = read_course((test::project_path("assets") / mode.maps.bundled[level]).string());
    EXPECT_EQ(map.height, 1020);
    EXPECT_EQ(Course(map).theme(), level);
    const std::ptrdiff_t holes = std::ranges::count(map.cells, 0);
    EXPECT_GT(holes, holes_before) << level;
    holes_before = holes;
  }
}

Map painted(const rb::Surface& picture) {
  const test::ScratchFolder folder;
  rb::write_file(folder.path / "mine.png", rb::encode_png(picture));
  return read_course((folder.path / "mine.png").string());
}

TEST(Course, IsReadFromTheBottomOfItsPicture) {
  rb::Surface picture({16, 3}, rb::rgb(0xFFFFFF));
  picture.view().at(2, 2) = rb::rgb(0x107010);
  picture.view().at(9, 0) = rb::rgb(0xFF0000);
  const Map map = painted(picture);
  const Course course(map);
  EXPECT_EQ(map.title, "mine");
  EXPECT_EQ(theme_names[course.theme()], "forest");
  EXPECT_EQ(in_tiles(course.start().x), 2.5);
  EXPECT_EQ(course.at(2, 1), Cell::hole);
  EXPECT_EQ(course.at(9, 2), Cell::checkpoint);
}

TEST(Course, SaysWhatIsWrongWithAPicture) {
  const auto complaint = [](const rb::Surface& picture) -> std::string {
    try {
      return painted(picture).title;
    } catch (const rb::Error& error) {
      return error.what();
    }
  };
  EXPECT_TRUE(
      complaint(rb::Surface({17, 9})).ends_with("must be 16 pixels wide, and this picture's width is 17"));
  EXPECT_TRUE(complaint(rb::Surface({16, 9}, 0xFFFF)).ends_with("has no tile to start on"));
}

TEST(Course, RefusesAnUnsoundMap) {
  std::vector<Map> maps(4, map_of({{Cell::solid, 4}}));
  maps[0].cells.pop_back();
  maps[1].cells[20] = 3;
  maps[2].objects.clear();
  maps[3].objects[0].value = 5;
  for (const Map& map : maps) EXPECT_THROW(Course{map}, rb::Error);
}

}  // namespace
}  // namespace game::bounce

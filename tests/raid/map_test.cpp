#include <gmock/gmock.h>

#include <cmath>
#include <fstream>

#include "arena.hpp"
#include "modes/raid/map_file.hpp"
#include "modes/raid/raid.hpp"
#include "rasterbeat/core/error.hpp"
#include "rules/playthrough.hpp"
#include "support/files.hpp"
#include "support/folder.hpp"

namespace game::raid {
namespace {

using testing::ElementsAre;

TEST(Player, GathersSpeedAndSlidesAlongAWall) {
  Arena arena({">........"});
  arena.send(walk_forward);
  arena.send(strafe_left);
  arena.run(25ms);
  EXPECT_LT(arena.player.velocity.x, Fixed(1));
  arena.run(1s);
  EXPECT_NEAR(arena.player.velocity.x.to_float(), 4.2 / std::sqrt(2), 0.01);
  EXPECT_GT(arena.player.place.x, Fixed(4));
  EXPECT_NEAR(arena.player.place.y.to_float(), 1.3, 0.02);
}

TEST(Player, OpensALockedDoorOnlyWithItsKey) {
  Arena arena({"k.>.B.X"});
  arena.send(walk_forward);
  arena.run(3s);
  EXPECT_LT(arena.player.place.x, Fixed(5));
  EXPECT_EQ(arena.state.missing_key, 1);
  Bot bot;
  arena.send(walk_forward, 0);
  arena.run(10s, &bot);
  EXPECT_TRUE(arena.judge.finished());
}

TEST(Player, FallsBackOnTheForkWhenAmmunitionRunsOut) {
  Arena arena({">O...."});
  arena.send(walk_forward);
  arena.run(1s);
  EXPECT_EQ(arena.player.slot, organ_slot);
  arena.send(use_slot);
  arena.run(10s);
  EXPECT_EQ(arena.player.ammo, 0);
  EXPECT_EQ(arena.player.slot, fork_slot);
  EXPECT_GT(arena.player.fired, arena.now - 400ms);
}

TEST(Player, SelectsAndUsesEverythingWithTwoButtons) {
  Arena arena({">m......"});
  arena.send(walk_forward);
  arena.run(300ms);
  arena.send(walk_forward, 0);
  arena.judge.hurt(50, 0, arena.now);
  for (const Control control : {next_slot, next_slot, use_slot}) arena.tap(control);
  EXPECT_EQ(arena.health(), 80);
  for (const Control control : {next_slot, use_slot}) arena.tap(control);
  EXPECT_EQ(arena.player.stock[grenade_slot], 1);
  EXPECT_EQ(arena.state.missiles.size(), 1U);
  EXPECT_EQ(arena.player.slot, fork_slot);
}

TEST(Player, HasThreeLives) {
  Arena arena({">1"});
  for (const int lives : {2, 1, 0}) {
    while (arena.player.lives > lives && arena.now < 1min) arena.run(100ms);
    EXPECT_EQ(arena.health(), lives > 0 ? full_health : 0);
  }
}

TEST(Shot, IsStoppedByAPillar) {
  Arena arena({">.I.2"});
  arena.tap(use_slot);
  EXPECT_EQ(arena.state.enemies[0].health, 100);
}

TEST(Shot, SetsOffARowOfBarrelsThatKillsButNotThroughAWall) {
  Arena arena({">...o.o.2", "#########", "....2...."});
  arena.tap(use_slot);
  arena.run(300ms);
  EXPECT_FALSE(arena.state.enemies[0].alive());
  EXPECT_EQ(arena.state.enemies[1].health, 100);
  EXPECT_EQ(arena.health(), full_health);
}

TEST(Difficulty, ScalesDamageBothWays) {
  for (const auto& [difficulty, dealt, taken] :
       {std::tuple{Difficulty::easy, 52, 10}, std::tuple{Difficulty::expert, 32, 30}}) {
    Arena arena({">1"}, difficulty);
    arena.tap(use_slot);
    arena.run(600ms);
    EXPECT_EQ(arena.state.enemies[0].health, 150 - dealt);
    EXPECT_EQ(arena.health(), full_health - taken);
  }
}

TEST(Enemy, WaitsUntilItSeesAndThenFindsItsWayRoundAWall) {
  Arena arena({">#1", ".#.", ".#.", "..."});
  arena.run(3s);
  Enemy& enemy = arena.state.enemies[0];
  EXPECT_EQ(enemy.act, Act::waiting);
  wound({arena.level, arena.state, arena.judge, arena.now}, enemy, 1);
  arena.run(5s);
  EXPECT_LT(arena.health(), full_health);
}

TEST(Enemy, KeepsItsDistanceAndWindsUpABoltThatCanBeDodged) {
  for (const bool dodges : {false, true}) {
    Arena arena({">.2.....", "........", "........"});
    arena.run(500ms);
    EXPECT_EQ(arena.state.enemies[0].act, Act::winding_up);
    arena.run(100ms);
    ASSERT_EQ(arena.state.missiles.size(), 1U);
    arena.send(strafe_right, dodges ? 1 : 0);
    arena.run(1700ms);
    EXPECT_EQ(arena.health(), dodges ? 100 : 85);
    EXPECT_FALSE(within(arena.state.enemies[0].place, arena.player.place, 3.5));
  }
}

TEST(Map, ReportsWhatKeepsItFromBeingFinished) {
  EXPECT_THAT(map_faults(map_from({"..X"})), ElementsAre("the map has no start"));
  EXPECT_THAT(map_faults(map_from({">.."})), ElementsAre("the map has no exit"));
  EXPECT_THAT(map_faults(map_from({"X>Bk"})), ElementsAre("the brass key at 3, 0 cannot be reached"));
  EXPECT_THAT(map_faults(map_from({">I.X"})), ElementsAre("the exit at 3, 0 cannot be reached"));
  Map map = map_from({">#a", "..X"});
  map.objects[1].x = 1;
  map.objects[2].y = 2;
  EXPECT_THAT(map_faults(map),
              ElementsAre("the ammo at 1, 0 is inside a wall", "the exit at 2, 2 is outside the map"));
  EXPECT_THROW(lay_out(map), rb::Error);
  map.cells.pop_back();
  EXPECT_THROW(lay_out(map), rb::Error);
}

TEST(Map, ThatHasNoFaultIsFinishedEvenThroughBarrels) {
  Arena arena({"k..o..>..B..o..X"});
  EXPECT_THAT(map_faults(arena.outline.map), testing::IsEmpty());
  Bot bot;
  arena.run(30s, &bot);
  EXPECT_TRUE(arena.judge.finished());
}

TEST(Map, IsReadFromAUsersOwnTilesAndShapes) {
  const test::ScratchFolder folder;
  std::ofstream(folder.path / "mine.tmx") << R"(
    <map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="8">
    <tileset firstgid="5" name="t" tilewidth="16" tileheight="8" tilecount="9" columns="3"/>
    <layer name="Tile Layer 1" width="3" height="1"><data encoding="csv">0,0,7</data></layer>
    <layer name="Floor" width="3" height="1"><data encoding="csv">6,0,0</data></layer>
    <objectgroup><object name="Start" x="8" y="4" rotation="-90"/><object name="to do" x="1" y="1"/>
      <object class="silver-key" x="16" y="0" width="16" height="8"/></objectgroup></map>)";
  const Map map = read_map((folder.path / "mine.tmx").string());
  EXPECT_EQ(map.title, "mine");
  EXPECT_THAT(map.cells, ElementsAre(0, 0, 3, 2, 0, 0, 0, 0, 0));
  EXPECT_THAT(map.objects, ElementsAre(testing::FieldsAre(static_cast<int>(Thing::start), 0, 0, 270),
                                       testing::FieldsAre(static_cast<int>(Thing::key), 1, 0, 2)));
}

TEST(Campaign, IsFinishedAtEveryDifficulty) {
  for (const std::string_view name : mode.maps.bundled) {
    const Map map = read_map((test::project_path("assets") / name).string());
    for (int level = 0; level < 4; ++level) {
      Playthrough game(mode, {.chart = {static_cast<Difficulty>(level)}, .map = map},
                       level < 2 ? BotKind::human : BotKind::perfect);
      game.finish();
      EXPECT_TRUE(game.cleared()) << name << " on " << difficulty_names[level];
    }
  }
}

}  // namespace
}  // namespace game::raid

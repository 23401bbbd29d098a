#include "modes/ride/ride.hpp"

#include <gtest/gtest.h>

#include "modes/ride/sim.hpp"
#include "rules/playthrough.hpp"
#include "support/outlines.hpp"

namespace game::ride {
namespace {

Target gem(SongTime time, int lane, SongTime length = {}, int part = 0) {
  return {time, length, part, 60, lane};
}

Tally played(const Outline& outline, const std::vector<rb::Input>& inputs) {
  Playthrough game(mode, outline);
  for (const rb::Input& input : inputs) game.feed(input);
  game.finish();
  return game.judge().tally();
}

TEST(Ride, FlyingThroughAGemIsGoodAndStrikingItIsTimed) {
  const Outline outline = test::outline_of({gem(1s, 3)});
  EXPECT_EQ(played(outline, {}).missed, 1);
  EXPECT_EQ(played(outline, {{500ms, steer_right, 1}}).good, 1);
  EXPECT_EQ(played(outline, {{500ms, steer_right, 1}, {1040ms, strike, 1}}).perfect, 1);
  EXPECT_EQ(played(outline, {{940ms, strike_lane + 3, 1}}).great, 1);
  EXPECT_EQ(played(outline, {{1s, strike, 1}}).strays, 1);
}

TEST(Ride, APressIsJudgedAtItsOwnTimeAndNotAtItsStep) {
  const Outline outline = test::outline_of({gem(1s, 0)});
  EXPECT_EQ(played(outline, {{1045ms, strike_lane, 1}}).perfect, 1);
  EXPECT_EQ(played(outline, {{1045ms + SongTime{1}, strike_lane, 1}}).great, 1);
}

TEST(Ride, ARailPaysMostWhenHeldAndMayBeLetGoEarly) {
  const Outline outline = test::outline_of({gem(1s, 2, 1s)});
  EXPECT_EQ(played(outline, {{1s, strike, 1}, {1855ms, strike, 0}}).score, 300 + 200);
  EXPECT_EQ(played(outline, {{1s, strike, 1}, {1840ms, strike, 0}}).score, 300 + 100);
  EXPECT_EQ(played(outline, {{1s, strike, 1}, {1500ms, steer_left, 1}}).score, 300);
}

TEST(Ride, AnObstacleStandsOnAnAccentAndHurts) {
  Outline outline = test::outline_of({gem(1s, 0), gem(2s, 0)});
  outline.accents = {1500ms};
  const Tally tally = played(outline, {{1s, strike_lane, 1}, {1200ms, steer_right, 1}, {2s, strike_lane, 1}});
  EXPECT_EQ(tally.health, 100 - 8 + 3);
  EXPECT_EQ(tally.best_combo, 1);
}

TEST(Ride, ABonusOnTheNextRibbonLaunchesTheShipBack) {
  const Outline outline = test::outline_of({gem(1s, 4), gem(3s, 2)});
  const Tally tally =
      played(outline,
             {{1s, strike_lane + 4, 1}, {1200ms, steer_right, 1}, {1400ms, steer_right, 1}, {3s, strike, 1}});
  EXPECT_EQ(tally.score, 300 + 500 + 300);
}

TEST(Ride, TheShipLeapsWhenAnotherPartTakesTheTuneButNotForAFill) {
  std::vector<Target> gems;
  gems.reserve(40);
  for (int i = 0; i < 40; ++i) gems.push_back(gem(i * 500ms, 2, {}, i == 9 ? 1 : i < 20 ? 0 : 2));
  const Outline outline = test::outline_of(gems);
  const Level level = build_level(outline);
  ASSERT_EQ(level.legs.size(), 2U);
  EXPECT_EQ(level.legs[0].ribbon, 1);
  EXPECT_EQ(level.legs[1].ribbon, 2);
  EXPECT_EQ(level.legs[1].first_gem, 20);
}

TEST(Ride, NoObstacleLiesOnThePathBetweenNeighbouringGems) {
  std::size_t obstacles = 0;
  for (int seed = 0; seed < 200; ++seed) {
    const Outline outline = test::random_outline(seed);
    for (const Thing& obstacle : build_level(outline).obstacles) {
      const auto next = std::ranges::upper_bound(outline.chart.targets, obstacle.time, {}, &Target::time);
      const auto [low, high] = std::minmax(next[-1].lane, next->lane);
      EXPECT_TRUE(obstacle.lane < low || obstacle.lane > high);
      EXPECT_TRUE(obstacle.lane >= 0 && obstacle.lane < lane_count);
      ++obstacles;
    }
  }
  EXPECT_GT(obstacles, 1000U);
}

}  // namespace
}  // namespace game::ride

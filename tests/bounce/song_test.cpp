#include <gtest/gtest.h>

#include "modes/bounce/sim.hpp"
#include "rasterbeat/core/random.hpp"

namespace game::bounce {
namespace {

Target note(SongTime time, int lane, SongTime length = 50ms) { return {time, length, 0, 60, lane}; }

Outline outline_of(std::vector<Target> targets) { return {{Difficulty::normal, std::move(targets)}}; }

Outline random_outline(rb::Random random) {
  Outline outline;
  SongTime time{};
  for (int target = 0; target < 200; ++target) {
    time += random.between(80, random.percent(90) ? 600 : 5000) * 1ms;
    outline.chart.targets.push_back({time, random.between(20, 1500) * 1ms, 0, 60, random.below(lane_count)});
  }
  return outline;
}

struct Game {
  Outline outline;
  Level level = build_level(outline);
  Judge judge{outline.chart};
  State state;
  SongTime now = outline.start();

  void run_to(SongTime time, std::vector<rb::Input> inputs = {}) {
    for (; now < time; inputs.clear()) simulate(level, state, now += rb::Steps{1}, inputs, judge);
  }
  void meet(int target, double tiles_off) {
    state.x = level.spots[target].x + static_cast<int>(tiles_off * tile);
    run_to(level.targets()[target].time);
  }
  auto count(Event::Kind kind) const { return std::ranges::count(judge.events(), kind, &Event::kind); }
};

TEST(Level, PadsAreAFlightApartWithinReachAndFollowTheTune) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const Outline outline = random_outline({seed});
    const Level level = build_level(outline);
    for (std::size_t next = 1; next < level.landings.size(); ++next) {
      const Landing &from = level.landings[next - 1], &to = level.landings[next];
      ASSERT_GE(from.takeoff, from.time);
      ASSERT_GE(to.time - from.takeoff, 300ms);
      if (from.is_deck() || to.is_deck()) continue;
      const int move = to.column - from.column;
      ASSERT_LE(std::abs(move), 0.7 * 12 * rb::to_seconds(to.time - from.takeoff));
      ASSERT_GE(move * (level.targets()[to.target].lane - level.targets()[from.target].lane), 0);
    }
    for (int target = 0; target < std::ssize(level.spots); ++target) {
      const SongTime time = level.targets()[target].time;
      const Landing& last = level.landings[level.landing_at(time)];
      ASSERT_TRUE(level.spots[target].is_ring ? time >= last.takeoff : time == last.time);
    }
  }
}

TEST(Level, TheBallLandsOnTheBeatAndRingsTakeWhatIsBetween) {
  Outline outline;
  for (int eighth = 1; eighth < 16; ++eighth)
    outline.chart.targets.push_back(note(eighth * 250ms, eighth % 5));
  for (int beat = 0; beat < 9; ++beat) outline.beats.emplace_back(beat * 500ms);
  const Level level = build_level(outline);
  for (int target = 0; target < 15; ++target)
    EXPECT_EQ(level.spots[target].is_ring, target % 2 == 0) << target;
}

TEST(Level, ARepeatedNoteSoonLeavesItsColumn) {
  const Game game{outline_of({note(0s, 1), note(1s, 1), note(2s, 1), note(3s, 1), note(4s, 1)})};
  EXPECT_EQ(game.level.spots[3].x, game.level.spots[0].x);
  EXPECT_GT(std::abs(game.level.spots[4].x - game.level.spots[0].x), 1.5 * tile);
}

TEST(Sim, DistanceFromThePadsCentreIsTheGrade) {
  for (const auto& [distance, grade] : {std::pair{0.5, Grade::perfect},
                                        {-0.51, Grade::great},
                                        {1.0, Grade::great},
                                        {1.01, Grade::good},
                                        {-1.5, Grade::good},
                                        {1.51, Grade::miss}}) {
    Game game{outline_of({note(0s, 1)})};
    game.meet(0, distance);
    EXPECT_EQ(game.judge.grade(0), grade) << distance;
    EXPECT_EQ(game.state.fell, grade == Grade::miss);
  }
}

TEST(Sim, ARingIsHitWithinATileAndMissingItIsNoFall) {
  for (const double distance : {1.0, 1.01}) {
    Game game{outline_of({note(0s, 1), note(200ms, 2), note(400ms, 3)})};
    game.meet(0, 0);
    game.meet(1, distance);
    EXPECT_EQ(game.judge.grade(1) == Grade::miss, distance > 1);
    EXPECT_FALSE(game.state.fell);
  }
}

TEST(Sim, AFallCostsHealthACheckpointGivesSomeAndTheNextPadStillCounts) {
  Outline outline = outline_of({note(0s, 1), note(400ms, 2), note(800ms, 1)});
  outline.sections = {{0s, 700ms}, {700ms, 2s}};
  Game game{outline};
  game.meet(0, 3);
  game.meet(1, 3);
  EXPECT_EQ(game.judge.tally().health, 88);
  game.run_to(700ms);
  EXPECT_EQ(game.judge.tally().health, 98);
  game.meet(2, 0);
  EXPECT_EQ(game.judge.grade(2), Grade::perfect);
  EXPECT_FALSE(game.state.fell);
}

TEST(Sim, ARunPaysOnlyIfTheBallStaysOnIt) {
  for (const bool stays : {true, false}) {
    Game game{outline_of({note(0s, 1, 1s), note(1500ms, 3)})};
    game.meet(0, 0);
    game.run_to(1s, {{0s, steer_right, stays ? 0 : 1}});
    EXPECT_EQ(game.count(Event::Kind::hold), stays ? 1 : 0);
    EXPECT_EQ(game.judge.tally().health, full_health);
  }
}

TEST(Sim, NeitherKeysNorMouseSteerFasterThanTwelveTilesASecond) {
  for (const rb::Input input :
       {rb::Input{0s, steer_right, 1}, {0s, slide, std::numeric_limits<int>::max()}}) {
    Game game{outline_of({note(3s, 1)})};
    game.run_to(100ms, {input});
    const int before = game.state.x;
    game.run_to(350ms);
    EXPECT_EQ(game.state.x - before, 3 * tile);
    game.run_to(2s);
    EXPECT_EQ(in_tiles(game.state.x), 14.5);
  }
}

}  // namespace
}  // namespace game::bounce

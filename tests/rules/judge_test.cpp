#include <gtest/gtest.h>

#include <cmath>

#include "rules/calibration.hpp"
#include "rules/judge.hpp"
#include "rules/skill.hpp"
#include "support/outlines.hpp"

namespace game {
namespace {

constexpr auto any_key = [](int) { return true; };

Chart every_second(int count, Difficulty difficulty = Difficulty::normal) {
  Chart chart{difficulty};
  for (int i = 1; i <= count; ++i) chart.targets.push_back({i * 1s});
  return chart;
}

TEST(Judge, GradesByWindowsThatAreExactToTheSampleEachWay) {
  const Chart chart = every_second(1);
  const SongTime sample{1};
  const std::vector<std::tuple<SongTime, Grade, int>> cases{
      {45ms, Grade::perfect, 300}, {45ms + sample, Grade::great, 200},
      {90ms, Grade::great, 200},   {90ms + sample, Grade::good, 100},
      {135ms, Grade::good, 100},   {135ms + sample, Grade::none, 0}};
  for (const auto& [error, grade, score] : cases) {
    for (const int side : {-1, 1}) {
      Judge judge(chart);
      judge.expire(1s + side * error - sample);
      judge.press(1s + side * error, any_key);
      EXPECT_EQ(judge.grade(0), side > 0 && grade == Grade::none ? Grade::miss : grade);
      EXPECT_EQ(judge.tally().score, score);
    }
  }
}

TEST(Judge, APressTakesTheNearestUnjudgedTargetOfItsKey) {
  const Chart chart{Difficulty::expert, {{1000ms}, {1080ms}, {1160ms}}};
  Judge judge(chart);
  EXPECT_EQ(judge.press(1070ms, any_key), 1);
  EXPECT_EQ(judge.press(1070ms, [](int target) { return target != 0; }), 2);
  EXPECT_EQ(judge.press(1070ms, any_key), 0);
  EXPECT_EQ(judge.press(1070ms, any_key), std::nullopt);
  EXPECT_EQ(judge.tally().mean_error(), -10ms);
  EXPECT_EQ(judge.tally().early, 2);
  EXPECT_EQ(judge.tally().late, 1);
}

TEST(Judge, AStrayCostsHealthPointsAndTheComboOnlyNearTargets) {
  const Chart chart{Difficulty::normal, {{1s}, {9s}}};
  Judge judge(chart);
  judge.press(1s, any_key);
  judge.press(5s, any_key);
  EXPECT_EQ(judge.tally().combo, 1);
  judge.press(8700ms, any_key);
  EXPECT_EQ(judge.tally().combo, 0);
  EXPECT_EQ(judge.tally().health, 98);
  EXPECT_EQ(judge.tally().score, 200);
}

TEST(Judge, TheMultiplierRisesEveryTenHitsUpToFour) {
  const Chart chart = every_second(45);
  Judge judge(chart);
  for (const Target& target : chart.targets) judge.press(target.time, any_key);
  EXPECT_EQ(judge.tally().score, 300 * (10 + 20 + 30 + 4 * 15));
  EXPECT_EQ(judge.tally().best_combo, 45);
  EXPECT_EQ(judge.tally().rank(), 'S');
}

TEST(Judge, AMissCostsByDifficultyAndHitsHeal) {
  for (const auto& [difficulty, cost] : {std::pair{Difficulty::easy, 4}, std::pair{Difficulty::normal, 6},
                                         std::pair{Difficulty::hard, 8}, std::pair{Difficulty::expert, 10}}) {
    const Chart chart = every_second(4, difficulty);
    Judge judge(chart);
    judge.expire(2500ms);
    EXPECT_EQ(judge.tally().health, 100 - 2 * cost);
    judge.press(3s, any_key);
    judge.press(4100ms, any_key);
    EXPECT_EQ(judge.tally().health, 100 - 2 * cost + 3 + 2);
    EXPECT_EQ(judge.tally().accuracy(), 3333);
  }
}

TEST(Judge, StrikingAfterATouchCountsAsStrikingAlone) {
  const Chart chart = every_second(25);
  Judge touched(chart);
  Judge struck(chart);
  for (int target = 0; target < 25; ++target) {
    touched.touch(target, Grade::good, chart.targets[target].time);
    for (Judge* judge : {&touched, &struck}) judge->press(chart.targets[target].time + target * 4ms, any_key);
    EXPECT_EQ(touched.tally(), struck.tally());
  }
}

TEST(Outline, ANoteOfHalfASecondIsAHoldThatEndsBeforeTheNextTarget) {
  const Outline outline = test::outline_of({{1s, 499ms}, {2s, 500ms}, {3s, 5s}, {4s, 5s}, {4400ms}});
  EXPECT_EQ(outline.hold_end(0), 1s);
  EXPECT_EQ(outline.hold_end(1), 2500ms);
  EXPECT_EQ(outline.hold_end(2), 3880ms);
  EXPECT_EQ(outline.hold_end(3), 4s);
  EXPECT_EQ(outline.start(), -2s);
}

TEST(Skill, AHumanErrsMoreWhereTargetsComeFaster) {
  for (const auto& [per_second, sigma, wrong_keys] :
       {std::tuple{2, 0.035, 0.0}, std::tuple{6, 0.055, 0.04}}) {
    Chart chart;
    for (int i = 0; i < 100; ++i) chart.targets.push_back({SongTime(1s) * i / per_second});
    Skill skill(true, chart, 1);
    double squares = 0;
    double fumbles = 0;
    for (int i = 0; i < 20'000; ++i) {
      squares += std::pow(rb::to_seconds(skill.timing_error(50)), 2);
      fumbles += skill.fumbles(50) ? 1 : 0;
    }
    EXPECT_NEAR(std::sqrt(squares / 20'000), sigma, 0.001);
    EXPECT_NEAR(fumbles / 20'000, wrong_keys, 0.005);
  }
}

TEST(Calibration, TakesTheMedianAndRefusesFewOrErraticTaps) {
  std::vector<SongTime> taps;
  taps.reserve(25);
  for (int i = -11; i <= 11; ++i) taps.emplace_back(80ms + i * 2ms);
  EXPECT_EQ(calibrated_offset(taps), std::nullopt);
  taps.insert(taps.end(), {-200ms, 490ms});
  EXPECT_EQ(calibrated_offset(taps), 80ms);
  for (SongTime& tap : taps) tap *= 10;
  EXPECT_EQ(calibrated_offset(taps), std::nullopt);
}

}  // namespace
}  // namespace game

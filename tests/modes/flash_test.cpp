#include <gtest/gtest.h>

#include <numbers>

#include "filming.hpp"
#include "flash_meter.hpp"
#include "modes/modes.hpp"
#include "modes/raid/flash_guard.hpp"
#include "rasterbeat/gfx/shapes.hpp"
#include "support/outlines.hpp"

namespace game {
namespace {

using test::FlashMeter;

constexpr rb::Color black = rb::rgb(0), white = rb::rgb(0xFFFFFF);

// Two seconds of `paint(frame, phase)`, whose phase runs from 0 to 1 `rate` times a second.
FlashMeter measured(double rate, auto paint) {
  FlashMeter meter;
  for (int index = 0; index < 2 * FlashMeter::frames_per_second; ++index) {
    rb::Surface frame({324, 216});
    paint(frame, std::fmod(rate * index / FlashMeter::frames_per_second, 1));
    meter.watch(frame);
  }
  return meter;
}

FlashMeter blinking(double rate, rb::Rect area, rb::Color first, rb::Color second) {
  return measured(rate, [&](rb::Surface& frame, double phase) {
    rb::fill_rect(frame, area, phase < 0.5 ? first : second);
  });
}

TEST(FlashMeter, KeepsToTheRateAreaAndDepthOfTheRule) {
  const rb::Rect all{0, 0, 324, 216};
  EXPECT_EQ(blinking(3.4, all, black, white).general(), 100);
  EXPECT_EQ(blinking(3, all, black, white).general(), 0);
  EXPECT_EQ(blinking(10, {90, 60, 54, 36}, black, white).general(), 25);
  EXPECT_EQ(blinking(10, all, black, rb::rgb(0x606060)).general(), 100);
  EXPECT_EQ(blinking(10, all, black, rb::rgb(0x505050)).general(), 0);
  EXPECT_EQ(blinking(10, all, white, rb::rgb(0xE8E8E8)).general(), 0);
  const FlashMeter dim_red = blinking(10, all, rb::rgb(0x800000), rb::rgb(0x000080));
  EXPECT_EQ(dim_red.general(), 0);
  EXPECT_EQ(dim_red.red(), 100);
}

TEST(FlashMeter, CatchesSoftPulsesAndBarsThatSwapPlaces) {
  const auto pulse = [](rb::Surface& frame, double phase) {
    rb::fill_gradient(frame, frame.view().bounds(), rb::rgb(0x202020), rb::rgb(0xA0A0A0));
    rb::fill(frame, {white, static_cast<int>(80 + 20 * std::cos(2 * std::numbers::pi * phase))});
  };
  EXPECT_GT(measured(3.5, pulse).general(), 90);
  const auto bars = [](rb::Surface& frame, double phase) {
    for (int x = phase < 0.5 ? 0 : 6; x < 324; x += 12) rb::fill_rect(frame, {x, 0, 6, 216}, white);
  };
  EXPECT_EQ(measured(5, bars).general(), 50);
}

// Returns the meter's reading of a guarded strobe, and how many frames the guard changed.
std::pair<int, int> guarded(double rate, rb::Rect area, rb::Color color) {
  raid::FlashGuard guard;
  SongTime now{};
  int changed = 0;
  const FlashMeter meter = measured(rate, [&](rb::Surface& frame, double phase) {
    if (phase < 0.5) rb::fill_rect(frame, area, color);
    const rb::Color before = frame.view().at(0, 0);
    guard.protect(frame, now += SongTime(1s) / FlashMeter::frames_per_second);
    changed += frame.view().at(0, 0) != before;
  });
  return {meter.general(), changed};
}

TEST(FlashGuard, TamesAnyStrobe) {
  rb::Random random{1};
  for (int strobe = 0; strobe < 24; ++strobe) {
    const rb::Rect area{random.below(200), random.below(130), random.between(50, 324),
                        random.between(40, 216)};
    const rb::Color color = strobe % 2 == 0 ? white : rb::rgb(random.below(1 << 24));
    EXPECT_LE(guarded(random.between(31, 300) / 10.0, area, color).first, FlashMeter::limit) << strobe;
  }
}

TEST(FlashGuard, LeavesWhatIsSlowSmallOrFaintAlone) {
  EXPECT_EQ(guarded(2, {0, 0, 324, 216}, white).second, 0);
  EXPECT_EQ(guarded(10, {90, 60, 40, 30}, white).second, 0);
  EXPECT_EQ(guarded(10, {0, 0, 324, 216}, rb::rgb(0x484848)).second, 0);
}

class Flashing : public testing::TestWithParam<std::string_view> {
 protected:
  static void SetUpTestSuite() { setenv("RASTERBEAT_ASSETS", test::project_path("assets").c_str(), 1); }

  void TearDown() override {
    RecordProperty("general", worst_general_);
    RecordProperty("red", worst_red_);
  }

  // Films the busiest seconds, played well at the usual speed and mashed at the highest.
  void expect_safe(const rb::Song& song, const Outline& outline) {
    constexpr SongTime length = 5s;
    const Judge judge(outline.chart);
    const SongTime start = std::ranges::max(outline.chart.targets, {}, [&](const Target& target) {
                             return judge.first_from(target.time + length) - judge.first_from(target.time);
                           }).time;
    const Mode& mode = mode_named(GetParam());
    for (const auto& [bot, look_ahead] : {std::pair{BotKind::perfect, 1500}, {BotKind::random, 600}}) {
      Filming filming(mode, song, outline,
                      {.display = mode.display, .settings = {.look_ahead_ms = look_ahead}}, bot);
      filming.at(start - 1s);
      FlashMeter meter;
      for (SongTime time = start; time < start + length; time += SongTime(1s) / FlashMeter::frames_per_second)
        meter.watch(filming.at(time));
      SCOPED_TRACE(testing::Message()
                   << song.title << ", seed " << outline.seed << ", " << look_ahead << " ms");
      EXPECT_LE(meter.red(), FlashMeter::limit);
      const int general = meter.general();
      EXPECT_LE(general, FlashMeter::limit);
      worst_general_ = std::max(worst_general_, general);
      worst_red_ = std::max(worst_red_, meter.red());
    }
  }

 private:
  int worst_general_ = 0, worst_red_ = 0;
};

TEST_P(Flashing, StaysUnderTheThresholdsInTheFastestBundledSongInEveryPlace) {
  const rb::Song song = test::song_at(test::project_path("assets/songs/copper-run.mod"));
  Outline outline = test::outline_of(song, Difficulty::expert);
  for (int place = 0; place < 5; ++place) {
    outline.seed = std::uint64_t{1031} * place;
    expect_safe(song, outline);
  }
}

// Eight parts strike together ten times a second, and each time is a beat and a new section.
TEST_P(Flashing, StaysUnderTheThresholdsAt600BeatsAMinute) {
  rb::Song song;
  song.length = 12s;
  song.parts.resize(8, {.channel = 1, .program = 0});
  for (int index = 0; index < 8 * 120; ++index) {
    const SongTime time = 100ms * (index / 8);
    song.notes.push_back({time, 40ms, static_cast<std::uint16_t>(index % 8),
                          static_cast<std::uint8_t>(40 + index * 7 % 45), 100, 100});
    if (index % 8 == 0) song.beats.push_back(time);
    if (index % 32 == 0) song.bars.push_back(time);
  }
  rb::analyse(song);
  Outline outline = test::outline_of(song, Difficulty::expert);
  outline.sections.clear();
  for (int index = 0; index < 120; ++index)
    outline.sections.push_back({100ms * index, 100ms * (index + 1), index % 3, 100});
  expect_safe(song, outline);
}

TEST_P(Flashing, StaysUnderTheThresholdsInTheFastestPackagedSongs) {
  const auto paths = test::packaged_songs();
  if (paths.empty()) GTEST_SKIP() << "RASTERBEAT_SONGS is not set";
  std::vector<rb::Song> songs(paths.size());
  std::ranges::transform(paths, songs.begin(), test::song_at);
  const auto expect_fastest_safe = [&](auto count) {
    const rb::Song& song = *std::ranges::max_element(
        songs, {}, [&](const rb::Song& one) { return count(one) / rb::to_seconds(one.length); });
    expect_safe(song, test::outline_of(song, Difficulty::expert));
  };
  expect_fastest_safe([](const rb::Song& song) { return static_cast<double>(song.beats.size()); });
  expect_fastest_safe([](const rb::Song& song) {
    return static_cast<double>(make_chart(song, Difficulty::expert).targets.size());
  });
}

INSTANTIATE_TEST_SUITE_P(, Flashing, testing::ValuesIn(mode_names()),
                         [](const auto& mode) { return std::string(mode.param); });

}  // namespace
}  // namespace game

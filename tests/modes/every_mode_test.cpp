#include <gtest/gtest.h>

#include <set>

#include "filming.hpp"
#include "modes/modes.hpp"
#include "rasterbeat/io/assets.hpp"

#include "support/allocations.hpp"
#include "support/outlines.hpp"
#include "support/simd.hpp"

namespace game {
namespace {

class EveryMode : public testing::TestWithParam<std::string_view> {
 protected:
  static void SetUpTestSuite() { setenv("RASTERBEAT_ASSETS", test::project_path("assets").c_str(), 1); }

  static const Mode& mode() { return mode_named(GetParam()); }

  static Replay played(const Outline& outline, BotKind bot, SongTime frame = 1s) {
    Playthrough game(mode(), outline, bot);
    game.finish(frame);
    return game.replay();
  }

  const rb::Song song_ = test::song_at(test::project_path("assets/songs/night-ferry.mid"));
};

std::vector<rb::Color> pixels_of(rb::ConstSurfaceView view) { return {view.row(0), view.row(view.height)}; }

TEST_P(EveryMode, ThePerfectBotHitsEveryTargetOfAnyChart) {
  for (int seed = 0; seed < 120; ++seed) {
    const Outline outline = test::random_outline(seed);
    const Replay game = played(outline, BotKind::perfect);
    EXPECT_TRUE(game.cleared) << "seed " << seed;
    EXPECT_EQ(game.tally.hit(), std::ssize(outline.chart.targets)) << "seed " << seed;
  }
}

// Practice keeps one section's targets, and the rest of the outline whole.
TEST_P(EveryMode, PlaysAndDrawsAnySectionByItself) {
  const Outline whole = test::outline_of(song_, Difficulty::hard);
  std::vector<std::pair<SongTime, SongTime>> spans{
      {whole.chart.targets[99].time, whole.chart.targets[100].time}};
  for (const rb::Section& section : whole.sections) spans.emplace_back(section.start, section.end);
  for (const auto& span : spans) {
    Outline outline = whole;
    std::erase_if(outline.chart.targets, [&](const Target& target) {
      return target.time < span.first || target.time >= span.second;
    });
    if (outline.chart.targets.empty()) continue;
    Filming filming(mode(), song_, outline, {.size = {160, 120}}, BotKind::perfect);
    for (SongTime time = outline.start(); !filming.game.over(); time += 700ms) {
      const rb::ConstSurfaceView frame = filming.at(time);
      ASSERT_GT(std::set(frame.row(60), frame.row(120)).size(), 6U) << rb::to_seconds(time);
    }
    EXPECT_EQ(filming.game.judge().tally().hit(), std::ssize(outline.chart.targets))
        << rb::to_seconds(span.first);
    EXPECT_TRUE(played(outline, BotKind::perfect).cleared) << rb::to_seconds(span.first);
  }
}

TEST_P(EveryMode, FillsAFrameOfAnyShapeAsIfItHadAlwaysHadIt) {
  const Outline outline = test::outline_of(song_, Difficulty::hard);
  const auto drawn = [](Playthrough& game, rb::Size size, rb::Color before) {
    rb::Surface frame(size, before), hud({160, 120});
    const Pen pen(size.height < 120 || size.width < 160 ? hud : frame, rb::Display::rgb565);
    game.world().draw(frame, {game.now(), game.judge(), pen});
    return pixels_of(frame);
  };
  const auto opened = [&](int field_of_view) {
    auto game = std::make_unique<Playthrough>(mode(), outline, BotKind::perfect);
    game->world().open_view(song_, {.field_of_view = field_of_view});
    game->advance_to(30s);
    game->advance_to(30s);
    return game;
  };
  for (const int field_of_view : {50, 110}) {
    const auto resized = opened(field_of_view);
    for (const rb::Size size : {rb::Size{480, 360}, {1280, 360}, {840, 360}, {160, 120}, {360, 780}}) {
      drawn(*resized, {size.height / 100, size.width / 200}, 0);
      EXPECT_TRUE(drawn(*resized, size, 0) == drawn(*opened(field_of_view), size, 0xFFFF))
          << size.width << " at " << field_of_view;
    }
  }
}

TEST_P(EveryMode, ThePerfectBotFinishesEveryBundledMap) {
  for (const std::string_view name : mode().maps.bundled) {
    const Outline outline{.map = mode().maps.read(rb::asset_path(name).string())};
    EXPECT_EQ(mode().maps.faults(outline.map), std::vector<std::string>()) << name;
    const Replay game = decode_replay(encode_replay(played(outline, BotKind::perfect)), name);
    EXPECT_TRUE(game.cleared) << name;
    EXPECT_EQ(first_difference(mode(), game), std::nullopt) << name;
  }
}

TEST_P(EveryMode, TheBotsMeetTheirTableOnThePackagedSongs) {
  const auto paths = test::packaged_songs();
  if (paths.empty()) GTEST_SKIP() << "RASTERBEAT_SONGS is not set";
  std::array<int, 4> human_clears{}, accuracy{}, idle_fails{};
  int long_songs = 0;
  for (const auto& path : paths) {
    const rb::Song song = test::song_at(path);
    long_songs += static_cast<int>(song.length > 30s);
    for (int level = 0; level < 4; ++level) {
      SCOPED_TRACE(path.filename().string() + " on " + std::string(difficulty_names[level]));
      const Outline outline = test::outline_of(song, static_cast<Difficulty>(level));
      const Replay perfect = played(outline, BotKind::perfect);
      EXPECT_TRUE(perfect.cleared);
      EXPECT_EQ(perfect.tally.hit(), std::ssize(outline.chart.targets));
      const Replay human = played(outline, BotKind::human);
      human_clears[level] += static_cast<int>(human.cleared);
      accuracy[level] += human.tally.accuracy();
      EXPECT_LT(3 * played(outline, BotKind::random).tally.score, human.tally.score);
      idle_fails[level] += static_cast<int>(song.length > 30s && !played(outline, BotKind::idle).cleared);
    }
  }
  for (int level = 0; level < 2; ++level)
    EXPECT_GE(100 * human_clears[level], 98 * std::ssize(paths)) << level;
  for (int level = 1; level < 4; ++level) {
    EXPECT_LT(accuracy[level], accuracy[level - 1]) << level;
    EXPECT_GE(100 * idle_fails[level], 95 * long_songs) << level;
  }
}

TEST_P(EveryMode, AReplayGivesOneHashAtFiftyFrameRatesOnEveryTarget) {
  const Outline outline = test::outline_of(song_, Difficulty::hard);
  const Replay replay = decode_replay(encode_replay(played(outline, BotKind::human)), "a.rbr");
  for (int i = 0; i < 50; ++i) {
    Playthrough game(mode(), replay);
    game.finish(SongTime(1s) / (24 + (500 - 24) * i / 49));
    EXPECT_EQ(game.hash(), replay.hash);
  }
  test::on_every_target([&] { EXPECT_EQ(played(outline, BotKind::human, 7ms).hash, replay.hash); });
  EXPECT_NE(played(outline, BotKind::perfect).hash, replay.hash);
}

TEST_P(EveryMode, AWarmFrameAllocatesNothing) {
  Filming filming(mode(), song_, test::outline_of(song_, Difficulty::hard), {.display = mode().display});
  filming.at(filming.game.now());
  for (SongTime time = filming.game.now(); time < 8s; time += 100ms) filming.at(time);
  EXPECT_EQ(test::count_allocations([&] {
              for (SongTime time = 8s; time < song_.length + 3s; time += 100ms) filming.at(time);
            }),
            0);
}

TEST_P(EveryMode, DrawsTheSamePixelsOnEveryTarget) {
  std::set<std::vector<rb::Color>> frames;
  test::on_every_target([&] {
    Filming filming(mode(), song_, test::outline_of(song_, Difficulty::hard), {.size = {333, 187}});
    filming.at(29'900ms);
    frames.insert(pixels_of(filming.at(30s)));
  });
  EXPECT_EQ(frames.size(), 1U);
}

TEST_P(EveryMode, FillsEachDisplayWithinItsColours) {
  using rb::Display;
  for (const auto& [display, most] : {std::pair{Display::rgb333, 512U}, std::pair{Display::idx4, 16U},
                                      std::pair{Display::mono, 2U}, std::pair{Display::cpc, 16U}}) {
    Filming filming(mode(), song_, test::outline_of(song_, Difficulty::hard), {.display = display});
    const rb::ConstSurfaceView frame = filming.at(30s);
    const std::set<rb::Color> colours(frame.row(0), frame.row(frame.height));
    EXPECT_EQ(frame.size(), rb::frame_size(display));
    EXPECT_LE(colours.size(), most);
    EXPECT_GE(colours.size(), std::min(most, 6U));
  }
}

INSTANTIATE_TEST_SUITE_P(, EveryMode, testing::ValuesIn(mode_names()),
                         [](const auto& mode) { return std::string(mode.param); });

}  // namespace
}  // namespace game

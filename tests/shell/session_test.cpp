#include "shell/session.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "modes/ride/ride.hpp"
#include "shell/calibrator.hpp"
#include "support/allocations.hpp"
#include "support/host.hpp"
#include "support/outlines.hpp"

namespace game {
namespace {

using rb::HostEvent;
using rb::HostTime;
using rb::Key;
using test::Host;

constexpr std::array lane_keys{Key::d, Key::f, Key::space, Key::j, Key::k};
constexpr rb::Size small{160, 120};

class Playing : public testing::Test {
 protected:
  static void SetUpTestSuite() { setenv("RASTERBEAT_ASSETS", test::project_path("assets").c_str(), 1); }

  SessionOptions options(const Settings& settings = {}, std::optional<BotKind> bot = {}) {
    const auto attempt = [this, bot, settings] {
      return Attempt{.game = std::make_unique<Playthrough>(ride::mode, outline_, bot),
                     .song = song_,
                     .stage = {.size = small, .settings = settings},
                     .speed_percent = speed_percent_};
    };
    return {.watching = bot.has_value(), .new_attempt = attempt, .on_end = [this](const Playthrough& game) {
              ended_.push_back(game.replay());
            }};
  }

  HostTime host_time_of(int target) const {
    return std::chrono::round<HostTime>(outline_.chart.targets[target].time - outline_.start());
  }

  void tap_targets(Host& host, int first, int end, HostTime late) const {
    for (int i = first; i < end; ++i)
      host.tap(lane_keys[outline_.chart.targets[i].lane], host_time_of(i) + late);
  }

  std::shared_ptr<rb::Song> song_ =
      std::make_shared<rb::Song>(test::song_at(test::project_path("assets/songs/skipping-stones.mod")));
  Outline outline_ = test::outline_of(*song_, Difficulty::easy);
  std::vector<Replay> ended_;
  Speakers speakers_;
  int speed_percent_ = 100;
};

TEST_F(Playing, PressesAreJudgedAtTheirOwnTimeLessTheAudioOffset) {
  Session session(speakers_, options({.audio_offset_ms = 100, .video_offset_ms = 40}));
  Host host{session};
  tap_targets(host, 0, 10, 107ms);
  host.run_until(host_time_of(9) + 200ms);
  EXPECT_EQ(session.game().judge().tally().perfect, 10);
  EXPECT_NEAR(rb::to_seconds(session.game().judge().tally().mean_error()), 0.007, 0.0001);
}

TEST_F(Playing, ASlowedSongIsJudgedWhenItIsHeard) {
  speed_percent_ = 50;
  Session session(speakers_, options({.audio_offset_ms = 100}));
  Host host{session};
  for (int i = 0; i < 10; ++i)
    host.tap(lane_keys[outline_.chart.targets[i].lane], 2 * host_time_of(i) + 100ms);
  host.run_until(2 * host_time_of(9) + 200ms);
  EXPECT_EQ(session.game().judge().tally().perfect, 10);
  EXPECT_LT(std::chrono::abs(session.game().judge().tally().mean_error()), 1ms);
}

TEST_F(Playing, AChosenKeyTakesThePlaceOfTheUsualOne) {
  outline_ = test::outline_of({{1s}, {2s}, {3s}});

  Session session(speakers_, options({.bindings = {{"ride_keys", {{"lane-3", Key::b}}}}}));
  Host host{session};
  host.tap(Key::b, host_time_of(0));
  host.tap(Key::space, host_time_of(1));
  host.tap(Key::pad_x, host_time_of(2));
  host.run_until(host_time_of(2) + 200ms);
  EXPECT_EQ(session.game().judge().grade(0), Grade::perfect);
  EXPECT_EQ(session.game().judge().grade(1), Grade::good);  // Flown through, but not struck.
  EXPECT_EQ(session.game().judge().grade(2), Grade::perfect);
}

TEST_F(Playing, APauseHoldsTheSongAndCountsBackIn) {
  Session session(speakers_, options());
  Host host{session};
  host.tap(Key::escape, 2s);
  host.tap(Key::escape, 10s);
  host.run_until(11'400ms);
  EXPECT_EQ(session.game().now(), outline_.start() + 2s);
  tap_targets(host, 0, 5, 9500ms);
  host.run_until(host_time_of(4) + 9600ms);
  EXPECT_EQ(session.game().judge().tally().perfect, 5);
  EXPECT_LT(std::chrono::abs(session.game().judge().tally().mean_error()), 1ms);
}

TEST_F(Playing, AKeyHeldThroughTheCountIsDownWhenTheSongGoesOn) {
  Session session(speakers_, options());
  Host host{session};
  host.tap(Key::escape, 1s);
  host.tap(Key::escape, 2s);
  host.tap(Key::right, 2100ms);
  host.events.push_back({2200ms, HostEvent::Kind::key_down, Key::left});
  host.run_until(4s);
  std::vector<rb::Input> presses = session.game().replay().inputs;
  std::erase_if(presses, [](const rb::Input& input) { return input.value == 0; });
  ASSERT_EQ(presses.size(), 1U);
  EXPECT_EQ(presses[0].control, std::ranges::find(ride::mode.bindings, Key::left, &Binding::key)->control);
  EXPECT_LT(std::chrono::abs(presses[0].time - outline_.start() - 1s), 30ms);
}

TEST_F(Playing, HoldingRRetriesAndATapDoesNot) {
  Session session(speakers_, options());
  Host host{session};
  host.tap(Key::r, 1s);
  host.events.push_back({5s, HostEvent::Kind::key_down, Key::r});
  host.run_until(5200ms);
  EXPECT_TRUE(ended_.empty());
  host.run_until(5400ms);
  EXPECT_EQ(ended_.size(), 1U);
  EXPECT_LT(session.game().now(), outline_.start() + 200ms);
}

TEST_F(Playing, AFailedGameEndsOnceAndEscapeLeaves) {
  Session session(speakers_, options());
  Host host{session};
  while (!session.game().over()) host.run_until(host.now + 1s);
  host.tap(Key::escape, host.now + 1s);
  host.run_until(host.now + 2s);
  EXPECT_FALSE(host.running);
  ASSERT_EQ(ended_.size(), 1U);
  EXPECT_EQ(ended_[0].tally.rank(), 'F');
  EXPECT_EQ(first_difference(ride::mode, ended_[0]), std::nullopt);
}

TEST_F(Playing, EnterSkipsALongRestToThreeSecondsBeforeItsEnd) {
  outline_ = test::outline_of({{1s}, {30s}});
  Session session(speakers_, options());
  Host host{session};
  host.tap(Key::enter, 5s);
  host.tap(Key::space, 8s);
  host.run_until(8100ms);
  EXPECT_EQ(session.game().judge().grade(1), Grade::perfect);
}

TEST_F(Playing, TheTuneDropsByEighteenDecibelsOnAMissUntilTheNextHit) {
  const auto sound_when = [&](std::optional<int> skipped) {
    Speakers speakers;
    Session session(speakers, options({.effect_volume = 0, .hit_volume = 0}));
    Host host{session};
    for (int i = 0; i < 30; ++i) {
      if (i != skipped) tap_targets(host, i, i + 1, 0s);
    }
    host.run_until(host_time_of(30));
    return host.sound;
  };
  int skipped = 20;
  while (outline_.chart.targets[skipped].lane == outline_.chart.targets[skipped - 1].lane) ++skipped;
  const std::vector<std::int16_t> whole = sound_when({});
  const std::vector<std::int16_t> dropped = sound_when(skipped);

  rb::Mixer mixer;
  const std::vector<bool> tune = tune_notes(*song_, outline_.chart);
  mixer.play(*song_, {.groups = {tune.begin(), tune.end()}, .from = outline_.start()});
  mixer.set_group_gain(0, 0);
  std::vector<std::int16_t> tune_alone(whole.size());
  mixer.render(tune_alone, {});

  const auto tune_left = [&](HostTime from, HostTime to) {
    double taken = 0;
    double power = 0;
    for (auto i = 2 * std::chrono::round<SongTime>(from).count();
         i < 2 * std::chrono::round<SongTime>(to).count(); ++i) {
      taken += (whole[i] - dropped[i]) * double(tune_alone[i]);
      power += tune_alone[i] * double(tune_alone[i]);
    }
    return 1 - taken / power;
  };
  const HostTime next_hit = host_time_of(skipped + 1);
  EXPECT_NEAR(tune_left(0s, host_time_of(skipped) + 135ms), 1, 0.001);
  EXPECT_NEAR(20 * std::log10(tune_left(host_time_of(skipped) + 190ms, next_hit)), -18, 0.5);
  EXPECT_NEAR(tune_left(next_hit + 30ms, next_hit + 1s), 1, 0.01);
}

TEST_F(Playing, AWarmFrameWithItsSoundAllocatesNothing) {
  Session session(speakers_, options({}, BotKind::human));
  Host host{session};
  host.run_until(5s);
  host.sound.reserve(4 * host.sound.size());
  EXPECT_EQ(test::count_allocations([&] { host.run_until(15s); }), 0);
}

TEST_F(Playing, CalibrationMeasuresSoundAndPictureApart) {
  Settings measured;
  Calibrator calibrator(speakers_, {small}, [&](const Settings& settings) { measured = settings; });
  Host host{calibrator};
  for (int beat = 1; beat <= 48; ++beat)
    host.tap(Key::space, beat * 700ms + (beat <= 24 ? 120ms : 30ms) + (beat % 3 - 1) * 9ms);
  host.run_until(35s);
  EXPECT_EQ(measured, (Settings{.audio_offset_ms = 120, .video_offset_ms = 30}));
}

}  // namespace
}  // namespace game

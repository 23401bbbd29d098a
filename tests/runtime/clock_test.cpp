#include "rasterbeat/runtime/clock.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "rasterbeat/core/random.hpp"

namespace rb {
namespace {

using std::chrono::microseconds;

// A sound card whose crystal drifts, and whose callbacks come up to 4 ms late and at times much later.
struct Device {
  double speed = 1;
  int buffer = 256;
  Random random{7};
  HostTime lost{};
  std::int64_t blocks = 0;
  HostTime next_callback{};
  std::optional<AudioPosition> position;

  double true_seconds(HostTime now) const { return to_seconds(now - lost) * speed; }

  void run_until(HostTime now) {
    while (next_callback <= now) {
      position = {SongTime{blocks++ * buffer}, next_callback};
      const auto due = lost + HostTime(std::llround(1e9 * blocks * buffer / sample_rate / speed));
      const microseconds late(random.below(random.percent(1) ? 15'000 : 4'000));
      next_callback = std::max(next_callback, due + late);
    }
  }

  void stall(HostTime length) {
    lost += length;
    next_callback += length;
  }
};

struct Game {
  Device device;
  SongClock clock{0s};
  HostTime now{};

  // Runs at about 60 frames a second, and returns the clock's worst distance from the sound, in seconds.
  double run(HostTime length) {
    double worst = 0;
    for (const HostTime end = now + length; now < end;) {
      now += microseconds(device.random.between(15'000, 18'500));
      device.run_until(now);
      const SongTime before = clock.time();
      EXPECT_GE(clock.advance(now, device.position), before);
      worst = std::max(worst, std::abs(to_seconds(clock.time()) - device.true_seconds(now)));
    }
    return worst;
  }
};

TEST(SongClock, StaysWithinTwoMillisecondsOfAJitteryDriftingDeviceForTenMinutes) {
  for (const double speed : {0.999, 1.0, 1.001}) {
    for (const int buffer : {256, 512}) {
      Game game{{speed, buffer}};
      game.run(500ms);
      EXPECT_LT(game.run(10min), 0.002) << "speed " << speed << ", buffer " << buffer;
    }
  }
}

TEST(SongClock, WaitsOutAStallAndRecovers) {
  for (const HostTime stall : {HostTime(20ms), HostTime(80ms), HostTime(3s)}) {
    Game game;
    game.run(5s);
    const SongTime before = game.clock.time();
    game.device.stall(stall);
    game.run(stall);
    EXPECT_LT(game.clock.time() - before, 150ms);
    game.run(1s);
    EXPECT_LT(game.run(5s), 0.002);
  }
}

TEST(SongClock, StandsAtItsStartUntilSoundPlays) {
  SongClock clock(-3s);
  EXPECT_EQ(clock.advance(10s, std::nullopt), -3s);
  EXPECT_EQ(clock.advance(11s, AudioPosition{-3s, 10'990ms}), -2990ms);
  EXPECT_EQ(clock.at(10'996ms), -2994ms);
}

TEST(SongClock, HalvesASmallErrorInSixtyMillisecondsAndSnapsALargeOne) {
  for (const int frame : {2, 15, 30}) {
    SongClock clock;
    clock.advance(0s, AudioPosition{0s, 0s});
    for (int now = frame; now <= 60; now += frame)
      clock.advance(now * 1ms, AudioPosition{now * 1ms + 20ms, now * 1ms});
    EXPECT_NEAR(to_seconds(clock.time()), 0.070, 0.0012) << frame;
    EXPECT_EQ(clock.advance(70ms, AudioPosition{130ms, 70ms}), 130ms);
  }
}

}  // namespace
}  // namespace rb

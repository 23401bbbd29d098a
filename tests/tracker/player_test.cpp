#include <gtest/gtest.h>

#include <complex>
#include <cstring>

#include "audio/module_kernel.hpp"
#include "modules.hpp"
#include "rasterbeat/core/random.hpp"
#include "support/files.hpp"
#include "support/simd.hpp"

namespace test {
namespace {

using namespace rb::literals;
using namespace rb::tracker;
using Sound = std::vector<float>;

// A sample as the file has it, and as the mixer wants it.
struct Recording {
  std::vector<std::int8_t> plain;
  int loop_length = 0;
  Sample prepared;

  int at(std::int64_t index) const {
    const auto end = std::ssize(plain);
    if (index < end) return plain[index];
    return loop_length == 0 ? 0 : plain[end - loop_length + (index - end) % loop_length];
  }

  explicit Recording(rb::Random& random) : plain(random.between(4, random.percent(50) ? 40 : 3000)) {
    for (auto& value : plain) value = static_cast<std::int8_t>(random.next());
    loop_length = random.percent(70) ? random.between(2, std::ssize(plain)) : 0;
    prepared = {.end = static_cast<int>(plain.size()), .loop_length = loop_length};
    for (int i = 0; i < prepared.end + Sample::run_on + Sample::padding; ++i) prepared.data.push_back(at(i));
  }
};

// The oracle: one frame of one voice at a time.
void add_plainly(const Recording& recording, const Strand& strand, bool interpolate, Sound& stereo) {
  for (int frame = 0; frame < std::ssize(stereo) / 2; ++frame) {
    const std::int64_t position = strand.voice->position + std::int64_t{frame} * strand.voice->step;
    const int weight = interpolate ? position / 256 % 256 : 0;
    const float value =
        recording.at(position >> 16) * (255 - weight) + recording.at((position >> 16) + 1) * weight;
    const auto now = [&](const Ramp& ramp) {
      return ramp.start + ramp.slope * (ramp.first + static_cast<float>(frame));
    };
    stereo[2 * frame] += value * (now(strand.left) * now(strand.group));
    stereo[2 * frame + 1] += value * (now(strand.right) * now(strand.group));
  }
}

TEST(Kernel, MatchesThePlainMixerOnEveryTarget) {
  on_every_target([] {
    rb::Random random{3};
    for (int trial = 0; trial < 400; ++trial) {
      const bool interpolate = random.percent(85), ramped = random.percent(40);
      const auto ramp = [&] {
        return Ramp{random.uniform(0, 1), ramped ? random.uniform(-0.01, 0.01) : 0,
                    static_cast<float>(random.below(64))};
      };
      Sound expected(2 * random.between(1, max_block_frames)), actual(expected.size(), NAN);
      std::vector<Strand> strands(random.below(7));
      std::vector<Voice> voices(strands.size());
      std::vector<Recording> recordings;
      recordings.reserve(strands.size());
      for (std::size_t i = 0; i < strands.size(); ++i) {
        const Sample& sample = recordings.emplace_back(random).prepared;
        // The middle range lies on both sides of the widest step that the vector path takes.
        const std::array steps{random.below(61'000), random.between(61'160, 61'170), random.below(400'000)};
        voices[i] = {
            .sample = &sample, .position = random.below(sample.end << 16), .step = steps.at(random.below(3))};
        strands[i] = {&voices[i], ramp(), ramp(), ramp()};
        add_plainly(recordings[i], strands[i], interpolate, expected);
      }
      mix_strands(strands, interpolate, actual);
      ASSERT_EQ(actual, expected) << "trial " << trial;
    }
  });
}

rb::Song bundled(std::string_view name = "a.mod") {
  return rb::read_song(bytes_of(project_path("assets/songs/copper-run.mod")), name);
}

TEST(ModPlayer, GivesTheSameBitsOnEveryTargetAndInAnyBlocks) {
  for (const rb::Song& song : {bundled(), bundled("a.tkm")}) {
    const Sound first = play(song, 200'000, {.from = 20s});
    std::size_t block_frames = 1;
    on_every_target([&] {
      const Sound again = play(song, 200'000, {.from = 20s}, all_gains(1), block_frames *= 13);
      EXPECT_EQ(std::memcmp(again.data(), first.data(), first.size() * sizeof(float)), 0);
    });
  }
}

TEST(ModPlayer, StartsAnywhereAsIfItHadPlayedUpToThere) {
  const Sound whole = play(bundled(), 300'000);
  for (const int from : {1, 5'790, 123'457}) {
    EXPECT_EQ(play(bundled(), 300'000 - from, {.from = rb::SongTime(from)}),
              Sound(whole.begin() + 2 * from, whole.end()));
  }
}

double hertz(const Sound& sound) {
  int rises = 0;
  const float half = std::ranges::max(sound) / 2;
  bool high = false;
  for (const float value : sound) {
    rises += !high && value > half ? 1 : 0;
    high = value > half || (high && value > -half);
  }
  return 1.0 * rises * rb::sample_rate / sound.size();
}

float steepest(const Sound& sound) {
  float step = 0;
  for (std::size_t i = 1; i < sound.size(); ++i) step = std::max(step, std::abs(sound[i] - sound[i - 1]));
  return step;
}

TEST(ModPlayer, PlaysAtAPalAmigasPitchAndHssAnOctaveHigherInMono) {
  const Mod mod{{{0, 0, 428, 1}}};
  EXPECT_NEAR(hertz(mono(play(mod.song(), 4 * rb::sample_rate))), 8287.1 / 32, 0.3);
  const Sound hss = play(mod.song("a.tkm"), 4 * rb::sample_rate);
  EXPECT_NEAR(hertz(mono(hss)), 16726.0 / 32, 0.3);
  EXPECT_EQ(hss[2000], hss[2001]);
}

TEST(ModPlayer, ChannelsRunLeftRightRightLeft) {
  for (int channel = 0; channel < 4; ++channel) {
    const Sound stereo = play(Mod{{{0, channel, 428, 1}}, {block(1000)}}.song(), 200);
    EXPECT_FLOAT_EQ(stereo[398] / stereo[399], channel == 0 || channel == 3 ? 3 : 1 / 3.0F);
  }
}

TEST(ModPlayer, E0xSwitchesTheAmigasFilterButNotAPcs) {
  // A tone of four samples, whose pitch is a quarter of the rate.
  const Instrument shrill{.data = {0, 100, 0, -100}, .loop_length = 4};
  for (const int period : {856, 428, 214, 135}) {
    const double turn = 2 * std::numbers::pi * 3'546'895 / period / 4 / rb::sample_rate;
    const auto level = [&](const Sound& sound, int row) {
      std::complex<double> sum;
      for (int i = 0; i < 3 * row_frames; ++i)
        sum += std::polar<double>(1, turn * i) * double{sound[row * row_frames + i]} *
               std::sin(std::numbers::pi * i / (3 * row_frames));
      return 20 * std::log10(std::abs(sum));
    };
    Mod mod{{{0, 0, period, 1}, {4, 1, 0, 0, 0xE00}, {8, 2, 0, 0, 0xE01}}, {shrill}};
    const Sound amiga = mono(play(mod.song(), 12 * row_frames));
    const double over_corner = turn * rb::sample_rate / (2 * std::numbers::pi * 3275);
    EXPECT_NEAR(level(amiga, 5) - level(amiga, 1), -10 * std::log10(1 + std::pow(over_corner, 4)), 1)
        << period;
    EXPECT_NEAR(level(amiga, 9), level(amiga, 1), 0.01) << period;
    EXPECT_EQ(amiga, mono(play(mod.song(), 12 * row_frames, {}, all_gains(1), 37)));
    const Sound late = mono(play(mod.song(), 4 * row_frames, {.from = rb::SongTime(5 * row_frames)}));
    EXPECT_NEAR(level(late, 0), level(amiga, 5), 0.01) << period;
    mod.signature = "6CHN";
    mod.channels = 6;
    const Sound pc = mono(play(mod.song(), 12 * row_frames));
    EXPECT_NEAR(level(pc, 5), level(pc, 1), 0.01) << period;
  }
}

TEST(ModPlayer, DoesNotClickAtStartsCutsSeamsOrEnds) {
  const Mod mod{{{0, 0, 428, 1},
                 {1, 0, 428, 1, 0xEC3},
                 {2, 0, 381, 1, 0xE92},
                 {3, 0, 428, 2},
                 {5, 0, 428, 2},
                 {7, 0, 428, 1, 0xD00}},
                {sine(), block(1200)}};
  const Sound sound = mono(play(mod.song(), 12 * row_frames));
  EXPECT_LT(steepest(sound), 0.07 * std::ranges::max(sound)) << "the sine itself moves by 4% of its peak";
  EXPECT_EQ(sound.back(), 0);
}

// The same music for our player and for libxmp's: short notes of two instruments, through many tempos.
class AnyTracker : public testing::TestWithParam<std::string> {
 protected:
  static rb::Song song_of(std::vector<Entry> entries, const std::vector<Instrument>& instruments,
                          int orders = 1) {
    if (GetParam() != "xm")
      return Mod{entries, instruments, std::vector<int>(orders, 0)}.song("a." + GetParam());
    for (Entry& entry : entries) entry.period = entry.period == 0 ? 0 : 49;
    return rb::read_song(xm_file(entries, instruments, orders), "a");
  }

  static rb::Song blips(int orders) {
    std::vector<Entry> entries;
    for (int row = 2; row < 64; row += 4)
      entries.push_back({row, 0, 428, 1 + row / 4 % 2, 0xF50 + row * 7 % 90});
    return song_of(entries, {block(200), block(200)}, orders);
  }

  // The frames at which sound breaks a silence.
  static std::vector<double> onsets(const Sound& sound) {
    std::vector<double> found;
    std::int64_t quiet = 1000;
    for (std::size_t i = 0; i < sound.size(); ++i) {
      const bool loud = std::abs(sound[i]) > 0.03;
      if (loud && quiet >= 1000) found.push_back(i);
      quiet = loud ? 0 : quiet + 1;
    }
    return found;
  }
};

INSTANTIATE_TEST_SUITE_P(Formats, AnyTracker, testing::Values("mod", "tkm", "xm"));

TEST_P(AnyTracker, NotesAreHeardWithinTwoMillisecondsTenMinutesIn) {
  const rb::Song song = blips(80);
  ASSERT_GT(song.length, 10min);
  const auto player = rb::make_player(song);
  Sound stereo;
  std::int64_t done = 0;
  for (const rb::Note& note : song.notes) {
    stereo.resize(2 * (note.start.count() + 5000 - done));
    player->render(stereo, all_gains(1), all_gains(1));
    done += std::ssize(stereo) / 2;
    const std::vector<double> found = onsets(mono(Sound(stereo.end() - 2 * 6000, stereo.end())));
    ASSERT_EQ(found.size(), 1U);
    ASSERT_NEAR(found[0], 1000 + 48, 48) << "at " << rb::to_seconds(note.start);
  }
}

TEST_P(AnyTracker, AnotherSpeedMovesTheNotesAndKeepsThePitch) {
  const rb::Song song = blips(4), held = song_of({{0, 0, 428, 1}}, {sine()});
  for (const int speed : {50, 77, 150}) {
    const rb::SongTime from = song.notes[2].start - 111ms;
    const auto heard = onsets(
        mono(play(song, (song.length - from).count() * 100 / speed, {.from = from, .speed_percent = speed})));
    ASSERT_EQ(heard.size(), song.notes.size() - 2);
    for (std::size_t i = 0; i < heard.size(); ++i) {
      EXPECT_NEAR(heard[i], (song.notes[i + 2].start - from).count() * 100.0 / speed, 96)
          << speed << "%, note " << i;
    }
    EXPECT_NEAR(hertz(mono(play(held, 96'000, {.speed_percent = speed}))), hertz(mono(play(held, 96'000))),
                0.6);
  }
}

TEST_P(AnyTracker, GroupsFollowNotesOnOneChannelThroughEveryLoop) {
  const rb::Song song = blips(1);
  rb::PlayerOptions options{.loop = true};
  for (const rb::Note& note : song.notes) options.groups.push_back(note.part == 1 ? 9 : 0);
  rb::GroupGains gains{};
  gains[9] = 1;
  const auto heard = onsets(mono(play(song, 3 * song.length.count(), options, gains)));
  ASSERT_EQ(heard.size(), 3 * song.notes.size() / 2);
  EXPECT_NEAR(heard[0], song.notes[1].start.count(), 96);
}

TEST_P(AnyTracker, GainsMoveInAStraightLineAndMayPassOne) {
  Instrument level = block(32);
  level.loop_length = 32;
  const rb::Song song = song_of({{0, 0, 428, 1}}, {level});
  const auto player = rb::make_player(song, {.from = 1500ms});
  Sound stereo(2 * 4000);
  player->render(stereo, all_gains(0), all_gains(4));
  const float unit = play(song, 4000, {.from = 1500ms}).back();
  ASSERT_GT(unit, 0.02);
  for (const int frame : {500, 2000, 3500}) EXPECT_NEAR(stereo[2 * frame + 1] / unit, frame / 1000.0, 0.02);
}

TEST_P(AnyTracker, FallsSilentPastTheEndWithoutAClick) {
  const rb::Song song = song_of({{0, 0, 428, 1}}, {sine()});
  const Sound sound = mono(play(song, 30'000, {.from = song.length - 100ms}));
  EXPECT_LE(steepest(sound), steepest(Sound(sound.begin(), sound.begin() + 4800)));
  EXPECT_GT(steepest(sound), 0);
  EXPECT_EQ(sound.back(), 0);
  EXPECT_EQ(play(song, 2000, {.from = 1h}), Sound(4000));
}

}  // namespace
}  // namespace test

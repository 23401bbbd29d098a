#include "rasterbeat/audio/mixer.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "midi/sine_font.hpp"
#include "support/allocations.hpp"

namespace rb {
namespace {

using namespace test;

/// Keys 60 and 72 of one channel, held for 4 s.
const std::string chord = "00 90 3C 64, 00 48 64, 83 00 3C 00, 00 48 00";
/// Key 60 from 1 s to 1.5 s, and key 62 from 2 s to 2.5 s.
const std::string two_notes = "60 90 3C 64, 30 3C 00, 30 3E 64, 30 3E 00";

class MixerTest : public testing::Test {
 protected:
  void play(const std::string& track, PlayerOptions options = {}) {
    options.soundfont = sine_font_path();
    mixer.play(song_of(smf({track})), options);
  }

  /// Adds to `heard`, in blocks of an awkward size.
  void listen(SongTime length, std::int64_t block_frames = 333) {
    for (std::int64_t left = length.count(); left > 0; left -= block_frames) {
      std::vector<std::int16_t> block(2 * std::min(left, block_frames), 0x5555);
      mixer.render(block, HostTime(heard.stereo.size() / 2));
      for (const std::int16_t sample : block) heard.stereo.push_back(sample / 32768.0F);
    }
  }

  double largest_step() const {
    float largest = 0;
    for (std::size_t at = 2; at < heard.stereo.size(); ++at) {
      largest = std::max(largest, std::abs(heard.stereo[at] - heard.stereo[at - 2]));
    }
    return largest;
  }

  const Sound steady{std::vector<float>(2 * 4800, 1.0F / 32)};
  Mixer mixer;
  Recording heard;
};

TEST_F(MixerTest, IsSilentAndHasNoPositionWithoutASong) {
  mixer.seek(1s);
  mixer.pause();
  mixer.resume();
  listen(100ms);
  EXPECT_EQ(heard.peak(0, 0.1), 0);
  EXPECT_FALSE(mixer.position());
}

TEST_F(MixerTest, CountsInWithSilence) {
  play(chord, {.from = -500ms - SongTime(7)});
  listen(1s);
  EXPECT_EQ(heard.peak(0, 0.5), 0);
  EXPECT_NEAR(heard.onset(0), 0.5, 0.002);
}

TEST_F(MixerTest, GivesTheSameSamplesForTheSameCalls) {
  const Song song = song_of(smf({"00 B0 5B 7F, 00 5D 7F," + chord}));
  const auto perform = [&] {
    Mixer own;
    own.play(song, {.soundfont = sine_font_path()});
    own.set_group_gain(0, 0.5F, 30ms, 100ms);
    std::vector<std::int16_t> samples(48000);
    own.render(samples, {});
    return samples;
  };
  EXPECT_EQ(perform(), perform());
}

TEST_F(MixerTest, PositionPairsABlocksFirstFrameWithItsHostTime) {
  play(chord, {.from = -1s, .speed_percent = 50});
  EXPECT_FALSE(mixer.position());
  listen(SongTime(3000), 1000);
  EXPECT_EQ(mixer.position().value().song, -1s + SongTime(1000));
  EXPECT_EQ(mixer.position().value().host, HostTime(2000));
}

TEST_F(MixerTest, PositionIsTheSongsOwnTimeAtAnySpeed) {
  for (const int speed : {50, 73, 150}) {
    heard = {};
    play(two_notes, {.from = -1s, .speed_percent = speed});
    do {
      listen(1ms);
    } while (mixer.position().value().song < 2s);
    const double reported = to_seconds(SongTime(mixer.position().value().host.count()));
    listen(100ms);
    EXPECT_NEAR(heard.onset(reported - 0.1), reported, 0.003) << speed;
  }
}

TEST_F(MixerTest, PositionIsNeverFromBeforeASeekOrAPause) {
  play(chord);
  listen(100ms);
  mixer.seek(2s);
  EXPECT_FALSE(mixer.position());
  listen(10ms, 480);
  EXPECT_EQ(mixer.position().value().song, 2s);
  mixer.pause();
  listen(100ms);
  EXPECT_FALSE(mixer.position());
  mixer.resume();
  EXPECT_FALSE(mixer.position());
  listen(10ms, 480);
  EXPECT_EQ(mixer.position().value().song, 2010ms);
  mixer.stop();
  EXPECT_FALSE(mixer.position());
}

TEST_F(MixerTest, APauseDelaysTheSongByJustItsLength) {
  play(two_notes);
  listen(1200ms);
  mixer.pause();
  listen(300ms);
  mixer.resume();
  listen(1s);
  EXPECT_EQ(heard.peak(1.21, 1.5), 0);
  EXPECT_TRUE(heard.only(0, 1.55));
  EXPECT_NEAR(heard.onset(2), 2.3, 0.002);
}

TEST_F(MixerTest, ASeekLeavesNothingOfTheOldPlaceAndNeedsNoSoundFontFile) {
  const std::string font = scratch_file("brief.sf2", sine_font());
  mixer.play(song_of(smf({"00 B0 5B 7F," + two_notes})), {.soundfont = font});
  std::filesystem::remove(font);
  listen(1200ms + SongTime(17));
  mixer.seek(1700ms);
  listen(1s);
  EXPECT_NEAR(heard.onset(1.21), 1.5 + 17.0 / sample_rate, 0.002);
  EXPECT_GT(heard.tone(2, 1.6), 100 * heard.tone(0, 1.6));
}

TEST_F(MixerTest, StartsAndStopsInMidWaveWithoutAClick) {
  play(chord);
  listen(500ms);
  const double smooth = largest_step();
  for (int i = 0; i < 8; ++i) {
    mixer.pause();
    listen(5ms);
    mixer.resume();
    listen(SongTime(511));
    mixer.seek(i * 100ms + 50ms);
    listen(SongTime(523));
  }
  mixer.stop();
  listen(10ms);
  EXPECT_LT(largest_step(), 1.3 * smooth);
}

TEST_F(MixerTest, TheTuneDropsOutAndComesBackOnTime) {
  play(chord, {.groups = {0, 3}});
  mixer.set_group_gain(3, 1, 5ms, 2s);
  mixer.set_group_gain(3, 0.125F, 30ms, 1s);
  listen(3s);
  const double full = heard.tone(12, 0.8);
  EXPECT_NEAR(decibels(heard.tone(12, 1.03) / full), decibels(0.125), 0.1);
  EXPECT_NEAR(decibels(heard.tone(12, 1.8) / full), decibels(0.125), 0.1);
  EXPECT_NEAR(heard.tone(12, 2.005) / full, 1, 0.001);
  EXPECT_NEAR(heard.tone(0, 1.5) / heard.tone(0, 0.5), 1, 0.001);
}

TEST_F(MixerTest, ARampIsAStraightLineAtAnyBlockSize) {
  for (const int block : {1, 100, 48000}) {
    heard = {};
    play(chord);
    mixer.set_group_gain(0, 0, 400ms, 500ms);
    listen(1s, block);
    EXPECT_NEAR(heard.tone(0, 0.6) / heard.tone(0, 0.2), 0.5, 0.01) << block;
    EXPECT_EQ(heard.peak(0.903, 1), 0) << block;
  }
}

TEST_F(MixerTest, GainsOutlastASeekButNotANewSongAndTimedCommandsNeither) {
  play(chord, {.groups = {0, 1}});
  mixer.set_group_gain(1, 0);
  mixer.set_group_gain(0, 0, {}, 1s);
  mixer.seek(900ms);
  listen(500ms);
  EXPECT_TRUE(heard.only(0, 0.2));
  mixer.set_group_gain(0, 0);
  play(chord, {.groups = {0, 1}});
  listen(500ms);
  EXPECT_NEAR(heard.tone(12, 0.7) / heard.tone(0, 0.2), 1, 0.02);
  EXPECT_NEAR(heard.tone(0, 0.7) / heard.tone(0, 0.2), 1, 0.02);
}

TEST_F(MixerTest, AnEffectStartsOnItsSample) {
  play(two_notes, {.from = -1s, .speed_percent = 50});
  mixer.play_effect(steady, 0.5F, -900ms);
  listen(500ms);
  EXPECT_EQ(heard.onset(0), 0.2);
  EXPECT_EQ(std::ranges::count(heard.stereo, 1.0F / 64), std::ssize(steady.stereo));
}

TEST_F(MixerTest, EffectsShareTheirVoicesAndTheOldestGivesWay) {
  mixer.play_effect(steady, 4);
  for (int i = 0; i < Mixer::effect_voices; ++i) mixer.play_effect(steady);
  listen(10ms);
  EXPECT_EQ(heard.stereo.back(), Mixer::effect_voices / 32.0F);
}

TEST_F(MixerTest, MusicAndEffectsHaveTheirOwnVolumes) {
  play(chord);
  listen(500ms);
  mixer.set_music_volume(0.25F);
  listen(500ms);
  EXPECT_NEAR(heard.tone(0, 0.7) / heard.tone(0, 0.2), 0.25, 0.001);
  mixer.pause();
  mixer.set_effect_volume(0.5F);
  mixer.play_effect(steady);
  listen(50ms);
  EXPECT_EQ(heard.stereo.back(), 1.0F / 64);
}

TEST_F(MixerTest, TooLoudAMixIsTurnedDownNotClipped) {
  Sound loud;
  for (int i = 0; i < 48000; ++i)
    loud.stereo.insert(loud.stereo.end(), 2, std::sin(2 * std::numbers::pi * i / 100));
  for (int i = 0; i < 4; ++i) mixer.play_effect(loud);
  listen(500ms);
  EXPECT_LT(heard.peak(0, 0.5), 0.98);
  EXPECT_NEAR(heard.tone(0, 0.2), 0.95, 0.03);
  EXPECT_LT(heard.tone(12 * std::log2(3), 0.2), 0.005);  // Clipping would give a third harmonic of 0.4.
}

TEST_F(MixerTest, QuietAndLoudSongsComeOutAlike) {
  play("00 90 3C 30, 83 00 3C 00");
  listen(500ms);
  play("00 B0 07 7F, 00 90 3C 7F, 83 00 3C 00");
  listen(500ms);
  EXPECT_NEAR(decibels(heard.tone(0, 0.2) / heard.tone(0, 0.7)), 0, 0.2);
  // By ITU-R BS.1770, a stereo tone at 480 Hz is 0.7 dB less loud than its amplitude.
  EXPECT_NEAR(decibels(heard.tone(0, 0.2)) - 0.7, -20, 1);
}

TEST_F(MixerTest, AFailedPlayLeavesTheSongPlaying) {
  play(chord);
  EXPECT_THROW(mixer.play(song_of(smf({two_notes})), {.soundfont = sine_font_path() + ".missing"}), Error);
  mixer.seek(1s);
  listen(500ms);
  EXPECT_GT(heard.tone(12, 0.2), 0.01);
}

TEST_F(MixerTest, OnlyPlayAndSeekAllocate) {
  play(chord, {.loop = true});
  std::vector<std::int16_t> block(2 * 5 * sample_rate);
  const int heap_calls = count_allocations([&] {
    for (int i = 0; i < 10000; ++i) mixer.set_group_gain(i % 20, 0.5F, 1ms, SongTime(i));
    mixer.render(block, {});
    mixer.play_effect(steady);
    mixer.set_music_volume(0.5F);
    mixer.pause();
    mixer.resume();
    mixer.render(block, {});
    EXPECT_TRUE(mixer.position());
  });
  EXPECT_EQ(heap_calls, 0);
}

}  // namespace
}  // namespace rb

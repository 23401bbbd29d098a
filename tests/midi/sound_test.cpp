#include <gtest/gtest.h>

#include <cstdlib>

#include "midi/sine_font.hpp"
#include "rasterbeat/audio/player.hpp"
#include "support/files.hpp"

namespace rb {
namespace {

using namespace test;

/// Middle C on channel 1, for a second.
const std::string note = "00 90 3C 64, 60 80 3C 00,";

GroupGains all_at(float gain) {
  GroupGains gains;
  gains.fill(gain);
  return gains;
}

void record(Recording& recording, Player& player, double seconds, const GroupGains& gains = all_at(1)) {
  const std::size_t start = recording.stereo.size();
  recording.stereo.resize(start + 2 * from_seconds(seconds).count());
  player.render(std::span(recording.stereo).subspan(start), gains, gains);
}

std::unique_ptr<Player> player_of(const std::string& file, PlayerOptions options = {}) {
  if (options.soundfont.empty()) options.soundfont = sine_font_path();
  return make_player(song_of(file), options);
}

Recording play(const std::string& track, double seconds = 1, const PlayerOptions& options = {}) {
  Recording recording;
  record(recording, *player_of(smf({track}), options), seconds);
  return recording;
}

/// Against the plain note.
double level_after(const std::string& setup) {
  return decibels(play(setup + note).tone(0, 0.5) / play(note).tone(0, 0.5));
}

TEST(MidiSound, ANoteIsHeardOnTimeTenMinutesInAsAtTheStart) {
  // An odd tempo and division, so that no tick falls on a sample.
  std::string track = "00 FF 51 03 07 A1 1D,";
  for (int i = 0; i < 8; ++i) track += "87 53 90 3C 7F, 20 3C 00,";
  track += "A3 A0 11 3C 7F, 20 3C 00";
  const std::string file = smf({track}, 0, 479);
  const Song song = song_of(file);
  ASSERT_GT(song.notes.back().start, 10min);
  const auto player = player_of(file);
  SongTime now{};
  for (const Note& listed : song.notes) {
    for (; now + 1s < listed.start; now += 500ms) {
      Recording skipped;
      record(skipped, *player, 0.5);
    }
    Recording heard;
    record(heard, *player, to_seconds(listed.start - now) + 0.1);
    EXPECT_NEAR(heard.onset(0), to_seconds(listed.start - now), 0.002);
    now += SongTime(heard.stereo.size() / 2);
  }
}

TEST(MidiSound, ProgramsAndBanksChooseThePreset) {
  EXPECT_TRUE(play(note).only(0, 0.5));
  EXPECT_TRUE(play("00 C0 01," + note).only(second_program, 0.5));
  EXPECT_TRUE(play("00 B0 00 08, 00 C0 00," + note).only(variation_bank, 0.5));
  EXPECT_TRUE(play("00 B0 00 79, 00 20 08, 00 C0 00," + note).only(variation_bank, 0.5));
  EXPECT_TRUE(play("00 B0 00 08, 00 C0 01," + note).only(second_program, 0.5));  // The bank lacks it.
}

TEST(MidiSound, DrumsAreWhereTheReaderFoundThem) {
  EXPECT_TRUE(play("00 99 3C 64, 60 3C 00").only(standard_kit, 0.5));
  EXPECT_TRUE(play("00 FF 21 01 02, 00 99 3C 64, 60 3C 00").only(standard_kit, 0.5));
  EXPECT_TRUE(play("00 C0 01, 00 F0 0A 41 10 42 12 40 11 15 01 19 F7," + note).only(standard_kit, 0.5));
  EXPECT_TRUE(play("00 F0 0A 41 10 42 12 40 10 15 00 1B F7, 00 99 3C 64, 60 3C 00").only(0, 0.5));
  EXPECT_TRUE(play(xg_reset + "00 B0 00 7F, 00 C0 09," + note).only(room_kit, 0.5));
  EXPECT_TRUE(play(gs_reset + "00 B0 00 7F, 00 C0 00," + note).only(0, 0.5));
}

TEST(MidiSound, PortsDoNotShareChannels) {
  Recording recording;
  record(recording, *player_of(smf({note, "00 FF 21 01 01, 00 C0 01," + note})), 1);
  EXPECT_NEAR(recording.tone(second_program, 0.5) / recording.tone(0, 0.5), 1, 0.05);
}

TEST(MidiSound, TheLastChannelOfTheLastPortPlaysLikeAnyOther) {
  const Recording last =
      play("00 FF 21 01 0F, 00 BF 07 32, 00 EF 00 00, 00 9F 3C 64, 10 BF 0B 40, 50 9F 3C 00");
  const Recording first = play("00 B0 07 32, 00 E0 00 00, 00 90 3C 64, 10 B0 0B 40, 50 90 3C 00");
  EXPECT_TRUE(last.only(-2, 0.5));
  EXPECT_TRUE(last.stereo == first.stereo);
}

TEST(MidiSound, VolumeExpressionAndPanFollowGeneralMidisCurves) {
  EXPECT_NEAR(level_after("00 B0 07 32,"), 40 * std::log10(50 / 100.0), 0.3);
  EXPECT_NEAR(level_after("00 B0 0B 40,"), 40 * std::log10(64 / 127.0), 0.3);
  EXPECT_NEAR(level_after("00 F0 07 7F 7F 04 01 00 40 F7,"), 40 * std::log10(64 / 127.0), 0.3);
  const Recording left = play("00 B0 0A 00," + note);
  EXPECT_LT(left.tone(0, 0.5, 1), left.tone(0, 0.5, 0) / 100);
}

TEST(MidiSound, BendFollowsItsRange) {
  EXPECT_TRUE(play("00 E0 00 00," + note).only(-2, 0.5));
  // The SoundFont standard scales the range by 127/128.
  EXPECT_TRUE(play("00 B0 65 00, 00 64 00, 00 06 0C, 00 E0 00 60," + note).only(5.97, 0.5));
  EXPECT_TRUE(play("00 B0 65 00, 00 64 00, 00 63 01, 00 06 0C, 00 E0 00 00," + note).only(-2, 0.5));
}

TEST(MidiSound, ABendRangePastSixOctavesCountsAsSix) {
  EXPECT_TRUE(play("00 B0 65 00, 00 64 00, 00 06 7F, 00 E0 00 44," + note).only(72 / 16.0 * 127 / 128, 0.5));
}

TEST(MidiSound, TuningsAddUp) {
  const std::string coarse = "00 B0 65 00, 00 64 02, 00 06 43,", fine = "00 B0 64 01, 00 06 60,";
  EXPECT_TRUE(play(coarse + fine + note).only(3.5, 0.5));
  EXPECT_TRUE(play("00 F0 07 7F 7F 04 04 00 3F F7," + coarse + note).only(2, 0.5));
  EXPECT_TRUE(play("00 F0 0A 41 10 42 12 40 11 40 72 00 F7," + note).only(0.5, 0.5));
  EXPECT_TRUE(
      play("00 F0 14 7E 7F 08 08 00 00 01 0E 40 40 40 40 40 40 40 40 40 40 40 F7," + note).only(-0.5, 0.5));
}

TEST(MidiSound, ResetsUndoWhatTheyShould) {
  const std::string changes = "00 C0 01, 00 B0 07 32, 00 0B 20, 00 E0 00 00,";
  for (const std::string& reset : {gm_reset, gs_reset, xg_reset})
    EXPECT_NEAR(level_after(changes + reset), 0, 0.01);
  // "Reset all controllers" leaves the program and the volume.
  EXPECT_NEAR(play(changes + "00 B0 79 00," + note).tone(second_program, 0.5),
              play("00 C0 01, 00 B0 07 32," + note).tone(second_program, 0.5), 1e-5);
}

TEST(MidiSound, ModeMessagesTouchOnlyTheirChannel) {
  EXPECT_TRUE(play("00 B0 7C 00, 00 7E 01, 00 91 3C 64, 60 3C 00").only(0, 0.5));
  EXPECT_TRUE(play("00 B0 7E 01, 00 90 3C 64, 10 40 64, 60 40 00").only(4, 0.5));
}

TEST(MidiSound, ThePedalHoldsANoteButNotPastTheEnd) {
  const Recording recording = play("00 B0 40 7F, 00 90 3C 64, 10 3C 00, 50 FF 01 00", 2);
  EXPECT_TRUE(recording.only(0, 0.7));
  EXPECT_LT(recording.peak(1.1, 2), 1e-4);
}

TEST(MidiSound, TheEndOfOneNoteDoesNotCutTheNextOnItsKey) {
  EXPECT_TRUE(play("00 90 3C 64, 20 3C 64, 01 3C 00, 60 3C 00").only(0, 0.5));
}

TEST(MidiSound, AGroupsGainLeavesOtherNotesOfItsChannel) {
  const auto player = player_of(smf({"00 90 48 64, 00 3C 64, 83 00 3C 00"}), {.groups = {15, 0}});
  Recording recording;
  GroupGains gains = all_at(1);
  for (const float gain : {0.0F, 1.0F, 0.125F, 0.0F, 4.0F}) {
    gains[15] = gain;
    record(recording, *player, 0.5, gains);
  }
  const double full = recording.tone(12, 0.7);
  EXPECT_LT(recording.tone(12, 0), full / 10000);
  EXPECT_NEAR(decibels(recording.tone(12, 1.2) / full), decibels(0.125), 0.1);
  EXPECT_LT(recording.tone(12, 1.7), full / 10000);
  EXPECT_NEAR(decibels(recording.tone(12, 2.2) / full), 12, 0.1);
  for (const double time : {0.2, 1.2, 1.7, 2.2}) EXPECT_NEAR(recording.tone(0, time) / full, 1, 0.01);
}

TEST(MidiSound, ALegatoLineThatFallsBackOnAHeldKeyKeepsItsGain) {
  // After the program change, the first key needs a new voice.
  const Recording recording = play("00 B0 7E 01, 00 90 3C 64, 10 40 64, 10 C0 01, 00 80 40 00, 60 3C 00");
  EXPECT_NEAR(recording.tone(second_program, 0.7) / play("00 C0 01," + note).tone(second_program, 0.7), 1,
              0.05);
}

TEST(MidiSound, MasterVolumeReachesEveryPortSoundingNotesAndALateStart) {
  const std::string file =
      smf({"00 FF 21 01 01, 00 B0 07 32, 00 90 3C 64, 83 00 3C 00", "60 F0 07 7F 7F 04 01 00 40 F7"});
  Recording whole, late;
  record(whole, *player_of(file), 2);
  record(late, *player_of(file, {.from = 1500ms}), 0.5);
  EXPECT_NEAR(decibels(whole.tone(0, 1.5) / whole.tone(0, 0.5)), 40 * std::log10(64 / 127.0), 0.3);
  EXPECT_NEAR(late.tone(0, 0.2) / whole.tone(0, 1.5), 1, 0.01);
}

TEST(MidiSound, AFloodOfEventsLosesNoneAndLeavesNoVoiceBehind) {
  std::string chord, bends, release;
  for (int channel = 0; channel < 8; ++channel) {
    for (int key = 10; key < 60; ++key)
      chord += "00 9" + std::to_string(channel) + std::to_string(key) + "64,";
    for (int i = 0; i < 300; ++i) bends += "00 E" + std::to_string(channel) + " 00 3F, 00 00 40,";
    release += "00 B" + std::to_string(channel) + "7B 00,";
  }
  std::string track;
  for (int i = 0; i < 3; ++i)
    track.append(chord).append("08 FF 01 00,").append(bends).append(release).append("08 FF 01 00,");
  const Recording recording = play(track + "30 90 3C 64, 60 3C 00", 2);
  EXPECT_LT(recording.peak(0.7, 0.99), 1e-4);
  EXPECT_NEAR(recording.tone(0, 1.5) / play(note).tone(0, 0.5), 1, 0.01);
}

TEST(MidiSound, AMutedNoteLeavesNoReverb) {
  Recording recording;
  record(recording, *player_of(smf({"00 B0 5B 7F, 00 5D 7F," + note})), 2, all_at(0));
  EXPECT_LT(recording.peak(0, 2), 0.5 / 32768);
}

TEST(MidiSound, StartingLateKeepsSettingsAndHeldNotesButNotDrums) {
  const Recording recording = play(
      "00 C0 01, 00 E0 00 00, 00 90 3C 64, 00 99 3C 64, 00 90 40 64, 10 40 00, 70 3C 00", 1, {.from = 500ms});
  EXPECT_TRUE(recording.only(second_program - 2, 0.1));
}

TEST(MidiSound, SpeedChangesTimeButNotPitch) {
  for (const int speed : {50, 75, 150}) {
    const Recording recording = play("60 90 3C 64, 60 3C 00", 2.5, {.speed_percent = speed});
    EXPECT_NEAR(recording.onset(0), 100.0 / speed, 0.002);
    EXPECT_TRUE(recording.only(0, 100.0 / speed + 0.1));
  }
}

TEST(MidiSound, BackgroundMusicLoopsBetweenItsMarks) {
  const std::string loop_start = "00 FF 06 09 6C 6F 6F 70 53 74 61 72 74,",
                    loop_end = "00 FF 06 07 6C 6F 6F 70 45 6E 64,";
  for (const auto& [start, end] : {std::pair(loop_start, loop_end),
                                   {"00 B0 74 00,", "00 B0 75 7F,"},
                                   {"00 B0 6E 00,", "00 B0 6F 00,"}}) {
    std::string track = note;
    track.append(start)
        .append("00 90 3E 64, 30 E0 00 00, 30 90 3E 00,")
        .append(end)
        .append("00 90 48 64, 60 48 00");
    EXPECT_TRUE(play(track, 3).only(10, 2.2));
    const Recording looped = play(track, 4, {.loop = true});
    EXPECT_TRUE(looped.only(2, 2.2) && looped.only(2, 3.2));  // The bend is undone each time round.
    EXPECT_TRUE(play(track, 1, {.from = 10100ms, .loop = true}).only(2, 0.1));
  }
  EXPECT_TRUE(play(note + "00 B0 6F 00, 00 90 3E 64, 60 3E 00", 3, {.loop = true}).only(2, 2.2));
  EXPECT_TRUE(play(note + "00 90 3E 64, 60 3E 00", 3, {.loop = true}).only(0, 2.2));
  EXPECT_LT(play("", 1, {.loop = true}).peak(0, 1), 1e-6);
}

TEST(SoundFont, CanBeAnSf3) {
  const std::string raw = scratch_file("sine.raw", sine_samples()), ogg = scratch_file("sine.ogg");
  const std::string encode = "ffmpeg -v error -y -f s16le -ar 48000 -i '" + raw + "' '" + ogg + "'";
  ASSERT_EQ(std::system((encode + " </dev/null").c_str()), 0);
  const std::string font = scratch_file("sine.sf3", sine_font(std::string(as_text(bytes_of(ogg)))));
  EXPECT_NEAR(play(note, 1, {.soundfont = font}).tone(0, 0.5) / play(note).tone(0, 0.5), 1, 0.1);
}

TEST(SoundFont, ThatCannotBeUsedIsNamedWithItsRemedyAndNothingElseIsPrinted) {
  const auto expect_refusal = [](const std::string& path, const std::string& cause) {
    testing::internal::CaptureStderr();
    EXPECT_EQ(
        error_of([&] { play(note, 1, {.soundfont = path}); }),
        path + ": " + cause + "; install fluid-soundfont-gm, or name an SF2 or SF3 file with --soundfont");
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  };
  std::string damaged = sine_font();
  damaged.replace(damaged.find("pbag"), 4, "junk");
  expect_refusal(sine_font_path() + ".missing", "the SoundFont is missing or cannot be read");
  expect_refusal(testing::TempDir(), "the SoundFont is missing or cannot be read");
  expect_refusal(scratch_file("text.sf2", "hello"), "not a SoundFont");
  expect_refusal(scratch_file("short.sf2", sine_font().substr(0, 500)), "the SoundFont is cut short");
  expect_refusal(scratch_file("damaged.sf2", damaged), "the SoundFont is damaged");
}

TEST(PlayerOptions, OutOfRangeAreRefused) {
  EXPECT_THROW(play(note, 1, {.speed_percent = 49}), Error);
  EXPECT_THROW(play(note, 1, {.speed_percent = 151}), Error);
  EXPECT_THROW(play(note, 1, {.groups = {16}}), Error);
  EXPECT_THROW(play(note, 1, {.groups = {0, 0}}), Error);
  EXPECT_THROW(make_player(Song{}), Error);
}

}  // namespace
}  // namespace rb

#include <gtest/gtest.h>

#include "modules.hpp"
#include "rasterbeat/core/random.hpp"
#include "song/module_reader.hpp"

namespace test {
namespace {

using namespace rb::literals;
using Frames = std::vector<std::int64_t>;

const std::vector<Entry> two_notes{{0, 0, 428, 1}, {4, 1, 214, 1, 0xC20}};

void expect_two_notes(const rb::Song& song) {
  ASSERT_EQ(starts(song), (Frames{0, 4 * row_frames}));
  EXPECT_EQ(song.notes[0].key, 60);
  EXPECT_EQ(song.notes[1].key, 72);
  EXPECT_EQ(song.notes[0].velocity, 127);
  EXPECT_EQ(song.notes[1].velocity, 64);
  EXPECT_EQ(song.length.count(), 64 * row_frames);
  ASSERT_EQ(song.parts.size(), 1U);
  EXPECT_EQ(song.parts[0].waveform.samples.at(8), 100 * 256);
  EXPECT_TRUE(song.parts[0].waveform.loops);
  EXPECT_NEAR(song.parts[0].waveform.rate, 8325, 40) << "between PAL's rate and NTSC's";
}

std::string refusal(const File& bytes) {
  try {
    rb::read_song(bytes, "test.mod");
  } catch (const rb::Error& error) {
    return error.what();
  }
  return "no error";
}

#define EXPECT_REFUSED(bytes, words) EXPECT_PRED_FORMAT2(testing::IsSubstring, words, refusal(bytes))

TEST(ModReader, TellsTheFormatByContentAndTheDialectByName) {
  for (const std::string_view name : {"a.mod", "A.MOD", "mod.a", "a.mid", "a"}) {
    const rb::Song song = Mod{two_notes}.song(name);
    expect_two_notes(song);
    EXPECT_EQ(song.format, "mod");
    EXPECT_EQ(song.dialect, rb::Dialect::protracker);
    EXPECT_TRUE(song.warnings.empty());
  }
  EXPECT_EQ(Mod{two_notes}.song("a.tkm").dialect, rb::Dialect::hss);
  expect_two_notes(rb::read_song(Mod{two_notes}.file(), "a.tkm", {.dialect = rb::Dialect::protracker}));
}

TEST(ModReader, ANoteLastsUntilItsSampleEndsOrAnotherReplacesIt) {
  const rb::Song song = Mod{{{0, 0, 428, 1}, {1, 0, 428, 1}}, {block(8286)}}.song();
  EXPECT_EQ(song.notes.at(0).length.count(), row_frames);
  EXPECT_NEAR(rb::to_seconds(song.notes.at(1).length), 1, 0.003);
}

TEST(ModReader, ANoteStartsWhenItCanBeHeard) {
  const Mod mod{{{0, 0, 428, 1, 0xC00}, {2, 0, 0, 0, 0xC20}, {0, 1, 428, 2}, {0, 2, 428, 0}}};
  EXPECT_EQ(starts(mod.song()), Frames{2 * row_frames});
}

TEST(ModReader, BeatsAndBarsFollowTheRows) {
  const auto beat_and_bar = [](const std::vector<Entry>& entries) {
    const rb::Song song = *rb::read_module(Mod{entries}.file(), "a", rb::Dialect::protracker);
    return Frames{song.beats.at(1) / 20ms, song.bars.at(1) / 20ms};
  };
  EXPECT_EQ(beat_and_bar(two_notes), (Frames{24, 96}));
  EXPECT_EQ(beat_and_bar({{0, 0, 428, 1, 0xF03}}), (Frames{24, 96}));
  EXPECT_EQ(beat_and_bar({{0, 0, 428, 1, 0xF0C}}), (Frames{24, 96}));
  const std::vector<Entry> waltz{{0, 0, 428, 1}, {4, 0, 428},  {8, 0, 428},
                                 {12, 0, 428},   {24, 0, 428}, {47, 0, 0, 0, 0xD00}};
  EXPECT_EQ(beat_and_bar(waltz), (Frames{24, 72}));
}

TEST(Quirk20, SoundtrackerModulesHaveNoSignature) {
  Instrument wave = sine();
  wave.data.resize(4000);
  const rb::Song song =
      Mod{.entries = two_notes, .instruments = {wave}, .restart = 0x78, .signature = ""}.song();
  expect_two_notes(song);
  EXPECT_EQ(song.format, "mod");
}

TEST(Quirk21, OtherSignaturesGiveTheChannels) {
  const std::vector<std::pair<std::string, int>> layouts{{"M!K!", 4},
                                                         {"M&K!", 4},
                                                         {"FLT4", 4},
                                                         {"1CHN", 1},
                                                         {"6CHN", 6},
                                                         {"10CH", 10},
                                                         {"32CH", 32},
                                                         {"CD61", 6},
                                                         {"TDZ3", 3},
                                                         {"OCTA", 8},
                                                         {std::string("FA06\0\x40\0\0", 8), 6}};
  for (const auto& [signature, channels] : layouts) {
    SCOPED_TRACE(signature);
    const Mod mod{.entries = {{9, channels - 1, 428, 1}}, .signature = signature, .channels = channels};
    EXPECT_EQ(starts(mod.song()), Frames{9 * row_frames});
  }
}

TEST(Quirk21, Flt8PairsItsPatterns) {
  const Mod mod{.entries = {{0, 0, 428, 1}, {64 + 4, 1, 214, 1, 0xC20}}, .signature = "FLT8", .patterns = 2};
  expect_two_notes(mod.song());
}

TEST(Quirk22, JunkAtTheEndIsIgnoredEvenAtTheSizeOfEightChannels) {
  File bytes = Mod{two_notes}.file();
  bytes.resize(bytes.size() + 1024, 0x55);
  expect_two_notes(rb::read_song(bytes, "a"));
}

TEST(Quirk22, AWowHasEightChannels) {
  EXPECT_EQ(starts(Mod{.entries = {{9, 7, 428, 1}}, .restart = 0, .channels = 8}.song()),
            Frames{9 * row_frames});
}

TEST(Quirk22, MissingSampleDataIsReportedAndLoopsAreClamped) {
  File bytes = Mod{two_notes}.file();
  bytes.resize(bytes.size() - 16);
  const rb::Song song = rb::read_song(bytes, "a");
  expect_two_notes(song);
  EXPECT_EQ(song.parts[0].waveform.samples.size(), 16U);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "cut short", song.warnings.at(0));
  bytes.resize(1500);
  EXPECT_REFUSED(bytes, "cut short before its first note");
}

TEST(Quirk22, AFileThatEndsInsideItsHeaderIsCutShortAndOtherSmallFilesAreNot) {
  const File whole = Mod{two_notes}.file();
  for (const int size : {50, 400, 951, 1083, 1084})
    EXPECT_REFUSED(File(whole.begin(), whole.begin() + size), "cut short before its first note") << size;
  EXPECT_REFUSED(File(600), "not a MIDI file or a tracker module");
  EXPECT_REFUSED(File(600, 'x'), "not a MIDI file or a tracker module");
  rb::Random random{5};
  for (int trial = 0; trial < 200; ++trial) {
    File noise(random.between(50, 1083));
    for (std::uint8_t& byte : noise) byte = random.next();
    EXPECT_EQ(refusal(noise).find("cut short"), std::string::npos) << trial;
  }
}

TEST(Quirk23, PatternsOfUnplayedOrdersCountUnlessTheFileLacksThem) {
  expect_two_notes(Mod{.entries = two_notes, .unplayed_orders = {0, 3}}.song());
  expect_two_notes(Mod{.entries = two_notes, .unplayed_orders = {40, 200}, .patterns = 1}.song());
}

TEST(Quirk24, TheLongestSamplePlaysToItsEnd) {
  Instrument longest = block(131'070);
  std::fill(longest.data.begin() + 100'000, longest.data.end(), -100);
  const rb::Song song = Mod{{{0, 0, 113, 1}}, {longest}}.song();
  const double seconds = 131'070 / (3'546'895.0 / 113);
  EXPECT_NEAR(rb::to_seconds(song.notes.at(0).length), seconds, 0.001);
  const std::vector<float> sound = mono(play(song, 5 * rb::sample_rate));
  EXPECT_GT(sound[3 * rb::sample_rate], 0.3);
  EXPECT_LT(sound[4 * rb::sample_rate], -0.3);
  EXPECT_EQ(sound.back(), 0);
}

TEST(Quirk25, ASongThatWouldCrawlTakesItsTemposAsSpeeds) {
  Mod mod{.entries = {{0, 0, 428, 1, 0xF06}, {63, 0, 0, 0, 0xF20}}, .orders = std::vector<int>(4, 0)};
  EXPECT_GT(mod.song().length, 4 * 20s) << "a short song keeps its tempo of 32";
  mod.orders.resize(20);
  EXPECT_EQ(mod.song().length.count(), 20 * (63 * 6 + 32) * tick_frames);
}

TEST(Quirk26, F00IsIgnored) {
  Mod mod{two_notes};
  mod.entries.push_back({.row = 2, .effect = 0xF00});
  expect_two_notes(mod.song());
}

TEST(Quirk27, ASongWithoutAnEndPlaysOnce) {
  const auto rows = [](const std::vector<Entry>& entries) {
    return Mod{.entries = entries, .orders = {0, 1, 2}, .restart = 1}.song().length.count() / row_frames;
  };
  EXPECT_EQ(rows({}), 192);
  EXPECT_EQ(rows({{.row = 64 + 9, .effect = 0xB00}}), 74);
  EXPECT_EQ(rows({{.row = 0, .effect = 0xB00}}), 1);
  EXPECT_EQ(rows({{.row = 3, .effect = 0xE62}}), 200);
  EXPECT_LT(rows({{.row = 1, .effect = 0xE61}, {.row = 3, .effect = 0xE61}}), 12)
      << "each loop restarts the other";
}

TEST(Quirk27, TheRestartByteCountsOnlyWithinTheSong) {
  const auto loops_to_the_note = [](int restart) {
    const Mod mod{
        .entries = {{0, 0, 428, 1}}, .instruments = {block(1000)}, .orders = {0, 1}, .restart = restart};
    const rb::Song song = mod.song();
    return play(song, 100, {.from = song.length, .loop = true}).back() > 0;
  };
  EXPECT_FALSE(loops_to_the_note(1));
  EXPECT_TRUE(loops_to_the_note(2));
  EXPECT_TRUE(loops_to_the_note(0x78));
}

TEST(Quirk29, AJunkCellIsIgnored) {
  Mod mod{two_notes};
  mod.entries.push_back({2, 2, 4000, 0xE1, 0xF01});
  expect_two_notes(mod.song());
}

TEST(Limits, TooLongASongIsRefused) {
  Mod nested{two_notes};
  for (int channel = 0; channel < 4; ++channel)
    nested.entries.push_back({20 + channel, channel, 0, 0, 0xE6F});
  EXPECT_REFUSED(nested.file(), "limit of 2 hours");
  EXPECT_REFUSED(xm_file({{0, 0, 49, 1, 0xF1F}}, {sine()}, 250), "limit of 2 hours");
}

TEST(Limits, TooManyNotesAreRefused) {
  Mod mod{.orders = std::vector<int>(128, 0), .signature = "32CH", .channels = 32};
  for (int cell = 0; cell < 64 * 32; ++cell) mod.entries.push_back({cell / 32, cell % 32, 428, 1, 0xE91});
  mod.entries[0].effect = 0xF10;
  EXPECT_REFUSED(mod.file(), "limit of 2 million notes");
}

TEST(NoModule, TextZerosAndNoiseAreRefused) {
  rb::Random random{1};
  for (int trial = 0; trial < 60; ++trial) {
    File noise(random.between(1, 40'000)), text(noise.size());
    for (auto& byte : noise) byte = random.next();
    for (auto& byte : text) byte = random.percent(20) ? ' ' : random.between('a', 'z');
    if (text.size() > 1084 && trial % 2 == 0) std::ranges::copy(std::string_view("M.K."), &text[1080]);
    for (const File& bytes : {noise, text, File(noise.size())}) {
      EXPECT_FALSE(rb::read_module(bytes, "a", rb::Dialect::protracker)) << "trial " << trial;
    }
  }
}

TEST(ModReader, AnyCellsAndSampleHeadersPlay) {
  rb::Random random{2};
  for (int trial = 0; trial < 40; ++trial) {
    Mod mod{.instruments = {}, .orders = {0, 1, 0}};
    for (int i = 0; i < 5; ++i) {
      mod.instruments.push_back({block(2 * random.below(300)).data, random.below(400), random.below(400),
                                 random.below(100), random.below(16)});
    }
    for (int i = 0; i < 300; ++i) {
      const int period = random.percent(50) ? 0
                         : trial % 2 == 0   ? random.between(113, 856)
                                            : random.below(4096);
      mod.entries.push_back(
          {random.below(128), random.below(4), period, random.below(7), random.below(4096)});
    }
    const rb::Song song = mod.song(trial % 3 == 0 ? "a.tkm" : "a.mod");
    const auto sound =
        play(song, 100'000, {.from = song.length / 3, .speed_percent = 50 + 2 * trial, .loop = true});
    EXPECT_TRUE(std::ranges::all_of(sound, [](float value) { return std::abs(value) < 3; }))
        << "trial " << trial;
  }
}

TEST(ForeignReader, TakesNotesFromPlayback) {
  const rb::Song song = rb::read_song(xm_file({{0, 0, 49, 1}, {4, 1, 61, 1, 0xC20}}, {sine()}), "named.mod");
  expect_two_notes(song);
  EXPECT_EQ(song.format, "xm");
  EXPECT_EQ(song.title, "Little tune");
  EXPECT_EQ(song.parts[0].name, "Flute");
}

TEST(ForeignReader, KnowsDelaysSlidesReleasesAndRetriggers) {
  const std::vector<Entry> entries{
      {0, 0, 49, 1, 0xED2}, {1, 0, 52, 0, 0x310}, {3, 0, 97}, {5, 1, 49, 2, 0xE93}};
  const rb::Song song = rb::read_song(xm_file(entries, {sine(), block(1000)}), "a");
  ASSERT_EQ(starts(song), (Frames{2 * tick_frames, 30 * tick_frames, 33 * tick_frames}));
  EXPECT_EQ(song.notes[0].end().count(), 3 * row_frames);
  EXPECT_NEAR(rb::to_seconds(song.notes[2].length), 1000 / 8363.0, 0.021);
}

TEST(ForeignReader, AnOscillatorOfRandomShapeSoundsTheSameEveryTime) {
  for (const auto& [shape, effect] : {std::pair(0xE43, 0x488), {0xE73, 0x788}}) {
    const rb::Song song = rb::read_song(xm_file({{0, 0, 49, 1, shape}, {1, 0, 0, 0, effect}}, {sine()}), "a");
    EXPECT_TRUE(play(song, 3 * row_frames) == play(song, 3 * row_frames)) << shape;
  }
}

TEST(ForeignReader, AFileThatIsCutShortPlaysWhatItHas) {
  File bytes = xm_file({{0, 0, 49, 1}, {4, 1, 49, 2}}, {sine(), block(1000)});
  bytes.resize(bytes.size() - 1200);
  const rb::Song song = rb::read_song(bytes, "a");
  EXPECT_EQ(starts(song), Frames{0});
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "cut short", song.warnings.at(0));
  bytes.resize(500);
  EXPECT_REFUSED(bytes, "cut short before its first note");
}

}  // namespace
}  // namespace test

#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <sstream>

#include "modules.hpp"
#include "song/module_sequencer.hpp"
#include "support/files.hpp"

namespace test {
namespace {

using Values = std::vector<int>;

// One channel during one tick.
struct Moment {
  int row = 0, tick = 0, frames = 0;
  int period = 0, quarters = 0, volume = 0, pan = 0, step = 0;
  int named_sample = 0, sample = 0, position = 0, first_byte = 0, struck = 0;
};

std::vector<Moment> follow(const rb::Song& song, int channel = 0) {
  const rb::Module& module = *std::get<std::shared_ptr<const rb::Module>>(song.source);
  rb::tracker::Sequencer sequencer(module);
  std::vector<Moment> moments;
  int named_sample = 0;
  while (std::ssize(moments) < module.pass.ticks) {
    const int frames = sequencer.next_tick();
    auto& [voice, period, volume, pan, struck] = sequencer.channels()[channel].output;
    if (const int named = sequencer.conductor().cells()[channel].sample; named != 0) named_sample = named;
    const bool playing = voice.sample != nullptr;
    moments.push_back({sequencer.conductor().row(), sequencer.tick(), frames, period / 4, period, volume, pan,
                       voice.step, named_sample, playing ? sequencer.number_of(voice.sample) : 0,
                       static_cast<int>(voice.position >> 16), playing ? voice.sample->data[0] : 0, struck});
    voice.advance(frames);
  }
  return moments;
}

Values column(const rb::Song& song, int Moment::*field, int ticks, int from = 0) {
  const std::vector<Moment> moments = follow(song);
  Values values(ticks);
  for (int i = 0; i < ticks; ++i) values[i] = moments.at(from + i).*field;
  return values;
}

Values periods(const Mod& mod, int ticks, int from = 0) {
  return column(mod.song(), &Moment::period, ticks, from);
}
Values volumes(const Mod& mod, int ticks, int from = 0) {
  return column(mod.song(), &Moment::volume, ticks, from);
}

// A note of period 428 with the first effect, and the other effects on the rows below.
Mod note_with(const Values& effects) {
  Mod mod{{{0, 0, 428, 1, effects[0]}}};
  for (int row = 1; row < std::ssize(effects); ++row)
    mod.entries.push_back({.row = row, .effect = effects[row]});
  return mod;
}

TEST(Effects, ArpeggioCyclesThroughAChord) {
  EXPECT_EQ(periods(note_with({0x047}), 7), (Values{428, 339, 285, 428, 339, 285, 428}));
}

TEST(Effects, SlidesMoveAfterTheFirstTickAndStopAtTheAmigasLimits) {
  EXPECT_EQ(periods(note_with({0x150}), 6), (Values{428, 348, 268, 188, 113, 113}));
  EXPECT_EQ(periods(note_with({0x290}), 5), (Values{428, 572, 716, 856, 856}));
}

TEST(Effects, FineSlidesMoveOnceInARow) {
  EXPECT_EQ(periods(note_with({0xE13, 0xE25}), 3, 5), (Values{425, 430, 430}));
  EXPECT_EQ(volumes(note_with({0xEB9, 0xEA2}), 3, 5), (Values{55, 57, 57}));
}

TEST(Effects, PortamentoRemembersItsSpeedAndStopsOnItsNote) {
  const Mod mod{{{0, 0, 428, 1}, {1, 0, 381, 0, 0x306}, {2, 0, 0, 0, 0x502}}};
  EXPECT_EQ(periods(mod, 11, 6), (Values{428, 422, 416, 410, 404, 398, 398, 392, 386, 381, 381}));
  EXPECT_EQ(volumes(mod, 3, 12), (Values{64, 62, 60}));
  EXPECT_EQ(mod.song().notes.size(), 1U);
}

TEST(Effects, GlissandoSlidesInSemitones) {
  EXPECT_EQ(periods({{{0, 0, 428, 1, 0xE31}, {1, 0, 339, 0, 0x30A}}}, 6, 6),
            (Values{428, 428, 404, 404, 381, 381}));
}

TEST(Effects, VibratoFollowsASineAndRunsOnBesideAVolumeSlide) {
  const Mod mod = note_with({0x488, 0x601});
  EXPECT_EQ(periods(mod, 9), (Values{428, 428, 439, 443, 439, 428, 428, 416, 412}));
  EXPECT_EQ(volumes(mod, 3, 6), (Values{64, 63, 62}));
}

TEST(Effects, OscillatorsTakeOtherShapes) {
  EXPECT_EQ(periods(note_with({0xE42, 0x4F8}), 5, 7), (Values{443, 443, 443, 412, 412}));
  EXPECT_EQ(volumes(note_with({0xC20, 0xE71, 0x788}), 5, 13), (Values{32, 40, 48, 56, 1}));
}

TEST(Effects, TremoloLeavesTheVolumeAsItWas) {
  EXPECT_EQ(volumes(note_with({0xC20, 0x784}), 7, 6), (Values{32, 32, 43, 47, 43, 32, 32}));
}

TEST(Effects, VolumesStayInRangeAndUpWinsOverDown) {
  EXPECT_EQ(volumes(note_with({0xC7F, 0xA0F, 0xA2F}), 9, 6), (Values{64, 49, 34, 19, 4, 0, 0, 2, 4}));
}

TEST(Effects, PanningHasAFineAndACoarseCommand) {
  const auto moments = follow(note_with({0, 0x8FF, 0xE80, 0x880}).song());
  EXPECT_EQ((Values{moments[0].pan, moments[6].pan, moments[12].pan, moments[18].pan}),
            (Values{64, 256, 0, 128}));
}

TEST(Effects, AnOffsetIsRemembered) {
  const rb::Song song =
      Mod{{{0, 0, 428, 1, 0x903}, {1, 0, 428, 1, 0x900}, {2, 0, 428, 1, 0x9FF}}, {block(4000)}}.song();
  EXPECT_EQ(follow(song)[0].position, 768);
  EXPECT_EQ(follow(song)[6].position, 768);
  EXPECT_EQ(song.notes.size(), 2U) << "the third starts past the sample's end";
}

TEST(Effects, NotesAreRetriggeredCutAndDelayed) {
  EXPECT_EQ(starts(note_with({0xE92}).song()),
            (std::vector<std::int64_t>{0, 2 * tick_frames, 4 * tick_frames}));
  EXPECT_EQ(note_with({0xEC4}).song().notes.at(0).length.count(), 4 * tick_frames);
  EXPECT_EQ(note_with({0xED3}).song().notes.at(0).start.count(), 3 * tick_frames);
}

TEST(Effects, ANoteDelayedPastItsRowOnlyChangesThePitch) {
  const Mod mod{{{0, 0, 428, 1}, {1, 0, 214, 0, 0xED9}}};
  EXPECT_EQ(periods(mod, 2, 11), (Values{428, 214}));
  EXPECT_EQ(mod.song().notes.size(), 1U);
}

TEST(Effects, FinetuneIsInEighthsOfASemitone) {
  EXPECT_EQ(periods(note_with({0xE54}), 1), Values{416});
  EXPECT_EQ(periods(note_with({0xE58}), 1), Values{453});
}

TEST(Effects, APatternDelayRepeatsFineSlidesButNotTheNote) {
  Mod mod = note_with({0xEB4});
  mod.entries.push_back({.channel = 1, .effect = 0xEE2});
  EXPECT_EQ(volumes(mod, 8, 5), (Values{60, 56, 56, 56, 56, 56, 56, 52}));
  EXPECT_EQ(mod.song().notes.size(), 1U);
  EXPECT_EQ(mod.song().length.count(), 66 * row_frames);
}

TEST(Effects, InvertLoopFlipsOneByteOfTheLoopAtATime) {
  Mod mod = note_with({0xEFF});
  mod.instruments = {{.data = {10, 20, 30, 40}, .loop_length = 4}};
  EXPECT_EQ(column(mod.song(), &Moment::first_byte, 8), (Values{10, 10, 10, -11, -11, -11, -11, 10}));
}

TEST(Effects, JumpsBreaksAndLoopsWorkInAnyNumberOfChannels) {
  for (const std::string_view name : {"test.mod", "test.tkm"}) {
    const Mod mod{.entries = {{0, 0, 428, 1, 0xF01},
                              {1, 7, 0, 0, 0xD59},
                              {64 + 60, 5, 0, 0, 0xE60},
                              {64 + 61, 5, 0, 0, 0xE62},
                              {64 + 62, 2, 0, 0, 0xB00}},
                  .orders = {0, 1},
                  .signature = "8CHN",
                  .channels = 8};
    EXPECT_EQ(column(mod.song(name), &Moment::row, 10), (Values{0, 1, 59, 60, 61, 60, 61, 60, 61, 62}));
    EXPECT_EQ(follow(mod.song(name)).size(), 10U);
  }
}

TEST(Effects, OnlyTheAmigaTakesANewTempoATickLate) {
  Mod mod = note_with({0xF64, 0xF96});
  EXPECT_EQ(follow(mod.song())[0].frames, 1200) << "the first row's is not late";
  EXPECT_EQ(column(mod.song(), &Moment::frames, 2, 6), (Values{1200, 800}));
  mod.signature = "6CHN";
  mod.channels = 6;
  EXPECT_EQ(column(mod.song(), &Moment::frames, 2, 6), (Values{800, 800}));
}

TEST(Quirk28, PeriodsBeyondTheAmigasLiftItsLimits) {
  const Mod mod{{{0, 0, 1712, 1}, {1, 0, 57, 1}, {2, 0, 113, 1, 0x108}}};
  const rb::Song song = mod.song();
  EXPECT_EQ((Values{song.notes.at(0).key, song.notes.at(1).key, song.notes.at(2).key}), (Values{36, 95, 83}));
  EXPECT_EQ(periods(mod, 3, 12), (Values{113, 105, 97}));
}

TEST(Quirk30, SevenBitPanningIsWidened) {
  const auto pans = [](const Values& effects) {
    const auto moments = follow(note_with(effects).song());
    return Values{moments[0].pan, moments[6].pan, moments[12].pan};
  };
  EXPECT_EQ(pans({0x840, 0x880, 0x8A4}), (Values{128, 256, 128}));
  EXPECT_EQ(pans({0x840, 0x880, 0x8C0}), (Values{64, 128, 192}));
}

TEST(Hss, StepsAreThoseOfItsTable) {
  const auto moments = follow(Mod{{{0, 0, 856, 1}, {1, 0, 428}, {2, 0, 214}, {3, 0, 113}}}.song("a.tkm"));
  EXPECT_EQ((Values{moments[0].step, moments[6].step, moments[12].step, moments[18].step}),
            (Values{24856, 49712, 99427, 188297}));
}

TEST(Hss, TicksRunOverAndTemposAreWholeHertz) {
  for (const int effect : {0, 0xF7D, 0xF7F}) {
    EXPECT_EQ(column(note_with({effect}).song("a.tkm"), &Moment::frames, 7),
              (Values{443, 442, 442, 442, 442, 442, 443}));
  }
  EXPECT_EQ(follow(note_with({0xF7C}).song("a.tkm"))[1].frames, 22050 / 49 + 1);
  EXPECT_NEAR(rb::to_seconds(note_with({0}).song("A.TKM").length), 64 * 2653 / 22050.0, 1e-4);
}

TEST(Hss, F20IsASpeedAndSlidesGoFurther) {
  EXPECT_EQ(follow(note_with({0xF20}).song("a.tkm")).size(), 64U * 32);
  EXPECT_EQ(follow(note_with({0xF20}).song("a.mod")).size(), 64U * 6);
  EXPECT_EQ(column(note_with({0x1FF}).song("a.tkm"), &Moment::period, 3), (Values{428, 173, 13}));
}

// Each line of a trace is a sounding voice on one tick, as libxmp played it.
void expect_trace(const rb::Song& song, const std::filesystem::path& trace) {
  std::array<std::map<std::int64_t, Moment>, 4> by_end;
  for (int channel = 0; channel < 4; ++channel) {
    std::int64_t frames = 0;
    for (const Moment& moment : follow(song, channel))
      by_end[channel][(frames += moment.frames) / 48] = moment;
  }
  std::ifstream lines(trace);
  int faults = 0;
  for (std::string line; faults < 3 && std::getline(lines, line);) {
    int time = 0, row = 0, tick = 0, channel = 0, period = 0, note = 0, sample = 0, volume = 0, pan = 0,
        position = 0;
    std::istringstream(line) >> time >> row >> tick >> channel >> period >> note >> sample >> volume >> pan >>
        position;
    // Whole-frame ticks run a few milliseconds ahead of the trace's exact ones.
    const auto found = by_end.at(channel).lower_bound(time - 3);
    ASSERT_NE(found, by_end[channel].end()) << line;
    const Moment& ours = found->second;
    // While a swap waits, libxmp lists the new sample, unless that is empty or its note is delayed.
    const bool same_sample =
        ours.sample == sample + 1 || (ours.sample != 0 && ours.named_sample == sample + 1);
    const bool same = ours.row == row && ours.tick == tick && same_sample && ours.volume * 16 == volume &&
                      std::abs(ours.quarters / 4.0 - period / 4096.0) <= 2 &&
                      (!ours.struck || ours.position == position);
    faults += same ? 0 : 1;
    EXPECT_TRUE(same) << line << " (period " << period / 4096.0 << ") but row " << ours.row << ", tick "
                      << ours.tick << ", period " << ours.quarters / 4.0 << ", sample " << ours.sample - 1
                      << ", volume " << ours.volume * 16 << ", position " << ours.position;
  }
}

TEST(OpenMptCases, GiveTheirLengthsAndTraces) {
  const auto folder = corpus_path("mod-openmpt");
  if (!folder) GTEST_SKIP() << "RASTERBEAT_CORPUS is not set";
  std::ifstream table(*folder / "durations.tsv");
  std::string line;
  std::getline(table, line);
  int traces = 0;
  while (std::getline(table, line)) {
    std::string name;
    double seconds = 0;
    std::istringstream(line) >> name >> seconds;
    SCOPED_TRACE(name);
    const rb::Song song = rb::read_song(bytes_of(*folder / name), name);
    EXPECT_NEAR(rb::to_seconds(song.length), seconds, 0.002);
    // That module has a second trace, for players that do not follow ProTracker.
    const auto trace =
        (*folder / (name == "PortaSmpChange.mod" ? "PortaSmpChange_PT" : name)).replace_extension("data");
    if (!exists(trace)) continue;
    expect_trace(song, trace);
    ++traces;
  }
  EXPECT_EQ(traces, 16);
}

}  // namespace
}  // namespace test

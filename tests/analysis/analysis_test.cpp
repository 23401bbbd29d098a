#include <gtest/gtest.h>

#include <cmath>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <map>
#include <numbers>
#include <set>
#include <sstream>

#include "analysis/score.hpp"
#include "rasterbeat/core/error.hpp"

namespace test {
namespace {

using rb::Role;
using rb::Song;
using rb::SongTime;

std::vector<int> keys_of(const Song& song, const rb::Tune& tune) {
  std::vector<int> keys(tune.notes.size());
  std::ranges::transform(tune.notes, keys.begin(), [&](int index) { return song.notes[index].key; });
  return keys;
}

TEST(Roles, AreToldFromTheNotesAlone) {
  Score score;
  const int arpeggio = score.add_part(), bass = score.add_part(),
            drums = score.add_part({.role = Role::drums});
  const int tune = score.add_part(), chords = score.add_part();
  score.play(arpeggio, 0s, 125ms, {79, 84, 88, 84}, 64, 100);
  score.play(bass, 0s, 500ms, {36, 38, 40, 41, 43, 41, 40, 38}, 8, 120);
  score.play(drums, 0s, 250ms, {36, 42, 38, 42}, 32, 127);
  score.play(tune, 0s, 500ms, verse, 2);
  score.play(tune, 16s, 500ms, chorus, 2);
  for (const int key : {60, 64, 67}) score.play(chords, 0s, 2s, {key, key + 2}, 8);
  const Song song = score.song();
  EXPECT_EQ(song.structure.lead, tune);
  EXPECT_EQ(song.parts[tune].role, Role::lead);
  EXPECT_EQ(song.parts[bass].role, Role::bass);
  EXPECT_EQ(song.parts[arpeggio].role, Role::harmony);
  EXPECT_EQ(song.parts[chords].role, Role::harmony);
  EXPECT_EQ(song.structure.prominence.front(), tune);
  EXPECT_EQ(song.structure.prominence.back(), drums);
}

TEST(Tune, IsHeardAboveItsAccompanimentAsBothFade) {
  Score score;
  const int piano = score.add_part();
  const std::vector<int> melody{72, 74, 76, 77, 79, 77, 76, 74};
  for (int turn = 0; turn < 8; ++turn) {
    const int velocity = 120 - 12 * turn;
    score.play(piano, turn * 8s, 1s, melody, 1, velocity);
    score.play(piano, turn * 8s, 250ms, {48, 55, 52, 55}, 8, velocity - 10);
  }
  const Song song = score.song();
  const std::vector<int> keys = keys_of(song, song.structure.tune);
  EXPECT_EQ(std::ranges::count_if(keys, [](int key) { return key >= 72; }), 64);
  EXPECT_LE(keys.size(), 68U);
}

TEST(Tune, PassesToAnotherPartWhileTheLeadRests) {
  Score score;
  const int lead = score.add_part(), answer = score.add_part();
  score.play(lead, 0s, 500ms, verse, 2);
  score.play(lead, 24s, 500ms, verse, 2);
  score.play(answer, 0s, 500ms, {55, 62}, 40, 60);
  const Song song = score.song();
  int answers = 0;
  for (const int index : song.structure.tune.notes) {
    const rb::Note& note = song.notes[index];
    EXPECT_EQ(note.part, note.start >= 15s && note.start < 24s ? answer : lead);
    answers += note.part == answer;
  }
  EXPECT_EQ(answers, 18);
  EXPECT_EQ(rb::follow_part(song, answer).notes.size(), 80U);
  EXPECT_THROW(rb::follow_part(song, 2), rb::Error);
  EXPECT_THROW(rb::follow_part(song, -1), rb::Error);
}

TEST(Phrases, EndAtARestOrAfterFourBarsAndKnowTheirRepeats) {
  Score score;
  const int part = score.add_part();
  score.play(part, 0s, 500ms, {60, 62, 64, 65, 67, rest, rest, rest}, 2);
  score.play(part, 8s, 500ms, {60, 62, 64, 62}, 6);
  std::vector<std::array<int, 3>> found;
  const Song song = score.song();
  found.reserve(song.structure.tune.phrases.size());
  for (const rb::Phrase& phrase : song.structure.tune.phrases)
    found.push_back({phrase.count, phrase.original, phrase.after_rest});
  EXPECT_EQ(found,
            (std::vector<std::array<int, 3>>{{5, 0, true}, {5, 0, true}, {16, 2, true}, {8, 3, false}}));
}

TEST(Sections, FollowVerseAndChorus) {
  Score score;
  const int lead = score.add_part(), bass = score.add_part(), drums = score.add_part({.role = Role::drums});
  for (const auto from : {0s, 32s}) {
    score.play(lead, from, 500ms, verse, 2, 70);
    score.play(lead, from + 16s, 500ms, chorus, 2, 110);
    score.play(drums, from + 16s, 250ms, {36, 42, 38, 42}, 16);
  }
  score.play(bass, 0s, 1s, {36, 43}, 32);
  const Song song = score.song();
  const std::vector<rb::Section>& sections = song.structure.sections;
  ASSERT_EQ(sections.size(), 4U);
  for (int i = 0; i < 4; ++i) {
    EXPECT_EQ(sections[i].start, i * 16s);
    EXPECT_EQ(sections[i].kind, i % 2);
    EXPECT_EQ(sections[i].energy > 90, i % 2 == 1);
  }
  EXPECT_EQ(sections.back().end, song.length);
}

TEST(Sections, CoverASongWithNoNotes) { EXPECT_EQ(Score().song().structure.sections.size(), 1U); }

double share_near(const std::vector<SongTime>& times, const std::vector<SongTime>& others) {
  const auto near = std::ranges::count_if(times, [&](SongTime time) {
    const auto next = std::ranges::lower_bound(others, time - 40ms);
    return next != others.end() && *next <= time + 40ms;
  });
  return static_cast<double>(near) / static_cast<double>(times.size());
}

TEST(Beats, AreFoundInFreePlayingAgainstAMeaninglessTempo) {
  for (const int metre : {3, 4}) {
    rb::Random random{7};
    Score score;
    const int piano = score.add_part();
    std::vector<SongTime> beats, bars;
    SongTime time = 1310ms;
    for (int beat = 0; beat < 180; ++beat) {
      const SongTime length = 1ms * std::lround(680 + 45 * std::sin(beat / 9.0)) + 1ms * random.normal(8);
      beats.push_back(time);
      if (beat % metre == 0) bars.push_back(time);
      score.add_note(piano, time, beat % metre == 0 ? 2 * length : length / 2, beat % metre == 0 ? 40 : 55);
      const SongTime late = 1ms * random.below(12);
      score.add_note(piano, time + late, length / 2, random.between(70, 78));
      if (random.percent(60))
        score.add_note(piano, time + length / 2, length / 2, random.between(70, 78), 70);
      time += length;
    }
    const Song song = score.song();
    EXPECT_GT(share_near(beats, song.beats), 0.97);
    EXPECT_GT(share_near(song.beats, beats), 0.95);
    EXPECT_GT(share_near(bars, song.bars), 0.95) << metre;
    EXPECT_GT(share_near(song.bars, bars), 0.9) << metre;
  }
}

TEST(Beats, ThatFitAreLeftAlone) {
  Score score(400ms);
  score.play(score.add_part(), 0s, 100ms, {60, rest, rest, 62, rest, rest, 64, rest}, 64);
  const Song song = score.song();
  for (int beat = 0; beat < std::ssize(song.beats); ++beat) EXPECT_EQ(song.beats[beat], beat * 400ms);
  EXPECT_EQ(rb::beat_position(song, 1s), rb::beat_parts * 5 / 2);
  EXPECT_EQ(rb::beat_position(song, 400s), rb::beat_parts * 1000);
  EXPECT_EQ(rb::group_bars(song, 3s)[1], 3200ms);
}

/// A tracker's sample: `shape` gives its level, from -1 to 1, at a time in seconds.
rb::Part sample(int size, bool loops, const auto& shape) {
  rb::Part part{.waveform = {.loops = loops}};
  for (int i = 0; i < size; ++i) {
    part.waveform.samples.push_back(static_cast<std::int16_t>(20'000 * shape(1.0 * i / part.waveform.rate)));
  }
  return part;
}

double sine(double turns) { return std::sin(2 * std::numbers::pi * turns); }

TEST(Samples, HaveTheirPitchMeasured) {
  for (int semitones = -30; semitones <= 19; ++semitones) {
    const double hertz = 261.63 * std::exp2(semitones / 12.0);
    Score score;
    const auto organ = [&](double time) { return (sine(hertz * time) + sine(2 * hertz * time + 0.2)) / 2; };
    score.play(score.add_part(sample(6000, true, organ)), 0s, 500ms, verse);
    EXPECT_EQ(score.song().parts[0].transpose, semitones);
  }
}

TEST(Samples, GetTheirRolesFromSoundAndUse) {
  rb::Random random{1};
  Score score;
  const int kick = score.add_part(
      sample(1500, false, [](double t) { return sine(9 * std::sqrt(t)) * std::exp(-20 * t); }));
  const int snare =
      score.add_part(sample(2000, false, [&](double t) { return random.uniform(-1, 1) * std::exp(-9 * t); }));
  const int bass =
      score.add_part(sample(5000, false, [](double t) { return sine(33 * t) * std::exp(-3 * t); }));
  const int chip = score.add_part(sample(32, true, [](double t) { return t < 0.002 ? 1 : -1; }));
  score.play(kick, 0s, 1s, {60}, 16);
  score.play(snare, 500ms, 1s, {60, 60, 62, 65}, 4);
  // The same keys: only the waveforms say which is the bass.
  for (const int part : {bass, chip}) score.play(part, 0s, 500ms, verse, 2);
  const Song song = score.song();
  EXPECT_EQ(song.parts[kick].role, Role::drums);
  EXPECT_EQ(song.parts[snare].role, Role::drums);
  EXPECT_EQ(song.parts[bass].role, Role::bass);
  EXPECT_EQ(song.parts[chip].role, Role::lead);
  EXPECT_EQ(song.parts[chip].transpose, 0);
}

/// The lead that is found once the parts have lost their names, channels, programs and order.
int lead_in_disguise(const Song& original, rb::Random& random) {
  const int count = static_cast<int>(original.parts.size());
  std::vector<int> places(count);
  std::iota(places.begin(), places.end(), 0);
  for (int i = 1; i < count; ++i) std::swap(places[i], places[random.below(i + 1)]);
  Song song = original;
  for (int part = 0; part < count; ++part) {
    song.parts[places[part]] = {.role =
                                    original.parts[part].role == Role::drums ? Role::drums : Role::harmony};
  }
  for (rb::Note& note : song.notes) note.part = static_cast<std::uint16_t>(places[note.part]);
  std::ranges::stable_sort(song.notes, {},
                           [](const rb::Note& note) { return std::pair(note.start, note.part); });
  rb::analyse(song);
  return static_cast<int>(std::ranges::find(places, song.structure.lead) - places.begin());
}

TEST(Lead, IsFoundInPop909) {
  const auto files = corpus_songs("smf-pop909");
  if (files.empty()) GTEST_SKIP();
  rb::Random random{1};
  std::array<int, 2> found{};
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Song song = load_song(files[i]);
    found[2 * i / files.size()] += lead_in_disguise(song, random) == melody_part(song);
  }
  std::printf("%d in the first half and %d in the second, of %zu\n", found[0], found[1], files.size());
  EXPECT_GE((found[0] + found[1]) * 100, std::ssize(files) * 90);
}

TEST(Lead, IsFoundInBandArrangements) {
  if (packaged_songs().empty()) GTEST_SKIP();
  std::map<std::string, std::filesystem::path> files;
  for (const auto& file : packaged_songs()) files[file.filename().string()] = file;
  std::ifstream labels(project_path("tests/analysis/leads.txt"));
  rb::Random random{1};
  int songs = 0;
  std::array<int, 2> found{};
  for (std::string line, name; std::getline(labels, line);) {
    std::istringstream words(line);
    words >> name;
    const std::set<int> channels(std::istream_iterator<int>(words), {});
    if (channels.empty()) continue;
    const Song song = load_song(files.at(name));
    const int channel = song.parts[lead_in_disguise(song, random)].channel.value();
    found[songs++ % 2] += channels.contains(channel);
    if (!channels.contains(channel)) std::printf("%s: took channel %d\n", name.c_str(), channel);
  }
  std::printf("%d of the odd songs and %d of the even, of %d\n", found[0], found[1], songs);
  EXPECT_EQ(songs, 33);
  EXPECT_GE((found[0] + found[1]) * 100, songs * 80);
}

}  // namespace
}  // namespace test

#include <gmock/gmock.h>

#include <cstdio>

#include "analysis/score.hpp"
#include "chart/checker.hpp"
#include "chart/picture.hpp"
#include "rasterbeat/core/error.hpp"

namespace test {
namespace {

using namespace game;
using rb::Song;

constexpr std::array difficulties{Difficulty::easy, Difficulty::normal, Difficulty::hard, Difficulty::expert};

/// The faults of all four charts, a line each.
std::string faults_of(const Song& song, std::optional<int> part = {}) {
  std::string lines;
  for (const Difficulty difficulty : difficulties) {
    for (const std::string& fault : check_chart(song, make_chart(song, difficulty, part), part).faults) {
      lines.append(difficulty_names[static_cast<int>(difficulty)]).append(": ").append(fault).append("\n");
    }
  }
  return lines;
}

/// Part 0 has the tune, part 1 the bass and part 2 the drums. The second half is louder and busier.
Song band() {
  Score score;
  const int lead = score.add_part(), bass = score.add_part(),
            drums = score.add_part({.role = rb::Role::drums});
  score.play(lead, 0s, 500ms, verse, 4);
  score.play(lead, 32s, 250ms, chorus, 8);
  score.play(bass, 0s, 250ms, {36, 43, 48, 43}, 64, 70);
  score.play(drums, 32s, 125ms, {36, 42, 38, 42}, 64);
  return score.song();
}

int count_in_part(const Chart& chart, int part) {
  return static_cast<int>(std::ranges::count(chart.targets, part, &Target::part));
}

TEST(Chart, FollowsTheLeadAndGrowsWithDifficulty) {
  const Song song = band();
  EXPECT_EQ(faults_of(song), "");
  std::size_t easier = 0;
  for (const Difficulty difficulty : difficulties) {
    const Chart chart = make_chart(song, difficulty);
    EXPECT_GT(chart.targets.size(), easier);
    EXPECT_GT(2 * count_in_part(chart, 0), std::ssize(chart.targets));
    EXPECT_GE(check_chart(song, chart).energy_ratio.value(), 1);
    easier = chart.targets.size();
  }
}

TEST(Chart, FollowsAChosenPart) {
  const Song song = band();
  const Chart chart = make_chart(song, Difficulty::normal, 1);
  EXPECT_EQ(count_in_part(chart, 1), std::ssize(chart.targets));
  EXPECT_EQ(faults_of(song, 1), "");
  EXPECT_EQ(faults_of(song, 2), "");
  EXPECT_THROW(make_chart(song, Difficulty::normal, 3), rb::Error);
}

TEST(Chart, KnowsWhichNotesAreItsTune) {
  const Song song = band();
  for (const int part : {0, 1}) {
    for (const Difficulty difficulty : difficulties) {
      const std::vector<bool> tune = tune_notes(song, make_chart(song, difficulty, part));
      for (std::size_t i = 0; i < tune.size(); ++i) ASSERT_EQ(tune[i], song.notes[i].part == part) << i;
    }
  }
  EXPECT_EQ(tune_notes(song, {.targets = {{.part = 99}}}).size(), song.notes.size());
}

TEST(Chart, ThinsToTheStrongBeats) {
  Score score;
  score.play(score.add_part(), 0s, 125ms, {60, 62, 64, 65, 67, 65, 64, 62, 59}, 32);
  score.add_note(0, 36s, 1s, 60);
  const Song song = score.song();
  for (const Target& target : make_chart(song, Difficulty::easy).targets) EXPECT_EQ(target.time % 500ms, 0s);
  for (const Target& target : make_chart(song, Difficulty::normal).targets)
    EXPECT_EQ(target.time % 250ms, 0s);
}

TEST(Chart, DrawsTheContourInLanes) {
  Score score;
  score.play(score.add_part(), 0s, 500ms, {60, 62, 64, 65, 67, 67, 65, 64, 62, 60});
  std::vector<int> lanes;
  for (const Target& target : make_chart(score.song(), Difficulty::hard).targets)
    lanes.push_back(target.lane);
  EXPECT_EQ(lanes, (std::vector{0, 1, 2, 3, 4, 4, 3, 2, 1, 0}));
}

TEST(Chart, IsMadeOfWhateverThereIs) {
  for (const std::vector<int>& keys : {std::vector{60}, {60, 60}, {60, 64, 67}}) {
    for (const SongTime step : {0ms, 50ms, 500ms, 30'000ms}) {
      Score score;
      score.play(score.add_part(), 0s, step, keys);
      EXPECT_EQ(faults_of(score.song()), "") << keys.size() << " notes, " << step.count();
    }
  }
  Score drums;
  drums.play(drums.add_part({.role = rb::Role::drums}), 0s, 125ms, {36, 42, 42, 42, 38, 42, 42, 42}, 32);
  EXPECT_EQ(faults_of(drums.song()), "");
}

TEST(Chart, FillsAHoleAndStillRepeatsItself) {
  // The phrase's last sixteenth is needed before the silence, but the second time it runs into the next
  // phrase.
  std::vector<int> keys(64, rest);
  for (int bar = 0; bar < 4; ++bar) keys[16 * bar] = 60 + bar % 2, keys[16 * bar + 2] = 64;
  keys.back() = 67;
  Score score;
  const int part = score.add_part();
  for (const auto from : {0s, 12s}) {
    for (int i = 0; i < 64; ++i) {
      if (keys[i] != rest) score.add_note(part, from + i * 125ms, i % 16 == 2 ? 1600ms : 100ms, keys[i]);
    }
  }
  score.play(part, 20s, 500ms, verse);
  EXPECT_EQ(faults_of(score.song()), "");
}

TEST(Chart, LeavesRoomForTheHarderOnes) {
  // The long middle note suits Easy best, but Hard needs both of its neighbours.
  Score flurry;
  const int part = flurry.add_part();
  flurry.add_note(part, 475ms, 18s, 60, 100);
  flurry.add_note(part, 534ms, 18s, 84, 114);
  flurry.add_note(part, 631ms, 18s, 103, 103);
  flurry.add_note(part, 18'337ms, 250ms, 72);
  EXPECT_EQ(faults_of(flurry.song()), "");

  // The louder note of a ragged chord is too near the next one.
  for (const SongTime gap : {80ms, 120ms, 180ms, 300ms}) {
    Score ragged;
    const int tune = ragged.add_part(), other = ragged.add_part();
    ragged.add_note(other, 0ms, 50ms, 50, 40);
    ragged.add_note(other, 25ms, 50ms, 55, 120);
    ragged.add_note(other, gap + 5ms, 50ms, 52);
    ragged.add_note(tune, 3s, 1s, 72);
    EXPECT_EQ(faults_of(ragged.song(), tune), "") << gap.count();
  }
}

TEST(Chart, OfNoNotesIsRefused) {
  try {
    make_chart(Score().song(), Difficulty::easy);
    FAIL();
  } catch (const rb::Error& error) {
    EXPECT_STREQ(error.what(), "this song has no notes, so there is nothing to play");
  }
}

/// A part that repeats a few figures of its own, with rests, chords and a player's unevenness.
void improvise(Score& score, rb::Random& random, SongTime beat, int bars) {
  const int part = score.add_part({.role = random.percent(20) ? rb::Role::drums : rb::Role::harmony});
  const int division = std::array{1, 2, 2, 3, 4, 4, 8}[random.below(7)];
  const int density = random.between(15, 100), stride = random.below(6), chords = random.below(60);
  const int centre = random.between(36, 84), silence = random.below(70), unevenness = random.below(3) * 8;
  const std::uint64_t figures = random.next();
  for (int bar = 0; bar < bars; bar += 2) {
    if (bar > 0 && random.percent(silence)) continue;
    rb::Random figure{figures + random.below(4)};
    const int velocity = random.between(30, 127);
    for (int step = 0, key = centre; step < 8 * division; ++step) {
      if (step > 0 && !figure.percent(density)) continue;
      key = std::clamp(key + figure.between(-stride, stride), 24, 100);
      const SongTime start =
          4 * bar * beat + step * beat / division + 1ms * random.between(0, 2 * unevenness);
      const SongTime length = beat * figure.between(1, 6) / (4 * division);
      score.add_note(part, start, length, key, velocity);
      if (figure.percent(chords)) score.add_note(part, start, length, key - figure.between(3, 12), velocity);
    }
  }
}

Song random_song(std::uint64_t seed) {
  rb::Random random{seed};
  const SongTime beat = 1ms * random.between(240, 1100);
  const int bars = random.between(1, 48);
  Score score(random.percent(80) ? beat : 500ms);
  for (int parts = random.between(1, 5); parts > 0; --parts) improvise(score, random, beat, bars);
  return score.song();
}

// Every choice of notes, in every choice of lanes, breaks the table or rule 5.
TEST(Chart, OfBurstsOnOnePitchCannotKeepEveryRule) {
  Score score;
  const int part = score.add_part();
  for (const auto from : {0s, 3s}) score.play(part, from, 125ms, {60, 60});
  const Song song = score.song();
  constexpr int choices = lane_count + 1;
  for (int way = 0; way < choices * choices * choices * choices; ++way) {
    Chart chart{Difficulty::expert};
    int digits = way;
    for (const rb::Note& note : song.notes) {
      const int lane = std::exchange(digits, digits / choices) % choices;
      if (lane < lane_count) chart.targets.push_back({note.start, note.length, part, note.key, lane});
    }
    ASSERT_THAT(check_chart(song, chart).faults, testing::Contains(testing::ContainsRegex("^(table|rule 5)")))
        << way;
  }
  EXPECT_THAT(check_chart(song, make_chart(song, Difficulty::expert)).faults,
              testing::ElementsAre(testing::StartsWith("rule 5")));
}

// A few short bursts of quick notes, and nothing else, can need more targets than lanes are able to show.
// Then rules 4 and 5 give way, but never the table or rules 1 to 3.
TEST(Chart, OfARandomSongKeepsTheRules) {
  constexpr int songs = 2000;
  std::vector<int> collisions;
  for (int seed = 0; seed < songs; ++seed) {
    const Song song = random_song(seed);
    const std::string faults = faults_of(song, seed % song.parts.size());
    if (faults.empty()) continue;
    collisions.push_back(seed);
    double sounding = 0;
    for (std::size_t i = 1; i < song.notes.size(); ++i)
      sounding += std::min(rb::to_seconds(song.notes[i].start - song.notes[i - 1].start), 2.0);
    EXPECT_LT(make_chart(song, Difficulty::expert, seed % song.parts.size()).targets.size(),
              2.8 * sounding + 1)
        << "seed " << seed << " is not at the lower bound:\n"
        << faults;
    for (const char* rule : {"table", "rule 1", "rule 2", "rule 3"}) {
      EXPECT_EQ(faults.find(rule), std::string::npos) << "seed " << seed << ":\n" << faults;
    }
  }
  // The tune of each of these hammers on one pitch.
  EXPECT_THAT(collisions, testing::IsSubsetOf({472, 630, 723, 1118, 1505, 1675}));
}

/// A handful of notes in flurries, some of them ragged chords, with rests between.
Song scrap(std::uint64_t seed) {
  rb::Random random{seed};
  Score score;
  const int parts = random.between(1, 3), span = random.below(24);
  for (int part = 0; part < parts; ++part) score.add_part();
  SongTime time{};
  for (int note = 0, notes = parts + random.below(14); note < notes; ++note) {
    const int part = note < parts ? note : random.below(parts), key = 60 + random.between(-span, span);
    const SongTime length = 1ms * random.below(random.percent(80) ? 300 : 9000);
    score.add_note(part, time, length + 1ms, key, random.between(20, 127));
    time += 1ms * random.below(std::array{40, 200, 200, 200, 700, 6000}[random.below(6)]);
  }
  return score.song();
}

// Here the table's lower bound can need the very notes that crowd out the tune.
TEST(Chart, OfAScrapKeepsTheTableAndTheNestingAndHasNoHoles) {
  for (int seed = 0; seed < 6000; ++seed) {
    const Song song = scrap(seed);
    const std::string faults = faults_of(song, seed % song.parts.size());
    for (const char* rule : {"table", "rule 1", "a hole", "rule 3"})
      EXPECT_EQ(faults.find(rule), std::string::npos) << "seed " << seed << ":\n" << faults;
  }
}

TEST(Chart, KeepsItsShareOfAQuickTuneAmongMinutesOfSlowChords) {
  for (int seed = 0; seed < 8; ++seed) {
    rb::Random random{static_cast<std::uint64_t>(seed)};
    Score score;
    const int tune = score.add_part(), pad = score.add_part();
    for (int note = 0; note < 400; ++note)
      score.add_note(tune, 60ms * note, 50ms, random.between(66, 78), 100);
    for (int chord = 0; chord < 130 + 6 * seed; ++chord)
      score.add_note(pad, 24s + 1900ms * chord, 1s, 48 + chord % 5, 60);
    EXPECT_EQ(faults_of(score.song(), tune), "") << "seed " << seed;
  }
}

TEST(Chart, IsTheSameOnEveryMachine) {
  std::uint64_t hash = 0;
  for (int seed = 0; seed < 50; ++seed) {
    for (const Target& target : make_chart(random_song(seed), difficulties[seed % 4]).targets) {
      for (const std::int64_t field :
           std::array<std::int64_t, 4>{target.time.count(), target.part, target.key, target.lane})
        hash = rb::scramble(hash + field);
    }
  }
  EXPECT_EQ(hash, 12147522508294625074U) << "only a change to analysis or the generator may change this";
}

TEST(Picture, ShowsEachTargetInItsLaneAndStaysSmall) {
  Score score;
  score.play(score.add_part(), 1s, 500ms, verse);
  const Song song = score.song();
  const Chart chart = make_chart(song, Difficulty::normal);
  const auto height_of_change = [&](int lane) {
    const rb::Surface without = draw_chart(song, {chart.difficulty});
    const rb::Surface with = draw_chart(song, {chart.difficulty, {{1s, 450ms, 0, verse[0], lane}}});
    int y = with.size().height - 1;
    while (y > 0 &&
           std::equal(with.view().row(y), with.view().row(y) + with.size().width, without.view().row(y)))
      --y;
    return with.size().height - y;
  };
  for (int lane = 1; lane < lane_count; ++lane) EXPECT_GT(height_of_change(lane), height_of_change(lane - 1));

  score.add_note(0, rb::max_song_length - 1s, 1s, 60);
  EXPECT_LT(draw_chart(score.song(), chart).size().height, 5200);
}

TEST(Chart, OfEveryPackagedSongKeepsTheRules) {
  if (packaged_songs().empty()) GTEST_SKIP();
  std::array<int, 4> varied{}, following{};
  for (const auto& file : packaged_songs()) {
    const Song song = load_song(file);
    EXPECT_EQ(faults_of(song), "") << file;
    for (int level = 0; level < 4; ++level) {
      const std::optional<double> ratio =
          check_chart(song, make_chart(song, difficulties[level])).energy_ratio;
      varied[level] += ratio.has_value();
      following[level] += ratio >= 1;
    }
  }
  for (int level = 0; level < 4; ++level) {
    std::printf("density follows energy in %d of %d songs\n", following[level], varied[level]);
    EXPECT_GE(following[level] * 10, varied[level] * 9);
  }
}

TEST(Chart, OfEveryPianoPieceKeepsTheRules) {
  if (!corpus_path("smf-tonejs")) GTEST_SKIP();
  for (const std::string_view folder : {"smf-tonejs", "smf-pop909", "smf-quirks"}) {
    for (const auto& file : corpus_songs(folder)) EXPECT_EQ(faults_of(load_song(file)), "") << file;
  }
}

/// Of the targets during a melody note, the share that match one; and the share of the melody that are
/// targets.
std::pair<double, double> match_melody(const Song& song, const Chart& chart) {
  std::vector<rb::Note> melody;
  std::ranges::copy_if(song.notes, std::back_inserter(melody),
                       [part = melody_part(song)](const rb::Note& note) { return note.part == part; });
  double during = 0, matched = 0;
  for (const Target& target : chart.targets) {
    bool sounds = false, matches = false;
    for (const rb::Note& note : melody) {
      if (note.start > target.time + 30ms) break;
      sounds |= target.time < std::max(note.end(), note.start + 30ms);
      matches |= note.key == target.key && target.time <= note.start + 30ms;
    }
    during += sounds, matched += matches;
  }
  return {matched / during, matched / static_cast<double>(melody.size())};
}

TEST(Chart, FindsTheTuneInsideOnePianoTrack) {
  const auto files = corpus_songs("smf-pop909");
  if (files.empty()) GTEST_SKIP();
  std::array<double, 2> precision{}, recall{};
  const double half = static_cast<double>(files.size()) / 2;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Song song = load_song(files[i]);
    Song merged = song;
    merged.parts = {{}};
    for (rb::Note& note : merged.notes) note.part = 0;
    rb::analyse(merged);
    EXPECT_EQ(faults_of(merged), "") << files[i];
    const auto [right, found] = match_melody(song, make_chart(merged, Difficulty::normal));
    precision[2 * i / files.size()] += right / half;
    recall[2 * i / files.size()] += found / half;
  }
  std::printf("first half %.3f and %.3f, second half %.3f and %.3f\n", precision[0], recall[0], precision[1],
              recall[1]);
  EXPECT_GE((precision[0] + precision[1]) / 2, 0.80);
  EXPECT_GE((recall[0] + recall[1]) / 2, 0.65);
}

/// The checker's faults once `spoil` has had the targets of a good chart.
std::string faults_after(Difficulty difficulty, const auto& spoil) {
  const Song song = band();
  Chart chart = make_chart(song, difficulty);
  spoil(chart.targets, song);
  std::string lines;
  for (const std::string& fault : check_chart(song, chart).faults) lines.append(fault).append("\n");
  return lines;
}

TEST(Checker, NamesEachBrokenRule) {
  using Targets = std::vector<Target>;
  const auto expect = [](std::string_view fault, Difficulty difficulty,
                         void (*spoil)(Targets&, const Song&)) {
    const std::string faults = faults_after(difficulty, spoil);
    EXPECT_NE(faults.find(fault), std::string::npos) << "no '" << fault << "' in:\n" << faults;
  };

  using enum Difficulty;
  expect("no targets", easy, [](Targets& targets, const Song&) { targets.clear(); });
  expect("too few", easy, [](Targets& targets, const Song&) { targets.resize(40); });
  for (const char* fault :
       {"too many for 0.8 to 2", "too many targets come in 4 s", "table: two targets are too close"}) {
    expect(fault, easy,
           [](Targets& targets, const Song& song) { targets = make_chart(song, expert).targets; });
  }
  expect("out of order", easy, [](Targets& targets, const Song&) { std::swap(targets[1], targets[2]); });
  expect("rule 1", easy, [](Targets& targets, const Song&) { targets[3].time += 1ms; });
  expect("rule 1", easy, [](Targets& targets, const Song&) { targets[3].key += 1; });
  expect("rule 2: a hole", easy,
         [](Targets& targets, const Song&) { targets.erase(targets.begin() + 5, targets.begin() + 15); });
  expect("follow the tune", easy,
         [](Targets& targets, const Song& song) { targets = make_chart(song, easy, 1).targets; });
  expect("rule 3: the easy chart's target at 0.000 s", normal,
         [](Targets& targets, const Song&) { targets.erase(targets.begin()); });
  expect("rule 4", easy, [](Targets& targets, const Song&) { targets.pop_back(); });
  expect("no lane 0", easy, [](Targets& targets, const Song&) { targets[0].lane = 0; });
  expect("does not follow the pitch", normal, [](Targets& targets, const Song&) {
    for (Target& target : targets) target.lane = 4 - target.lane;
  });
  expect("rule 5: only 0 of", normal, [](Targets& targets, const Song&) {
    for (Target& target : targets) target.lane = 2;
  });
  expect("too close in one lane", expert, [](Targets& targets, const Song& song) {
    targets.clear();
    for (const rb::Note& note : song.notes) {
      if (note.part == 2) targets.push_back({note.start, note.length, note.part, note.key});
    }
  });
}

TEST(Checker, ReportsDensityAgainstEnergy) {
  const Song song = band();
  Chart chart;
  for (const rb::Note& note : song.notes) {
    const SongTime step = note.start < 32s ? 500ms : 1000ms;
    if (note.part == 1 && note.start % step == 0s)
      chart.targets.push_back({note.start, note.length, note.part, note.key});
  }
  EXPECT_NEAR(check_chart(song, chart).energy_ratio.value(), 0.5, 0.01);
}

}  // namespace
}  // namespace test

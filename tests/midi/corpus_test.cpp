#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "rasterbeat/song/song.hpp"
#include "support/files.hpp"

namespace rb {
namespace {

namespace fs = std::filesystem;

Song song_in(const fs::path& file) { return read_song(test::bytes_of(file), file.string()); }

std::vector<fs::path> midi_files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".mid") files.push_back(entry.path());
  }
  return files;
}

TEST(MidiCorpus, FeatureFilesGiveTheirExpectedValues) {
  const auto folder = test::corpus_path("smf-jazz");
  if (!folder) GTEST_SKIP();
  std::ifstream table(*folder / "expected.tsv");
  std::string line;
  std::getline(table, line);
  int rows = 0;
  for (; std::getline(table, line); ++rows) {
    std::string file, loads;
    int format = 0, tracks = 0, division = 0, notes = 0, key_sum = 0;
    double last_onset = 0, end = 0;
    std::istringstream(line) >> file >> loads >> format >> tracks >> division >> notes >> key_sum >>
        last_onset >> end;
    SCOPED_TRACE(file);
    if (loads == "no") {
      EXPECT_THROW(song_in(*folder / file), Error);
      continue;
    }
    const Song song = song_in(*folder / file);
    EXPECT_EQ(std::ssize(song.notes), notes);
    for (const Note& note : song.notes) key_sum -= note.key;
    EXPECT_EQ(key_sum, 0);
    EXPECT_NEAR(song.notes.empty() ? 0 : to_seconds(song.notes.back().start), last_onset, 0.001);
    EXPECT_NEAR(to_seconds(song.length), end, 0.001);
  }
  EXPECT_EQ(rows, 72);
}

TEST(MidiCorpus, DrumFilesAreDrumsWhereTheirTextSays) {
  const auto folder = test::corpus_path("smf-jazz");
  if (!folder) GTEST_SKIP();
  for (const auto& [file, expected] : {std::pair("test-sysex-gs-40-1x-15-drum-part-change.mid", "ddddmmmm"),
                                       {"test-control-00-20-bank-select.mid", "ddddmmmm"},
                                       {"test-gm2-doggy-78-00-38-4c.mid", "ddd"},
                                       {"test-gm2-doggy-79-01-7b.mid", "mmm"},
                                       {"test-gs-doggy-01-00-7b.mid", "mmm"},
                                       {"test-xg-doggy-40-00-30.mid", "mmm"},
                                       {"test-xg-doggy-7e-00-00-54.mid", "ddd"}}) {
    const Song song = song_in(*folder / file);
    std::string found;
    for (const Note& note : song.notes) found += song.parts[note.part].role == Role::drums ? 'd' : 'm';
    EXPECT_EQ(found, expected) << file;
  }
}

TEST(MidiCorpus, EveryQuirkGivesTheSameFourNotes) {
  const auto folder = test::corpus_path("smf-quirks");
  if (!folder) GTEST_SKIP();
  const std::vector<fs::path> files = midi_files_under(*folder);
  EXPECT_EQ(files.size(), 15U);
  using Heard = std::vector<std::tuple<int, int, std::int64_t>>;
  for (const fs::path& file : files) {
    const Song song = song_in(file);
    Heard heard;
    for (const Note& note : song.notes)
      heard.emplace_back(*song.parts[note.part].channel, note.key, note.start.count());
    EXPECT_EQ(heard, (Heard{{1, 60, 0}, {1, 62, 24000}, {1, 64, 48000}, {1, 65, 72000}})) << file;
  }
}

TEST(MidiCorpus, PerformancesStartEachNoteWithinASampleOfAnotherReader) {
  const auto folder = test::corpus_path("smf-tonejs");
  if (!folder) GTEST_SKIP();
  const std::vector<fs::path> files = midi_files_under(*folder);
  EXPECT_EQ(files.size(), 13U);
  for (const fs::path& file : files) {
    std::vector<double> starts;
    std::ifstream listing(file.string() + ".txt");
    for (std::string line; std::getline(listing, line);) {
      double key = 0, start = 0;
      if (std::istringstream(line) >> key >> start) starts.push_back(start);
    }
    std::ranges::sort(starts);
    const Song song = song_in(file);
    ASSERT_EQ(song.notes.size(), starts.size()) << file;
    for (std::size_t i = 0; i < starts.size(); ++i) {
      ASSERT_NEAR(to_seconds(song.notes[i].start), starts[i], 1.0 / sample_rate) << file;
    }
  }
}

TEST(MidiCorpus, RealSongsOpenWithoutAWarning) {
  const auto folder = test::corpus_path("smf-pop909");
  if (!folder) GTEST_SKIP();
  std::vector<fs::path> files = midi_files_under(*folder);
  std::ranges::copy_if(test::packaged_songs(), std::back_inserter(files),
                       [](const fs::path& file) { return file.extension() == ".mid"; });
  for (const fs::path& file : files) {
    const Song song = song_in(file);
    EXPECT_TRUE(!song.notes.empty() && !song.bars.empty() && song.warnings.empty()) << file;
  }
}

}  // namespace
}  // namespace rb

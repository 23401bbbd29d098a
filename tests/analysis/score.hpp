#pragma once

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <vector>

#include "rasterbeat/core/random.hpp"
#include "rasterbeat/song/song.hpp"
#include "support/files.hpp"

namespace test {

using namespace rb::literals;

inline constexpr int rest = -1;

/// Writes a song note by note, in 4/4.
class Score {
 public:
  explicit Score(rb::SongTime beat = 500ms) : beat_(beat) {}

  int add_part(rb::Part part = {}) {
    song_.parts.push_back(std::move(part));
    return static_cast<int>(song_.parts.size()) - 1;
  }

  void add_note(int part, rb::SongTime start, rb::SongTime length, int key, int velocity = 90) {
    const auto level = static_cast<std::uint8_t>(velocity);
    song_.notes.push_back(
        {start, length, static_cast<std::uint16_t>(part), static_cast<std::uint8_t>(key), level, level});
    song_.length = std::max(song_.length, start + length);
  }

  /// Plays `keys` `times` over, one every `step`.
  void play(int part, rb::SongTime from, rb::SongTime step, const std::vector<int>& keys, int times = 1,
            int velocity = 90) {
    for (int i = 0; i < times * std::ssize(keys); ++i) {
      if (keys[i % keys.size()] != rest)
        add_note(part, from + i * step, step * 9 / 10, keys[i % keys.size()], velocity);
    }
  }

  /// The song, analysed.
  rb::Song song() const {
    rb::Song song = song_;
    std::ranges::stable_sort(song.notes, {}, &rb::Note::start);
    for (int beat = 0; beat * beat_ < song.length; ++beat) {
      song.beats.push_back(beat * beat_);
      if (beat % 4 == 0) song.bars.push_back(beat * beat_);
    }
    rb::analyse(song);
    return song;
  }

 private:
  rb::SongTime beat_;
  rb::Song song_;
};

/// Four bars of quarter notes each.
inline const std::vector<int> verse{72, 74, 76, 72, 77, 76, 74, rest, 71, 72, 74, 71, 76, 74, rest, rest};
inline const std::vector<int> chorus{80, 82, 80, 78, 85, 83, 82, 80, 78, 80, 82, 83, 82, 80, rest, rest};

inline rb::Song load_song(const std::filesystem::path& file) {
  return rb::read_song(bytes_of(file), file.string());
}

/// The MIDI files under a folder of the corpus, sorted. None without the corpus.
inline std::vector<std::filesystem::path> corpus_songs(std::string_view folder) {
  std::vector<std::filesystem::path> files;
  if (const auto root = corpus_path(folder)) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(*root)) {
      if (entry.path().extension() == ".mid") files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

/// The part of a POP909 song that its arrangers marked as the tune.
inline int melody_part(const rb::Song& song) {
  return static_cast<int>(std::ranges::find(song.parts, "MELODY", &rb::Part::name) - song.parts.begin());
}

}  // namespace test

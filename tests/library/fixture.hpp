#pragma once

#include <gmock/gmock.h>

#include <fstream>
#include <thread>

#include "library/samples.hpp"
#include "store/library.hpp"
#include "support/files.hpp"
#include "support/folder.hpp"

namespace game {

namespace fs = std::filesystem;
using Texts = std::vector<std::string>;
using testing::Contains, testing::ElementsAre, testing::HasSubstr, testing::IsEmpty;

/// A cleared game whose replay tells its points from any other's.
inline Replay game_of(std::int64_t points, int inputs = 3) {
  Replay replay{.mode = "ride", .outline = {.chart = {.targets = {{}}}, .parts = {0}}};
  replay.checkpoints.assign(inputs, points);
  replay.cleared = true;
  replay.tally = {.score = points, .best_combo = 7, .perfect = 7};
  return replay;
}

/// An empty library with no bundled songs, and a folder for the player's.
class LibraryTest : public testing::Test {
 protected:
  LibraryTest() {
    fs::create_directories(music_);
    if (const char* assets = std::getenv("RASTERBEAT_ASSETS")) assets_before_ = assets;
    setenv("RASTERBEAT_ASSETS", (root_ / "assets").c_str(), 1);
    restart();
  }

  ~LibraryTest() override { setenv("RASTERBEAT_ASSETS", assets_before_.c_str(), 1); }

  void restart() {
    library_.reset();
    library_.emplace(home_);
  }

  static fs::path write(const fs::path& path, std::string_view bytes) {
    fs::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
  }

  fs::path write_song(const std::string& name, const test::Tune& tune) const {
    return write(music_ / name, test::midi_of(tune));
  }

  static std::string text_of(const fs::path& path) { return std::string(rb::as_text(test::bytes_of(path))); }

  /// All the news until the scans have ended.
  Library::News settle() {
    Library::News all;
    do {
      std::this_thread::yield();
      const Library::News news = library_->poll();
      all.songs_changed |= news.songs_changed;
      all.added.insert(all.added.end(), news.added.begin(), news.added.end());
      all.notices.insert(all.notices.end(), news.notices.begin(), news.notices.end());
    } while (library_->progress().busy);
    return all;
  }

  Library::News add(const std::string& place) {
    library_->add(place);
    return settle();
  }

  Library::News rescan() {
    library_->rescan();
    return settle();
  }

  Texts titles(std::string_view words = "", SongOrder order = SongOrder::title) const {
    Texts found;
    for (const int index : library_->find(words, order)) found.push_back(library_->songs()[index].title);
    return found;
  }

  const SongCard& card(std::string_view words) const {
    return library_->songs()[library_->find(words, SongOrder::title).at(0)];
  }

  /// "place: cause", with places in the music folder named from there.
  Texts unreadable() const {
    Texts lines;
    for (const auto& [place, cause] : library_->unreadable())
      lines.push_back(place.substr(place.starts_with(music_.string()) ? music_.string().size() + 1 : 0)
                          .append(": ")
                          .append(cause));
    return lines;
  }

  std::int64_t points(const ScoreKey& key) const { return library_->best(key).value_or(Score{-1}).points; }

  test::ScratchFolder scratch_;
  const fs::path root_ = fs::canonical(scratch_.path), home_ = root_ / "home", music_ = root_ / "music";
  std::string assets_before_;
  std::optional<Library> library_;
};

}  // namespace game

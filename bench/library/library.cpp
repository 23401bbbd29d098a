// Opening, searching and rescanning a library of 10,000 songs.
#include "store/library.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <fstream>
#include <thread>

#include "harness.hpp"

namespace {

namespace fs = std::filesystem;
using namespace std::literals;

constexpr int song_count = 10'000, songs_in_a_folder = 100;
constexpr double frame_ns = 1e9 / 60;

// Eight notes under a title of three words. What is timed does not depend on a song's length.
std::string song_of(rb::Random& random) {
  constexpr std::array words{"Night",   "Étude", "Waltz", "Neon",  "Straße",
                             "Калинка", "東京",  "Rag",   "Storm", "Café"};
  const auto word = [&] { return words[random.below(std::ssize(words))]; };
  std::string title;
  for (int count = 0; count < 3; ++count) title.append(word()).append(count < 2 ? " " : "");
  std::string track = "\0\xFF\3"s + static_cast<char>(title.size()) + title;
  for (int note = 0; note < 8; ++note) {
    const auto key = static_cast<char>(random.between(48, 84));
    track += {0, '\x90', key, 100, static_cast<char>(random.between(12, 96)), key, 0};
  }
  track += "\0\xFF\x2F\0"s;
  return "MThd\0\0\0\6\0\0\0\1\0\x30MTrk\0\0\0"s + static_cast<char>(track.size()) + track;
}

void finish_scanning(game::Library& library) {
  for (; library.progress().busy; library.poll()) std::this_thread::sleep_for(200us);
}

// Returns whether the scan found every song.
bool measure(bench::Group& group, const fs::path& home, const fs::path& music) {
  game::Library library(home);
  library.add(music.string());
  finish_scanning(library);
  if (library.songs().size() < song_count) return false;

  const auto list_folder = [&] {
    for (const auto& entry : fs::recursive_directory_iterator(music)) (void)entry.last_write_time();
  };
  const auto rescan = [&] {
    library.rescan();
    finish_scanning(library);
  };
  group.compare("open", [&] { const game::Library opened(home); }, {{"listing", list_folder}});
  group.compare("rescan", rescan, {{"listing", list_folder}});
  group.compare(
      "search two words", [&] { library.find("cafe ni", game::SongOrder::title); }, "a frame", frame_ns);
  group.compare(
      "search a letter and sort", [&] { library.find("i", game::SongOrder::length); }, "a frame", frame_ns);
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  bench::Group group("library", argc, argv);
  const fs::path root = fs::temp_directory_path() / fmt::format("rasterbeat-bench-{}", getpid());
  rb::Random random{1};
  for (int song = 0; song < song_count; ++song) {
    const fs::path folder = root / "music" / std::to_string(song / songs_in_a_folder);
    fs::create_directories(folder);
    std::ofstream(folder / fmt::format("song-{}.mid", song), std::ios::binary) << song_of(random);
  }
  const bool whole = measure(group, root / "home", root / "music");
  fs::remove_all(root);
  if (!whole) std::fputs("the scan lost songs\n", stderr);
  return whole ? 0 : 1;
}

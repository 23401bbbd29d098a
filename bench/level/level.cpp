// From a file's bytes to a level that is ready to play, against the length of the song.
#include <fmt/core.h>

#include <cstdlib>
#include <map>

#include "harness.hpp"
#include "modes/modes.hpp"
#include "rasterbeat/io/assets.hpp"
#include "rasterbeat/io/file.hpp"
#include "rules/playthrough.hpp"

namespace {

using File = std::vector<std::uint8_t>;

struct Shelf {
  std::vector<File> files;
  double nanoseconds = 0;
};

// Every fourth song of each reader, by name.
std::map<std::string, Shelf> shelves_by_reader() {
  const char* packaged = std::getenv("RASTERBEAT_SONGS");
  const std::filesystem::directory_iterator folder(packaged != nullptr ? packaged : rb::asset_path("songs"));
  std::vector<std::filesystem::path> paths(folder, {});
  std::ranges::sort(paths);
  std::map<std::string, Shelf> shelves;
  std::map<std::string, int> seen;
  for (const std::filesystem::path& path : paths) {
    File file = rb::read_file(path, rb::max_song_bytes);
    const rb::Song song = rb::read_song(file, path.string());
    const std::string reader = std::array{"midi", "mod", "libxmp"}[song.source.index()];
    if (seen[reader]++ % 4 != 0) continue;
    shelves[reader].files.push_back(std::move(file));
    shelves[reader].nanoseconds += 1e9 * rb::to_seconds(song.length);
  }
  return shelves;
}

}  // namespace

int main(int argc, char** argv) {
  using namespace game;
  bench::Group group("level", argc, argv);
  for (const auto& entry : shelves_by_reader()) {
    const Shelf& shelf = entry.second;
    for (const Mode* mode : all_modes()) {
      const auto build = [&] {
        for (const File& file : shelf.files) {
          const rb::Song song = rb::read_song(file, "song");
          const Playthrough game(*mode, make_outline(song, make_chart(song, Difficulty::expert)));
        }
      };
      group.compare(fmt::format("{} {}, {} songs", mode->name, entry.first, shelf.files.size()), build,
                    "song length", shelf.nanoseconds);
    }
  }
}

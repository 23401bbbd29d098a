// How long the game's thread waits to start a new song a third of the way in, and to seek to its last tenth.

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "harness.hpp"
#include "rasterbeat/audio/mixer.hpp"

namespace {

constexpr double allowed_ns = 30e6;

void time_song(bench::Group& group, rb::Mixer& mixer, const std::filesystem::path& path) {
  std::ifstream stream(path, std::ios::binary);
  const std::string file(std::istreambuf_iterator<char>(stream), {});
  const std::string name = path.filename();
  // In turns, since a Mixer does not measure the loudness of the song that it already has.
  const std::array songs{rb::read_song(rb::as_bytes(file), name), rb::read_song(rb::as_bytes(file), name)};
  const rb::SongTime length = songs[0].length;
  int turn = 0;
  const bench::Work play = [&] { mixer.play(songs[++turn % 2], {.from = length / 3}); };
  play();
  group.compare("play " + name, play, "30 ms", allowed_ns);
  group.compare(
      "seek " + name, [&] { mixer.seek(length * 9 / 10); }, "30 ms", allowed_ns);
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a missing SoundFont should end the run.
int main(int argc, char** argv) {
  bench::Group group("seek", argc, argv);
  rb::Mixer mixer;
  time_song(group, mixer, RASTERBEAT_ROOT "/assets/songs/night-ferry.mid");
  time_song(group, mixer, RASTERBEAT_ROOT "/assets/songs/copper-run.mod");
  if (const char* folder = std::getenv("RASTERBEAT_SONGS")) {
    // The slowest of each format.
    for (const char* name :
         {"keep_on_rolling.mid", "CHARGEN.MOD", "song09.xm", "pingus-3.it", "rough_journey.it"})
      time_song(group, mixer, std::filesystem::path(folder) / name);
  }
}

// The slowest frame of each mode, with its simulation and HUD, against a memset of that frame.
#include <fmt/core.h>

#include <chrono>
#include <cstdlib>
#include <cstring>

#include "harness.hpp"
#include "modes/modes.hpp"
#include "rasterbeat/io/assets.hpp"
#include "rasterbeat/io/file.hpp"
#include "shell/stage.hpp"

namespace {

using namespace game;

constexpr rb::Size full_hd{1920, 1080};
constexpr std::size_t most_songs = 8;
constexpr int frames_per_song = 60, retries = 2;

// Evenly spread over the folder, by name.
std::vector<rb::Song> chosen_songs() {
  const char* packaged = std::getenv("RASTERBEAT_SONGS");
  std::vector<std::filesystem::path> paths(
      std::filesystem::directory_iterator(packaged != nullptr ? packaged : rb::asset_path("songs")), {});
  std::ranges::sort(paths);
  std::vector<rb::Song> songs;
  for (std::size_t index = 0; index < paths.size(); index += (paths.size() + most_songs - 1) / most_songs)
    songs.push_back(rb::read_song(rb::read_file(paths[index], rb::max_song_bytes), paths[index].string()));
  return songs;
}

// The perfect bot on Expert.
struct Showing {
  Playthrough game;
  Frame frame;
  Stage stage;

  Showing(const Mode& mode, const rb::Song& song, rb::Size size)
      : game(mode, make_outline(song, make_chart(song, Difficulty::expert)), BotKind::perfect),
        frame({size}),
        stage(song, game, {size}) {}

  /// Plays the frames that lead up to `time`, so that the camera has settled and sparks are flying.
  void approach(SongTime time, int frames) {
    for (; frames > 0; --frames) draw(time - 16ms * frames);
  }

  void draw(SongTime time) {
    game.advance_to(time);
    stage.draw(frame.pen(), time);
    frame.finish();
  }
};

struct Slowest {
  const rb::Song* song = nullptr;
  SongTime time{};
  std::chrono::nanoseconds cost{};
};

// A frame that sets a record is drawn again, since it may only have been interrupted.
Slowest slowest_frame(const Mode& mode, const std::vector<rb::Song>& songs) {
  Slowest slowest;
  for (const rb::Song& song : songs) {
    Showing showing(mode, song, full_hd);
    const SongTime first = showing.game.outline().start(), length = showing.game.outline().end() - first;
    for (int index = 0; index < frames_per_song; ++index) {
      const SongTime time = first + length * index / frames_per_song;
      showing.approach(time, 1);
      auto cost = std::chrono::nanoseconds::max();
      for (int attempt = 0; attempt <= retries && cost > slowest.cost; ++attempt) {
        const auto start = std::chrono::steady_clock::now();
        showing.draw(time);
        cost = std::min(cost, std::chrono::steady_clock::now() - start);
      }
      if (cost > slowest.cost) slowest = {&song, time, cost};
    }
  }
  return slowest;
}

}  // namespace

int main(int argc, char** argv) {
  bench::Group group("frame", argc, argv);
  const std::vector<rb::Song> songs = chosen_songs();
  for (const Mode* mode : all_modes()) {
    std::optional<Slowest> slowest;
    for (const rb::Size size : {rb::Size{640, 360}, full_hd, rb::Size{3840, 2160}}) {
      const std::string name = fmt::format("{} {}x{}", mode->name, size.width, size.height);
      if (!group.wanted(name)) continue;
      if (!slowest) slowest = slowest_frame(*mode, songs);
      Showing showing(*mode, *slowest->song, size);
      showing.approach(slowest->time, 20);
      const auto clear = [&] {
        std::memset(showing.frame.pen().frame.pixels, 1, sizeof(rb::Color) * size.width * size.height);
      };
      group.compare(name, [&] { showing.draw(slowest->time); }, {{"memset", clear}});
    }
  }
}

// A whole frame of each mode, with its simulation and HUD, against a memset of that frame.
#include <fmt/core.h>

#include <cstring>

#include "harness.hpp"
#include "modes/modes.hpp"
#include "rasterbeat/io/assets.hpp"
#include "rasterbeat/io/file.hpp"
#include "shell/stage.hpp"

int main(int argc, char** argv) {
  using namespace game;
  bench::Group group("frame", argc, argv);
  const std::filesystem::path path = rb::asset_path("songs/night-ferry.mid");
  const rb::Song song = rb::read_song(rb::read_file(path, rb::max_song_bytes), path.string());
  const Outline outline = make_outline(song, make_chart(song, Difficulty::expert));
  const SongTime busiest = std::ranges::max(outline.sections, {}, &rb::Section::energy).start;

  for (const Mode* mode : all_modes()) {
    for (const rb::Size size : {rb::Size{640, 360}, rb::Size{1920, 1080}}) {
      Playthrough game(*mode, outline, BotKind::perfect);
      Frame frame({size});
      Stage stage(song, game, {size});
      const Pen pen = frame.pen();
      // Time moves slowly enough for all rounds to fall in the section.
      SongTime now = busiest;
      const auto draw = [&] {
        game.advance_to(now += 8ms);
        stage.draw(pen, now);
        frame.finish();
      };
      const auto clear = [&] {
        std::memset(pen.frame.pixels, 1, sizeof(rb::Color) * size.width * size.height);
      };
      group.compare(fmt::format("{} {}x{}", mode->name, size.width, size.height), draw, {{"memset", clear}});
    }
  }
}

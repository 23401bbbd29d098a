#include "cli/level.hpp"

#include <fmt/core.h>

#include "modes/modes.hpp"
#include "rasterbeat/io/assets.hpp"

namespace game {

namespace fs = std::filesystem;

const Mode* mode_of_map(const fs::path& path) {
  for (const Mode* mode : all_modes()) {
    if (std::ranges::count(mode->maps.extensions, extension_of(path)) > 0) return mode;
  }
  return nullptr;
}

fs::path input_path(const Request& request) {
  if (!request.level)
    return request.input.empty() ? rb::asset_path("songs/night-ferry.mid") : fs::path(request.input);
  if (!request.input.empty()) throw UsageError("name a file or a --level, but not both");
  const std::span<const std::string_view> maps = mode_named(request.mode).maps.bundled;
  if (*request.level > std::ssize(maps)) {
    throw UsageError(fmt::format("--mode {} has {} levels of its own", request.mode, maps.size()));
  }
  return rb::asset_path(maps[*request.level - 1]);
}

Outline map_outline(const Mode& mode, const fs::path& path, Difficulty difficulty) {
  Outline outline{.chart = {difficulty}, .map = mode.maps.read(path.string())};
  outline.seed = rb::Hasher().add(outline.map).value();
  return outline;
}

fs::path background_music(std::uint64_t choice) {
  constexpr std::array songs{"songs/copper-run.mod", "songs/midnight-muster.mod",
                             "songs/skipping-stones.mod"};
  return rb::asset_path(songs[choice % songs.size()]);
}

Level open_level(const Request& request) {
  const fs::path path = input_path(request);
  const Mode* mode = mode_of_map(path);
  if (mode == nullptr) {
    Request of_song = request;
    of_song.input = path.string();
    rb::Song song = open_song(of_song);
    Outline outline = outline_for(song, of_song);
    return {&mode_named(request.mode), std::move(outline), std::make_shared<rb::Song>(std::move(song)), path};
  }
  Outline outline = map_outline(*mode, path, named<Difficulty>(difficulty_names, request.difficulty));
  const fs::path music = background_music(outline.seed);
  return {mode, std::move(outline), std::make_shared<rb::Song>(open_song({.input = music.string()})), music};
}

}  // namespace game

#include "cli/level.hpp"

#include <fmt/core.h>

#include "modes/modes.hpp"
#include "rasterbeat/io/assets.hpp"

namespace game {

namespace fs = std::filesystem;

fs::path input_path(const Request& request) {
  if (!request.level) return request.input.empty() ? rb::asset_path(bundled_midi) : fs::path(request.input);
  if (!request.input.empty()) throw UsageError("name a file or a --level, but not both");
  const std::span<const std::string_view> maps = mode_named(request.mode).maps.bundled;
  if (*request.level > std::ssize(maps)) {
    throw UsageError(fmt::format("--mode {} has {} levels of its own", request.mode, maps.size()));
  }
  return rb::asset_path(maps[*request.level - 1]);
}

Level open_level(const Request& request) {
  if (!request.song.empty()) throw UsageError("--song is only for a replay");
  const fs::path path = input_path(request);
  const Mode* mode = mode_of_map(path);
  if (mode == nullptr) {
    Request of_song = request;
    of_song.input = path.string();
    rb::Song song = open_song(of_song);
    Outline outline = outline_for(song, of_song);
    return {&mode_named(request.mode), std::move(outline), std::make_shared<rb::Song>(std::move(song)), path};
  }
  return map_level(*mode, map_outline(*mode, path, named<Difficulty>(difficulty_names, request.difficulty)));
}

}  // namespace game

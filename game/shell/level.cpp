#include "shell/level.hpp"

#include <fmt/core.h>

#include "modes/modes.hpp"
#include "rasterbeat/io/assets.hpp"
#include "rasterbeat/io/file.hpp"

namespace game {

namespace fs = std::filesystem;

std::string_view title_of(const Level& level) {
  return level.outline.is_map() ? level.outline.map.title : level.song->title;
}

Level song_level(const Mode& mode, std::shared_ptr<const rb::Song> song, Difficulty difficulty,
                 std::optional<int> part) {
  Outline outline = make_outline(*song, make_chart(*song, difficulty, part));
  return {&mode, std::move(outline), std::move(song)};
}

bool has_targets(const Outline& outline, SongTime from, SongTime to) {
  const auto first = std::ranges::lower_bound(outline.chart.targets, from, {}, &Target::time);
  return first != outline.chart.targets.end() && first->time < to;
}

Outline excerpt(Outline outline, SongTime from, SongTime to) {
  std::erase_if(outline.chart.targets,
                [&](const Target& target) { return target.time < from || target.time >= to; });
  return outline;
}

const Mode* mode_of_map(const fs::path& path) {
  for (const Mode* mode : all_modes()) {
    if (std::ranges::count(mode->maps.extensions, extension_of(path)) > 0) return mode;
  }
  return nullptr;
}

Outline map_outline(const Mode& mode, const fs::path& path, Difficulty difficulty) {
  Outline outline{.chart = {difficulty}, .map = mode.maps.read(path.string())};
  outline.seed = rb::Hasher().add(outline.map).value();
  return outline;
}

fs::path background_music(std::uint64_t choice) {
  constexpr std::array songs{"songs/copper-run.mod", "songs/skipping-stones.mod", "songs/midnight-muster.mod",
                             "songs/hare-and-hound.mod"};
  return rb::asset_path(songs[choice % songs.size()]);
}

std::shared_ptr<const rb::Song> open_background_music(std::uint64_t choice) {
  const fs::path path = background_music(choice);
  return std::make_shared<rb::Song>(rb::read_song(rb::read_file(path, rb::max_song_bytes), path.string()));
}

Level map_level(const Mode& mode, Outline outline) {
  const std::uint64_t music = outline.seed;
  return {&mode, std::move(outline), open_background_music(music), background_music(music)};
}

Map bundled_map(const Mode& mode, int index) {
  return mode.maps.read(rb::asset_path(mode.maps.bundled[index]).string());
}

Level bundled_level(const Mode& mode, int index, Difficulty difficulty) {
  return map_level(mode, map_outline(mode, rb::asset_path(mode.maps.bundled[index]), difficulty));
}

Replay replay_of(const Playthrough& game, const rb::Song& song, rb::Arrangement arrangement) {
  Replay replay = game.replay();
  replay.song_hash = song.hash;
  replay.dialect = song.dialect;
  replay.arrangement = arrangement;
  return replay;
}

std::optional<std::string> verify(const Replay& replay) {
  const Mode& mode = mode_named(replay.mode);
  const std::optional<SongTime> difference = first_difference(mode, replay);
  if (!difference) return std::nullopt;
  const std::string cause = replay.rules_version == mode.rules_version
                                ? "its inputs do not give its result"
                                : fmt::format("it was played under rules {}, and these are rules {}",
                                              replay.rules_version, mode.rules_version);
  return fmt::format("the replay parts from its record by {:.1f} s: {}", rb::to_seconds(*difference), cause);
}

}  // namespace game

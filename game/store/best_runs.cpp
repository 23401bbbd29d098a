#include "store/best_runs.hpp"

#include <fmt/core.h>

#include "store/folders.hpp"

namespace game {
namespace {

std::filesystem::path best_run_path(const Mode& mode, const Map& map) {
  return data_folder() / "best" / fmt::format("{}-{:016x}.rbr", mode.name, rb::Hasher().add(map).value());
}

}  // namespace

std::optional<Replay> load_best_run(const Mode& mode, const Map& map) {
  const std::filesystem::path path = best_run_path(mode, map);
  const std::optional<std::vector<std::uint8_t>> bytes = read_stored(path, max_replay_bytes);
  return bytes ? std::optional(decode_replay(*bytes, path.string())) : std::nullopt;
}

bool offer_best_run(const Playthrough& game) {
  if (!game.cleared()) return false;
  const Map& map = game.outline().map;
  const std::optional<Replay> best = load_best_run(game.mode(), map);
  if (best && game.now() >= best->stopped) return false;
  write_stored(best_run_path(game.mode(), map), encode_replay(game.replay()));
  return true;
}

}  // namespace game

#include "store/best_runs.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include "store/folders.hpp"

namespace game {
namespace {

// Keeps another copy of the game from saving between our look at the best run and our save.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder) {
    std::error_code reported_on_saving;
    std::filesystem::create_directories(folder, reported_on_saving);
    descriptor_ = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    while (::flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) continue;
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { ::close(descriptor_); }

 private:
  int descriptor_;
};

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
  return game.cleared() && offer_best_run(game.mode(), game.replay());
}

bool offer_best_run(const Mode& mode, const Replay& run) {
  if (!run.cleared) return false;
  const std::filesystem::path path = best_run_path(mode, run.outline.map);
  const FolderLock lock(path.parent_path());
  const std::optional<Replay> best = load_best_run(mode, run.outline.map);
  if (best && run.stopped >= best->stopped) return false;
  write_stored(path, encode_replay(run));
  return true;
}

}  // namespace game

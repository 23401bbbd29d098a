#include <utility>

#include "hud/panels.hpp"
#include "menu/page.hpp"
#include "menu/play.hpp"
#include "menu/screens.hpp"
#include "store/best_runs.hpp"

namespace game {
namespace {

// A mode's own maps, each of which is unlocked by finishing the one before.
class Maps final : public Page {
 public:
  Maps(Lobby& lobby, const Mode& mode)
      : Page(lobby, mode.maps.title, [this] { return rows(); }), mode_(mode) {
    large_rows = true;
    for (int index = 0; index < std::ssize(mode.maps.bundled); ++index)
      maps_.push_back(bundled_map(mode, index));
  }

 private:
  Row map_row(int index, const std::optional<Replay>& best) {
    const auto level = [&mode = mode_, index, difficulty = lobby_.difficulty()] {
      return bundled_level(mode, index, difficulty);
    };
    return {.label = fmt::format("{}. {}", index + 1, maps_[index].title),
            .value = best ? std::string(stopwatch_of(best->stopped)) : "New",
            .help = best ? "Can you beat your time?" : "Reach the end to unlock the next.",
            .choose = [this, level, index] { play(lobby_, {.level = level(), .bundled_map = index}); },
            .on_select =
                [this, level, index] {
                  if (std::exchange(shown_, index) != index) lobby_.backdrop.show(level, lobby_.now + 250ms);
                }};
  }

  std::vector<Row> rows() {
    std::vector<Row> made;
    bool open = true;
    for (int index = 0; index < std::ssize(maps_); ++index) {
      std::optional<Replay> best;
      lobby_.attempt([&] { best = load_best_run(mode_, maps_[index]); });
      made.push_back(map_row(index, best));
      if (!open && !best)
        made.back() = {made.back().label, "Locked", fmt::format("Finish {} first.", maps_[index - 1].title)};
      open = best.has_value();
    }
    if (mode_.maps.has_difficulty) made.push_back(difficulty_row(lobby_));
    return made;
  }

  const Mode& mode_;
  std::vector<Map> maps_;
  int shown_ = -1;
};

}  // namespace

void open_maps(Lobby& lobby, const Mode& mode) { lobby.open(std::make_shared<Maps>(lobby, mode)); }

}  // namespace game

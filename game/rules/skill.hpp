#pragma once

#include <array>
#include <string_view>

#include "chart/chart.hpp"
#include "rasterbeat/core/random.hpp"

namespace game {

enum class BotKind : std::uint8_t { perfect, human, random, idle };
inline constexpr std::array<std::string_view, 4> bot_names{"perfect", "human", "random", "idle"};

/// How a bot errs. A mode's bot knows what to do, and asks this how well it does it.
class Skill {
 public:
  /// `chart` must outlive the skill.
  Skill(bool human, const Chart& chart, std::uint64_t seed) : human_(human), chart_(&chart), random_{seed} {}

  bool human() const { return human_; }

  /// How late the press for a target comes: one sigma is 35 ms, plus 5 ms for each target a second above two.
  SongTime timing_error(int target);

  /// Whether it is the wrong key: 1% for each target a second above two.
  bool fumbles(int target);

  /// A bell-shaped error in steering or aim, with `sigma` growing as the timing error does. A map's `target`
  /// is -1.
  int scatter(int target, int sigma);

  bool coin_toss() { return random_.percent(50); }

 private:
  int quarters_above_two(int target) const;

  bool human_;
  const Chart* chart_;
  rb::Random random_;
};

}  // namespace game

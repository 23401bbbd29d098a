#include "modes/ride/bot.hpp"

namespace game::ride {
namespace {

constexpr SongTime tap_interval = 125ms;  // Eight a second is as fast as a finger goes.
constexpr SongTime key_down_time = 50ms;
// What the shortest look-ahead shows, less the time to react to it.
constexpr SongTime foresight = 600ms - 250ms;
// A bonus's beam is seen from much further away.
constexpr SongTime bonus_foresight = 2s;

}  // namespace

void Bot::plan_press(const Level& level, Skill& skill) {
  if (++gem_ == std::ssize(level.gems())) return;
  const Target& gem = level.gems()[gem_];
  press_time_ = gem.time + skill.timing_error(gem_);
  press_lane_ = gem.lane;
  if (skill.fumbles(gem_))
    press_lane_ += gem.lane == 0 || (gem.lane < lane_count - 1 && skill.coin_toss()) ? 1 : -1;
}

void Bot::steer(const Level& level, const State& state, SongTime now, std::vector<rb::Input>& inputs) {
  if (now < next_tap_ || held_ >= 0) return;
  int lane = state.lane;
  const Thing* bonus =
      state.next_bonus < std::ssize(level.bonuses) ? &level.bonuses[state.next_bonus] : nullptr;
  if (bonus != nullptr && bonus->time < level.gems()[gem_].time) {
    if (bonus->time - now <= bonus_foresight) lane = bonus->lane;
  } else if (level.gems()[gem_].time - now <= foresight) {
    lane = press_lane_;
  }
  if (lane == state.lane) return;
  const Control control = lane < state.lane ? steer_left : steer_right;
  inputs.push_back({now, control, 1});
  inputs.push_back({now, control, 0});
  next_tap_ = now + tap_interval;
}

void Bot::play(const Level& level, const State& state, SongTime now, Skill& skill,
               std::vector<rb::Input>& inputs) {
  if (gem_ < 0) plan_press(level, skill);
  const bool done = gem_ == std::ssize(level.gems());
  const bool pressing = !done && press_time_ <= now;
  if (held_ >= 0 && (pressing || release_time_ <= now)) {
    inputs.push_back({pressing ? press_time_ : now, held_, 0});
    held_ = -1;
  }
  if (pressing) {
    held_ = state.lane == press_lane_ ? strike : strike_lane + press_lane_;
    inputs.push_back({press_time_, held_, 1});
    release_time_ = std::max(level.outline->hold_end(gem_), press_time_ + key_down_time);
    plan_press(level, skill);
  } else if (!done) {
    steer(level, state, now, inputs);
  }
}

}  // namespace game::ride

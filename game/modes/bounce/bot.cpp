#include "modes/bounce/bot.hpp"

namespace game::bounce {
namespace {

// What the usual look-ahead shows, less the time to react to it.
constexpr SongTime foresight = 1500ms - 250ms;
// Letting go of a key 35 ms early or late is this far at full speed.
constexpr int steering_error = steering_speed * tile * 35 / 1000;
constexpr SongTime fumble_time = 100ms;

}  // namespace

void hold_key(int& held, int wanted, Control negative, Control positive, SongTime now,
              std::vector<rb::Input>& inputs) {
  if (held == wanted) return;
  if (held != 0) inputs.push_back({now, held < 0 ? negative : positive, 0});
  if (wanted != 0) inputs.push_back({now, wanted < 0 ? negative : positive, 1});
  held = wanted;
}

void Bot::plan(const Level& level, const State& state, SongTime now, Skill& skill) {
  target_ = state.next_target;
  aim_ = level.spots[target_].x + skill.scatter(target_, steering_error);
  const Landing& landing = level.landings[level.landing_at(now)];
  start_ =
      std::max({now, level.targets()[target_].time - foresight, landing.is_deck() ? now : landing.takeoff});
  if (held_ == 0) start_ += skill.timing_error(target_);
  wrong_until_ = skill.fumbles(target_) ? start_ + fumble_time : start_;
}

void Bot::play(const Level& level, const State& state, SongTime now, Skill& skill,
               std::vector<rb::Input>& inputs) {
  if (state.next_target != target_ && state.next_target < std::ssize(level.spots))
    plan(level, state, now, skill);
  int heading = 0;
  if (now >= start_ && std::abs(aim_ - state.x) > stride) heading = sign_of(aim_ - state.x);
  hold_key(held_, now < wrong_until_ ? -heading : heading, steer_left, steer_right, now, inputs);
}

}  // namespace game::bounce

#include "modes/hop/bot.hpp"

namespace game::hop {
namespace {

constexpr SongTime tap_length = 50ms;

rb::Input press_for(const Action& action, Skill& skill) {
  rb::Input press{action.time + skill.timing_error(action.target), action.move, 1};
  if (skill.fumbles(action.target))
    press.control = (press.control + (skill.coin_toss() ? 1 : 2)) % move_count;
  return press;
}

}  // namespace

void Bot::play(const Level& level, const State& /*state*/, SongTime now, Skill& skill,
               std::vector<rb::Input>& inputs) {
  if (!press_ && next_action_ < std::ssize(level.actions))
    press_ = press_for(level.actions[next_action_], skill);
  if (release_ && press_) release_->time = std::min(release_->time, press_->time);
  if (release_ && release_->time <= now) {
    inputs.push_back(*release_);
    release_.reset();
  }
  if (!press_ || press_->time > now) return;
  inputs.push_back(*press_);
  release_ = {std::max(level.actions[next_action_++].hold_end, press_->time + tap_length), press_->control,
              0};
  press_.reset();
}

}  // namespace game::hop

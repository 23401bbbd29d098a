#include "modes/hop/sim.hpp"

#include "rasterbeat/world/jump.hpp"

namespace game::hop {
namespace {

constexpr int hold_points = 200;
constexpr SongTime shortest_move = 100ms;

void press(const Level& level, State& state, Move move, SongTime time, Judge& judge) {
  const std::optional<int> target = judge.press(time, [&](int candidate) {
    return !level.is_coin(candidate) && level.actions[level.action_of[candidate]].move == move;
  });
  // A press that meets nothing does not pull the hero out of the air, or out of a hold.
  if (!target && state.busy(time) && (state.move == jump || state.holding >= 0)) return;
  state = {.move = move, .began = time, .finish = time + move_lengths[move], .dropped = state.dropped};
  if (!target) return;
  const Action& action = level.actions[level.action_of[*target]];
  state.finish = std::max(action.finish, time + shortest_move);
  state.sustained = action.held();
  if (action.held()) state.holding = level.action_of[*target];
}

void keep_hold(const Level& level, State& state, SongTime time, Judge& judge) {
  if (state.holding < 0 || time < level.actions[state.holding].hold_end - hold_grace) return;
  judge.award(hold_points, {Event::Kind::hold, time, level.actions[state.holding].target});
  state.holding = -1;
}

void release(State& state, Move move, SongTime time) {
  if (state.holding < 0 || move != state.move) return;
  state.dropped = state.holding;
  state.holding = -1;
  state.finish =
      std::min(state.finish, std::max(time + move_lengths[move] / 2, state.began + move_lengths[move]));
}

void collect_coins(const Level& level, SongTime now, Judge& judge) {
  for (int target = judge.first_open(); judge.is_due(target, now); ++target) {
    const Grade earned = judge.grade(level.actions[level.action_of[target]].target);
    if (level.is_coin(target) && earned > Grade::miss) judge.touch(target, earned, now);
  }
}

}  // namespace

int State::lift(SongTime now) const {
  if (move != jump || !busy(now)) return 0;
  // A glide is a jump that lingers at its top. A short jump is a low one.
  const SongTime arc = std::min(finish - began, move_lengths[jump]);
  const SongTime elapsed = std::max(std::min(now - began, arc / 2), arc - (finish - now));
  constexpr int scale_of_full_jump = 10, scale_unit = 4;
  const int scale = static_cast<int>(scale_of_full_jump * arc / move_lengths[jump]) + 1;
  return rb::jump_height(rb::classic_jump, elapsed.count(), arc.count(), scale) / scale_unit;
}

void simulate(const Level& level, State& state, SongTime now, std::span<const rb::Input> inputs,
              Judge& judge) {
  for (const rb::Input& input : inputs) {
    if (input.control < 0 || input.control >= move_count) continue;
    keep_hold(level, state, input.time, judge);
    if (input.value == 0) {
      release(state, static_cast<Move>(input.control), input.time);
    } else {
      press(level, state, static_cast<Move>(input.control), input.time, judge);
    }
  }
  keep_hold(level, state, now, judge);
  collect_coins(level, now, judge);
  judge.expire(now);
}

}  // namespace game::hop

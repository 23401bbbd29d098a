#include "modes/ride/sim.hpp"

namespace game::ride {
namespace {

constexpr int crash_damage = 8;
constexpr int bonus_points = 500;
constexpr int rail_points = 100;  // Twice that with the key held down.
constexpr SongTime bonus_reach = 100ms;

struct Step {
  const Level& level;
  State& state;
  Judge& judge;
  SongTime now;

  void mount_rail(int gem, int key) {
    if (level.outline->hold_end(gem) == level.gems()[gem].time) return;
    state.rail = gem;
    state.rail_key = key;
  }

  void steer(int lanes) {
    const int left_edge = -level.legs[state.leg].ribbon * lane_count;
    state.lane = std::clamp(state.lane + lanes, left_edge, left_edge + level.ribbon_count() * lane_count - 1);
  }

  void apply(const rb::Input& input) {
    if (input.value == 0) {
      if (input.control == state.rail_key) state.rail_key = -1;
    } else if (input.control == steer_left || input.control == steer_right) {
      steer(input.control == steer_left ? -1 : 1);
    } else if (input.control >= strike && input.control < strike_lane + lane_count) {
      if (input.control != strike) state.lane = input.control - strike_lane;
      state.struck = input.time;
      const auto in_lane = [&](int gem) { return level.gems()[gem].lane == state.lane; };
      if (const std::optional gem = judge.press(input.time, in_lane)) mount_rail(*gem, input.control);
    }
  }

  void collect_gems() {
    for (int gem = judge.first_open(); judge.is_due(gem, now); ++gem) {
      if (judge.grade(gem) != Grade::none || level.gems()[gem].lane != state.lane) continue;
      judge.touch(gem, Grade::good, now);
      mount_rail(gem, -1);
    }
    judge.expire(now);
  }

  void ride_rail() {
    if (state.rail < 0) return;
    const bool finished = now >= level.outline->hold_end(state.rail) - hold_grace;
    if (finished)
      judge.award(rail_points * (state.rail_key < 0 ? 1 : 2), {Event::Kind::hold, now, state.rail});
    if (finished || state.lane != level.gems()[state.rail].lane) state.rail = state.rail_key = -1;
  }

  void meet_obstacles() {
    for (int& next = state.next_obstacle; next < std::ssize(level.obstacles); ++next) {
      if (level.obstacles[next].time > now) break;
      if (level.obstacles[next].lane == state.lane) judge.hurt(crash_damage, next, now);
    }
  }

  void meet_bonus() {
    if (state.next_bonus == std::ssize(level.bonuses)) return;
    const Thing& bonus = level.bonuses[state.next_bonus];
    if (now < bonus.time) return;
    const bool caught =
        state.ribbon(level) != level.legs[state.leg].ribbon && std::abs(bonus.lane - state.lane) <= 1;
    if (caught) {
      judge.award(bonus_points, {Event::Kind::bonus, now, state.next_bonus});
      state.launched = now;
      state.lane = lane_count / 2;
    }
    if (caught || now >= bonus.time + bonus_reach) ++state.next_bonus;
  }

  void leap() {
    if (state.leg + 1 == std::ssize(level.legs) || now < level.legs[state.leg + 1].takeoff) return;
    ++state.leg;
    state.lane = std::clamp(state.lane, 0, lane_count - 1);
    state.announced_ribbon = -1;
    judge.announce({Event::Kind::leap, now, state.leg});
  }

  void announce_ribbon() {
    const int ribbon = state.ribbon(level);
    if (ribbon == state.announced_ribbon) return;
    state.announced_ribbon = ribbon;
    judge.announce(
        {ribbon == level.legs[state.leg].ribbon ? Event::Kind::carry : Event::Kind::visit, now, ribbon});
  }
};

}  // namespace

void simulate(const Level& level, State& state, SongTime now, std::span<const rb::Input> inputs,
              Judge& judge) {
  Step step{level, state, judge, now};
  for (const rb::Input& input : inputs) step.apply(input);
  step.collect_gems();
  step.ride_rail();
  step.meet_obstacles();
  step.meet_bonus();
  step.leap();
  step.announce_ribbon();
}

}  // namespace game::ride

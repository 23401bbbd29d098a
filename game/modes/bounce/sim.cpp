#include "modes/bounce/sim.hpp"

namespace game::bounce {
namespace {

constexpr int leftmost = 3 * tile / 2, rightmost = columns * tile - leftmost;
constexpr int mouse_pixel = tile / 48;
constexpr int first_stride = stride / 3, steps_to_full_stride = 12;
constexpr int pad_radius = 3 * tile / 2, ring_radius = tile;
constexpr int run_points = 200;
constexpr int checkpoint_health = 10;

void apply(State& state, const rb::Input& input) {
  if (input.control == slide) {
    const std::int64_t goal = state.x + state.pull + std::int64_t{input.value} * mouse_pixel;
    state.pull = static_cast<int>(std::clamp<std::int64_t>(goal, leftmost, rightmost)) - state.x;
  } else if (input.control == steer_left || input.control == steer_right) {
    const bool left = input.control == steer_left, down = input.value != 0;
    (left ? state.left_down : state.right_down) = down;
    const int heading = down ? (left ? -1 : 1) : int{state.right_down} - int{state.left_down};
    if (heading != state.heading) state.steps_held = 0;
    state.heading = heading;
  }
}

void steer(State& state) {
  int move = std::clamp(state.pull, -stride, stride);
  state.pull -= move;
  if (state.heading != 0) {
    state.pull = 0;
    state.steps_held = std::min(state.steps_held + 1, steps_to_full_stride);
    move = state.heading * (first_stride + (stride - first_stride) * state.steps_held / steps_to_full_stride);
  }
  state.x = std::clamp(state.x + move, leftmost, rightmost);
}

Grade grade_at(const Spot& spot, int x) {
  const int distance = std::abs(x - spot.x);
  if (distance > (spot.is_ring ? ring_radius : pad_radius)) return Grade::miss;
  return distance <= tile / 2 ? Grade::perfect : distance <= tile ? Grade::great : Grade::good;
}

void land(const Level& level, State& state, SongTime now, Judge& judge) {
  const Landing& landing = level.landings[++state.landing];
  state.fell = !landing.is_deck() && judge.grade(landing.target) == Grade::miss;
  state.left_run = state.fell ? std::optional(landing.time) : std::nullopt;
  state.on_run = !landing.is_deck() && !state.fell && landing.takeoff > landing.time;
  if (state.fell) judge.announce({Event::Kind::sound, now, fall_sound});
}

void roll(const Level& level, State& state, SongTime now, Judge& judge) {
  const Landing& landing = level.landings[state.landing];
  if (landing.is_deck() || state.left_run || now >= landing.takeoff) return;
  if (std::abs(state.x - middle_of(landing.column)) > pad_radius) {
    state.left_run = now;
    state.on_run = false;
  } else if (state.on_run && now >= landing.takeoff - hold_grace) {
    judge.award(run_points, {Event::Kind::hold, now, landing.target});
    state.on_run = false;
  }
}

}  // namespace

void simulate(const Level& level, State& state, SongTime now, std::span<const rb::Input> inputs,
              Judge& judge) {
  for (const rb::Input& input : inputs) apply(state, input);
  steer(state);
  for (int& target = state.next_target; judge.is_due(target, now); ++target) {
    const Grade grade = grade_at(level.spots[target], state.x);
    if (grade == Grade::miss) {
      judge.miss(target, now);
    } else {
      judge.touch(target, grade, now);
    }
  }
  judge.expire(now);
  if (state.landing + 1 < std::ssize(level.landings) && level.landings[state.landing + 1].time <= now)
    land(level, state, now, judge);
  roll(level, state, now, judge);
  if (state.next_checkpoint < std::ssize(level.checkpoints) &&
      level.checkpoints[state.next_checkpoint] <= now) {
    ++state.next_checkpoint;
    judge.heal(checkpoint_health);
    judge.announce({Event::Kind::sound, now, checkpoint_sound});
  }
}

}  // namespace game::bounce

#include "modes/bounce/trial.hpp"

namespace game::bounce {
namespace {

using Phase = Ball::Phase;

// In tiles and seconds. An acceleration is also what a step adds to a speed.
constexpr int braking = 14, reversing = 7, side_slowing = 7, gravity = 20;
constexpr int jump_speed = 10, fall_speed = 11, fall_depth = 20;
constexpr int respawn_height = 5, respawn_speed = 1;

// Changes a speed, and returns the way covered meanwhile.
int travel(int& speed, int change) {
  speed += change;
  return 2 * speed - change;
}

void drive(Ball& ball, Controls controls) {
  const int slowing = std::clamp(-ball.side_speed, -side_slowing, side_slowing);
  ball.x += travel(ball.side_speed, controls.steering != 0 ? controls.steering * side_acceleration : slowing);
  const int backward = ball.speed > 0 ? braking : reversing;
  ball.z += travel(ball.speed, controls.throttle * (controls.throttle > 0 ? acceleration : backward));
  if (ball.z < 0) ball.z = ball.speed = 0;
}

Happening sink(Ball& ball, const Course& course) {
  drive(ball, {});
  ball.height += travel(ball.rise, 0);
  if (ball.height > -fall_depth * tile) return Happening::nothing;
  ball = Ball::at(course.respawn(ball.row));
  ball.height = respawn_height * tile;
  ball.rise = -respawn_speed * tile_per_second;
  ball.phase = Phase::flying;
  return Happening::respawned;
}

}  // namespace

Happening move(Ball& ball, const Course& course, Controls controls) {
  if (ball.phase == Phase::falling) return sink(ball, course);
  drive(ball, controls);
  ball.row = static_cast<int>((ball.z + probe_lead) / tile);
  const bool was_flying = ball.phase == Phase::flying;
  if (was_flying) ball.height += travel(ball.rise, -gravity);
  if (ball.height > 0) return Happening::nothing;

  ball.height = ball.rise = 0;
  const bool supported = ball.x >= 0 && course.at(ball.x / tile, ball.row) != Cell::hole;
  if (!was_flying && (ball.jump_stored || (!supported && controls.auto_jump))) {
    ball.jump_stored = false;
    ball.rise = jump_speed * tile_per_second;
    ball.phase = Phase::flying;
    return Happening::jumped;
  }
  if (!supported) {
    ball.rise = -fall_speed * tile_per_second;
    ball.phase = Phase::falling;
    return Happening::fell;
  }
  ball.phase = Phase::rolling;
  return was_flying ? Happening::landed : Happening::nothing;
}

Happening Trial::step(const Course& course, SongTime now, std::span<const rb::Input> inputs) {
  for (const rb::Input& input : inputs) {
    if (input.control >= 0 && input.control < std::ssize(down)) down[input.control] = input.value != 0;
    if (input.control == jump && input.value != 0) ball.jump_stored = true;
    if (input.control == switch_auto_jump && input.value != 0) auto_jump = !auto_jump;
  }
  time = now;
  if (now <= 0s) {
    ball = Ball::at(course.start());
    return Happening::nothing;
  }
  return move(
      ball, course,
      {int{down[steer_right]} - int{down[steer_left]}, down[brake] ? -1 : int{down[accelerate]}, auto_jump});
}

void simulate(const Course& course, Trial& trial, SongTime now, std::span<const rb::Input> inputs,
              Judge& judge) {
  const auto sound = [&](Sound which) { judge.announce({Event::Kind::sound, now, which}); };
  const Happening happening = trial.step(course, now, inputs);
  if (happening == Happening::jumped) sound(jump_sound);
  if (happening == Happening::landed) sound(land_sound);
  if (happening == Happening::fell) sound(fall_sound);

  const std::vector<Course::Place>& checkpoints = course.checkpoints();
  for (int& next = trial.next_checkpoint; next < std::ssize(checkpoints); ++next) {
    if (checkpoints[next].row > trial.ball.row) break;
    if (course.opens_band(next)) sound(checkpoint_sound);
  }
  if (trial.finished(course)) judge.finish();
}

}  // namespace game::bounce

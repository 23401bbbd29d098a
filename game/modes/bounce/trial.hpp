#pragma once

#include "modes/bounce/course.hpp"
#include "rasterbeat/runtime/input.hpp"
#include "rules/judge.hpp"

// The time trial: JumpyBall's physics at a fixed step.
namespace game::bounce {

/// The ball rests on the one point that lies this far ahead of it.
inline constexpr int probe_lead = tile * 58 / 100;
inline constexpr int acceleration = 7, side_acceleration = 14;  ///< In tiles a second squared.

struct Ball {
  enum class Phase : std::uint8_t { rolling, flying, falling };

  std::int64_t x = 0, z = 0;
  int height = 0;
  int side_speed = 0, speed = 0, rise = 0;  ///< In `tile_per_second`.
  Phase phase = Phase::rolling;
  bool jump_stored = false;  ///< A jump that is pressed in the air waits for the ground.
  int row = 0;               ///< Under the probe. It stays put during a fall.

  static Ball at(Course::Place place) {
    return {.x = place.x, .z = std::int64_t{place.row} * tile, .row = place.row};
  }

  void hash_fields(rb::Hasher& hasher) const {
    hasher.add(x, z, height, side_speed, speed, rise, phase, jump_stored, row);
  }
};

struct Controls {
  int steering = 0, throttle = 0;  ///< -1, 0 or 1.
  bool auto_jump = true;           ///< Rolling onto a hole jumps, instead of falling.
};

enum class Happening : std::uint8_t { nothing, jumped, landed, fell, respawned };

/// One step of the physics.
Happening move(Ball& ball, const Course& course, Controls controls);

struct Trial {
  Ball ball;
  std::array<bool, switch_auto_jump> down{};  ///< By Control.
  bool auto_jump = true;
  SongTime time = SongTime::min();  ///< Of the last step. The ball is held at the start until 0.
  int next_checkpoint = 0;

  Happening step(const Course& course, SongTime now, std::span<const rb::Input> inputs);
  bool finished(const Course& course) const {
    return ball.z > std::int64_t{course.finish_row()} * tile && ball.phase != Ball::Phase::falling;
  }

  void hash_fields(rb::Hasher& hasher) const { hasher.add(ball, down, auto_jump, time, next_checkpoint); }
};

/// Announces each Sound.
void simulate(const Course& course, Trial& trial, SongTime now, std::span<const rb::Input> inputs,
              Judge& judge);

}  // namespace game::bounce

#pragma once

#include "modes/ride/landscape.hpp"
#include "modes/ride/sim.hpp"
#include "rasterbeat/render/camera.hpp"
#include "rules/mode.hpp"

namespace game::ride {

/// Turns places in the landscape into points of a scene whose z is 0 at the strike line. The whole world
/// winds gently from side to side, so that the hills ahead are seen from their flanks.
class Space {
 public:
  /// `eye` is in the scene.
  Space(const Landscape& landscape, Distance here, rb::Vec3 eye);

  Distance here() const { return here_; }
  float ahead(Distance distance) const { return static_cast<float>(distance - here_); }
  /// On the ribbons. They curl up ahead wherever the course would be seen edge-on, so that gems never bunch.
  rb::Vec3 point(float x, float y, Distance distance) const;
  rb::Vec3 on_ground(float x, Distance distance) const;

  /// How far the world has turned to the right, in radians.
  float heading() const { return static_cast<float>(heading_); }

 private:
  Distance here_;
  double swing_, heading_;
  Distance first_knot_;
  std::array<float, 64> curl_{};  // At each knot from there.
};

/// Where the ship is drawn, and the camera that chases it.
class Flight {
 public:
  /// All three must outlive the flight.
  Flight(const Level& level, const Landscape& landscape, const ViewOptions& options)
      : level_(level), landscape_(landscape), options_(options) {}

  /// Catches up with `state` over the `elapsed` seconds before `now`.
  void follow(const State& state, SongTime now, float elapsed);

  /// The point of the strike line that is under the ship.
  rb::Vec3 ground() const { return ground_; }
  float altitude() const { return altitude_; }  ///< More than 0 during a leap or a launch.
  float bank() const { return bank_; }          ///< Radians, to the right.
  float climb() const { return climb_; }        ///< Radians, upward.

  /// `shake` moves the picture sideways, by a share of its height.
  rb::Camera camera(rb::Size frame, float shake = 0) const;

 private:
  const Level& level_;
  const Landscape& landscape_;
  const ViewOptions& options_;

  rb::Vec3 offset_;      // The ship from the course, eased.
  rb::Vec3 eye_offset_;  // What the camera follows of that, eased more slowly.
  rb::Vec3 ground_, focus_;
  float eye_height_ = 0, altitude_ = 0, bank_ = 0, climb_ = 0;
};

}  // namespace game::ride

#include "modes/ride/flight.hpp"

namespace game::ride {
namespace {

constexpr double widest_heading = 0.24;
constexpr double winding_length = 64;  // For each radian of its sine.

// Well past the last second of any gem the world curves down, which leaves more of the frame to the sky.
constexpr float level_distance = 50, world_droop = 5;

// Seconds in which all but a third of a change is made. A lane change is done after three of them.
constexpr float lane_ease = 0.02F, launch_ease = 0.13F, eye_ease = 0.13F, tilt_ease = 0.07F;

constexpr SongTime shortest_hop = 300ms;
constexpr float hop_per_second = 2.2F;
constexpr float launch_height = 1.9F;
constexpr float bank_per_speed = 0.055F, steepest_bank = 0.6F;

constexpr float field_of_view_degrees = 60;
constexpr float strike_line_dip = 0.325F;  // Radians under the middle of the frame.
constexpr float pull_back = 1.0F;          // For each unit that the eye rises.
constexpr float eye_slack = 1.3F;  // How far to one side the ship may be before the camera keeps pace.

float share_eased(float elapsed, float ease) { return 1 - std::exp(-elapsed / ease); }

float arc(SongTime since, SongTime length) {
  const float share = ramp(seconds(since), 0, seconds(length));
  return 4 * share * (1 - share);
}

}  // namespace

Space::Space(Distance here)
    : here_(here),
      swing_(widest_heading * winding_length * std::sin(here / winding_length)),
      heading_(widest_heading * std::cos(here / winding_length)) {}

rb::Vec3 Space::point(float x, float y, Distance distance) const {
  const double swing = widest_heading * winding_length * std::sin(distance / winding_length);
  const float beyond = ramp(ahead(distance), level_distance, draw_distance);
  return {x + static_cast<float>(swing - swing_ - heading_ * (distance - here_)),
          y - world_droop * beyond * beyond, ahead(distance)};
}

void Flight::follow(const State& state, SongTime now, float elapsed) {
  const Distance here = landscape_.distance_at(now);
  const Leg& leg = level_.legs[state.leg];
  const Profile course = landscape_.course(state.leg, here);
  const int ribbon = state.ribbon(level_);
  const auto surface = [&](Distance distance) {
    return ribbon == leg.ribbon ? landscape_.course(state.leg, distance)
                                : landscape_.profile(ribbon, distance);
  };
  const Profile under = surface(here);
  const rb::Vec3 wanted{under.lane_x(state.lane - (ribbon - leg.ribbon) * lane_count) - course.x,
                        under.y - course.y};
  const bool launched = now - state.launched < launch_time / 2;
  offset_ = offset_ + (wanted - offset_) * share_eased(elapsed, launched ? launch_ease : lane_ease);
  const rb::Vec3 followed{wanted.x - std::clamp(wanted.x * 0.7F, -eye_slack, eye_slack), wanted.y};
  eye_offset_ = eye_offset_ + (followed - eye_offset_) * share_eased(elapsed, eye_ease);

  float course_x = course.x;
  altitude_ = launch_height * arc(now - state.launched, launch_time);
  if (state.leg > 0) {
    const SongTime hop = std::max(leg.landing - leg.takeoff, shortest_hop);
    const float across = smooth_ramp(seconds(now - leg.takeoff), 0, seconds(leg.landing - leg.takeoff + 1ms));
    course_x = std::lerp(landscape_.course(state.leg - 1, here).x, course.x, across);
    altitude_ = std::max(altitude_, hop_per_second * seconds(hop) * arc(now - leg.takeoff, hop));
  }

  const float last_x = ground_.x;
  ground_ = rb::Vec3{course_x, course.y} + offset_;
  focus_ = rb::Vec3{course_x, (landscape_.glide_height(here) + course.y) / 2} + eye_offset_;
  eye_height_ = landscape_.eye_height(here);
  if (elapsed <= 0) return;
  const float lean = (ground_.x - last_x) / elapsed * bank_per_speed;
  bank_ = std::clamp(std::lerp(bank_, lean, share_eased(elapsed, tilt_ease)), -steepest_bank, steepest_bank);
  climb_ = std::lerp(climb_, std::atan(under.y - surface(here - 1).y), share_eased(elapsed, tilt_ease / 2));
}

// The higher the eye has to be, the further it stands back, which keeps the horizon nearly still.
rb::Camera Flight::camera(float shake) const {
  const float height = eye_height_ - focus_.y;
  const float back = std::clamp(nearest_eye + pull_back * (height - lowest_eye), nearest_eye, furthest_eye);
  const float dip = std::atan2(height, back) - strike_line_dip;
  const rb::Vec3 eye{focus_.x, eye_height_, -back};
  return {.eye = eye,
          .target = eye + rb::Vec3{shake, -std::sin(dip), std::cos(dip)} * look_ahead_distance,
          .field_of_view_degrees = field_of_view_degrees,
          .pixel_aspect = options_.pixel_aspect,
          .near_plane = 0.5F};
}

}  // namespace game::ride

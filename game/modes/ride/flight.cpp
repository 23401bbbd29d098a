#include "modes/ride/flight.hpp"

#include <numbers>

#include "rules/widening.hpp"

namespace game::ride {
namespace {

constexpr double widest_heading = 0.24;
constexpr double winding_length = 64;  // For each radian of its sine.

// Well past the last second of any gem the world curves down, which leaves more of the frame to the sky.
constexpr float level_distance = 50, world_droop = 5;
// Radians by which each unit of the course rises in the frame, at least. It tapers off past the look-ahead.
constexpr float least_spread = 0.0062F;
constexpr float spread_distance = look_ahead_distance * 1.1F, spread_end = look_ahead_distance * 1.8F;
constexpr float curl_decay = 0.05F;  // For each unit, where the curl is not needed.

// Seconds in which all but a third of a change is made. A lane change is done after three of them.
constexpr float lane_ease = 0.02F, launch_ease = 0.13F, eye_ease = 0.13F, tilt_ease = 0.07F;

constexpr SongTime shortest_hop = 300ms;
constexpr float hop_per_second = 2.2F;
constexpr float launch_height = 1.9F;
constexpr float bank_per_speed = 0.055F, steepest_bank = 0.6F;

// Tangents of half the field of view: the usual one from top to bottom, and the least from side to side.
constexpr float usual_half_height = 0.577F, least_half_width = 0.6F;
// Shares of the way from the middle of the frame to its top, and to its bottom.
constexpr float horizon_share = 0.4F, strike_line_share = 0.584F;
constexpr float eye_distance = 7.7F;  // From the strike line.
constexpr float eye_slack = 1.3F;     // How far to one side the ship may be before the camera keeps pace.

float share_eased(float elapsed, float ease) { return 1 - std::exp(-elapsed / ease); }

float arc(SongTime since, SongTime length) {
  const float share = ramp(seconds(since), 0, seconds(length));
  return 4 * share * (1 - share);
}

}  // namespace

Space::Space(const Landscape& landscape, Distance here, rb::Vec3 eye)
    : here_(here),
      swing_(widest_heading * winding_length * std::sin(here / winding_length)),
      heading_(widest_heading * std::cos(here / winding_length)),
      first_knot_(std::floor(here / knot_spacing) * knot_spacing) {
  const auto height_at = [&](int knot) {
    return landscape.course(0, first_knot_ + knot * knot_spacing).y - eye.y;
  };
  const auto reach_to = [&](int knot) { return ahead(first_knot_ + knot * knot_spacing) - eye.z; };
  for (int knot = 1; knot < std::ssize(curl_); ++knot) {
    const float bearing = (height_at(knot - 1) + curl_[knot - 1]) / reach_to(knot - 1);
    const float needed = (bearing + least_spread * knot_spacing) * reach_to(knot) - height_at(knot);
    const float relaxed = std::max(curl_[knot - 1] - curl_decay * knot_spacing, 0.0F);
    curl_[knot] = std::lerp(relaxed, std::max(needed, relaxed),
                            ramp(reach_to(knot) + eye.z, spread_end, spread_distance));
  }
}

rb::Vec3 Space::point(float x, float y, Distance distance) const {
  const float knots =
      std::clamp(static_cast<float>(distance - first_knot_) / knot_spacing, 0.0F, curl_.size() - 1.001F);
  const auto knot = static_cast<int>(knots);
  const float curl = std::lerp(curl_[knot], curl_[knot + 1], knots - knot);
  return on_ground(x, distance) + rb::Vec3{0, y + curl - ground_level};
}

rb::Vec3 Space::on_ground(float x, Distance distance) const {
  const double swing = widest_heading * winding_length * std::sin(distance / winding_length);
  const float beyond = ramp(ahead(distance), level_distance, draw_distance);
  return {x + static_cast<float>(swing - swing_ - heading_ * (distance - here_)),
          ground_level - world_droop * beyond * beyond, ahead(distance)};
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
  eye_height_ = landscape_.eye_height(here) + eye_offset_.y / 2;
  if (elapsed <= 0) return;
  const float lean = (ground_.x - last_x) / elapsed * bank_per_speed;
  bank_ = std::clamp(std::lerp(bank_, lean, share_eased(elapsed, tilt_ease)), -steepest_bank, steepest_bank);
  climb_ = std::lerp(climb_, std::atan(under.y - surface(here - 1).y), share_eased(elapsed, tilt_ease / 2));
}

// The horizon and the strike line keep their places in any frame. So the more that a frame takes in from top
// to bottom, the higher the eye swings over the ship.
rb::Camera Flight::camera(rb::Size frame, float shake) const {
  const float shape = frame.width * options_.pixel_aspect / frame.height;
  const float half_height =
      std::clamp(least_half_width / shape, usual_half_height * widening(options_), 1.6F);
  const float line_dip = std::atan(strike_line_share * half_height);
  const float slant = std::atan(horizon_share * half_height) + line_dip;
  const float rest = std::max(lowest_eye, eye_distance * std::sin(slant)), back = rest / std::tan(slant);
  const rb::Vec3 eye{focus_.x, eye_height_ + rest - lowest_eye, -back};
  const float dip = std::atan2(eye.y - focus_.y, back) - line_dip;
  return {.eye = eye,
          .target = eye + rb::Vec3{shake, -std::sin(dip), std::cos(dip)} * look_ahead_distance,
          .field_of_view_degrees = std::atan(half_height) * 360 / std::numbers::pi_v<float>,
          .pixel_aspect = options_.pixel_aspect,
          .near_plane = 0.5F};
}

}  // namespace game::ride

#include "rasterbeat/render/camera.hpp"

#include <cmath>
#include <numbers>

namespace rb {
namespace {

constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;

Vec3 level_right(Vec3 up, Vec3 forward) {
  const Vec3 right = cross(up, forward);
  if (dot(right, right) > 0) return normalized(right);
  // Looking straight along `up`, any direction across the line of sight will do.
  return normalized(cross(std::abs(forward.z) < 0.5F ? Vec3{0, 0, 1} : Vec3{0, 1, 0}, forward));
}

}  // namespace

Projection::Projection(const Camera& camera, Size frame)
    : eye_(camera.eye),
      forward_(normalized(camera.target - camera.eye)),
      near_plane_(camera.near_plane > 0 ? camera.near_plane : NAN),
      frame_(frame) {
  const Vec3 right = level_right(camera.up, forward_);
  const Vec3 up = cross(forward_, right);
  const float roll = camera.roll_degrees * radians_per_degree;
  right_ = right * std::cos(roll) - up * std::sin(roll);
  up_ = up * std::cos(roll) + right * std::sin(roll);
  focal_length_ = 0.5F * frame.height / std::tan(0.5F * camera.field_of_view_degrees * radians_per_degree);
  view_axes_ = {right_ * (focal_length_ / camera.pixel_aspect), up_ * -focal_length_, forward_};
}

std::optional<Projected> Projection::project(Vec3 point) const {
  const Vec3 view = to_view(point);
  const Projected seen{.x = 0.5F * frame_.width + view.x / view.z,
                       .y = 0.5F * frame_.height + view.y / view.z,
                       .depth = view.z,
                       .pixels_per_unit = focal_length_ / view.z};
  if (view.z >= near_plane_ && std::isfinite(seen.x + seen.y + seen.depth)) return seen;
  return std::nullopt;
}

}  // namespace rb

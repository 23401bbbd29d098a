#pragma once

#include <array>
#include <optional>

#include "rasterbeat/core/vec.hpp"
#include "rasterbeat/gfx/surface.hpp"

namespace rb {

/// Where a scene is seen from. In the world x is right, y is up and z is forward.
struct Camera {
  Vec3 eye;
  Vec3 target{0, 0, 1};  ///< Appears in the middle of the frame.
  Vec3 up{0, 1, 0};
  float roll_degrees = 0;            ///< Positive banks to the right: the horizon's right end rises.
  float field_of_view_degrees = 60;  ///< From the top of the frame to its bottom.
  float pixel_aspect = 1;            ///< A pixel's width over its height, as displayed.
  float near_plane = 0.1F;           ///< Whatever has less depth is cut away. Above 0.
};

/// A point as the frame shows it.
struct Projected {
  float x = 0, y = 0;         ///< Pixels from the top left corner, whose own centre is (0.5, 0.5).
  float depth = 0;            ///< Distance along the line of sight.
  float pixels_per_unit = 0;  ///< Of height, at this depth. For width, divide by the pixel aspect.
};

/// A camera fitted to a frame. One that makes no sense (a NaN, the eye on its target) sees nothing.
class Projection {
 public:
  Projection() = default;
  Projection(const Camera& camera, Size frame);

  /// Nothing if `point` is behind the near plane. The position may lie outside the frame.
  std::optional<Projected> project(Vec3 point) const;

  /// The camera's axes in the world, of length 1. A billboard spans right() and up().
  Vec3 right() const { return right_; }
  Vec3 up() const { return up_; }
  Vec3 forward() const { return forward_; }

  /// Before the perspective: z is the depth, and x / z and y / z are pixels right and down from the middle.
  Vec3 to_view(Vec3 point) const {
    const Vec3 offset = point - eye_;
    return {dot(offset, view_axes_[0]), dot(offset, view_axes_[1]), dot(offset, view_axes_[2])};
  }

  /// The rows of to_view()'s matrix.
  const std::array<Vec3, 3>& view_axes() const { return view_axes_; }
  Vec3 eye() const { return eye_; }
  Size frame() const { return frame_; }
  float near_plane() const { return near_plane_; }

 private:
  Vec3 eye_, right_, up_, forward_;
  std::array<Vec3, 3> view_axes_;
  float focal_length_ = 0, near_plane_ = 1;
  Size frame_;
};

}  // namespace rb

#include "render/ray_grid.hpp"

#include <cmath>

namespace rb::ray {

float wrapped(float coordinate) {
  return within(coordinate - ray_grid_side * std::floor(coordinate / ray_grid_side), 0, ray_grid_side);
}

Lens::Lens(Size frame, const RayCamera& camera)
    : size(frame), eye{wrapped(camera.x), wrapped(camera.y)}, fog(camera.fog) {
  constexpr float farthest_sight = 120;
  const float heading = std::isfinite(camera.heading) ? camera.heading : 0;
  ahead = {std::cos(heading), std::sin(heading)};
  right = {-ahead[1], ahead[0]};
  focal = within(camera.zoom, 0.1F, 10) * static_cast<float>(frame.height);
  spread = within(camera.pixel_aspect, 0.1F, 10) / focal;
  // The floor has no level of detail for cells under two pixels wide.
  sight = std::min(within(camera.sight, 1, farthest_sight), 0.5F / spread);
}

}  // namespace rb::ray

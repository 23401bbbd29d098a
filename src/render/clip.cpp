#include "render/clip.hpp"

#include <algorithm>
#include <cmath>

#include "render/faces.hpp"

namespace rb::raster {
namespace {

// Doubles, since a cut may keep a millionth of an edge.
struct Corner {
  double x, y, z, u, v;
};

struct Outline {
  std::array<Corner, Polygon::most_corners> corners;
  std::size_t size = 0;
};

struct HalfSpace {
  double x, y, z, offset;

  double distance(const Corner& corner) const { return x * corner.x + y * corner.y + z * corner.z + offset; }
};

// Always from the inside out, so that the result does not depend on which way the edge runs.
Corner crossing(const Corner& inside, const Corner& outside, const HalfSpace& space) {
  const double share = space.distance(inside) / (space.distance(inside) - space.distance(outside));
  const auto along = [&](double Corner::*field) { return std::lerp(inside.*field, outside.*field, share); };
  return {along(&Corner::x), along(&Corner::y), along(&Corner::z), along(&Corner::u), along(&Corner::v)};
}

Outline cut(const Outline& outline, const HalfSpace& space) {
  Outline kept;
  for (std::size_t i = 0; i < outline.size; ++i) {
    const Corner& from = outline.corners[i];
    const Corner& to = outline.corners[i + 1 == outline.size ? 0 : i + 1];
    const bool starts_inside = space.distance(from) >= 0;
    if (starts_inside) kept.corners[kept.size++] = from;
    if (starts_inside != (space.distance(to) >= 0)) {
      kept.corners[kept.size++] = starts_inside ? crossing(from, to, space) : crossing(to, from, space);
    }
  }
  return kept;
}

}  // namespace

Polygon clip(const std::array<Vertex, 3>& triangle, float near_plane) {
  Outline outline;
  for (const auto& [position, u, v] : triangle) {
    if (!std::isfinite(double{position.x} + position.y + position.z)) return {};
    outline.corners[outline.size++] = {position.x, position.y, position.z, u, v};
  }
  for (const HalfSpace& space :
       {HalfSpace{0, 0, 1, -near_plane}, HalfSpace{1, 0, guard_band, 0}, HalfSpace{-1, 0, guard_band, 0},
        HalfSpace{0, 1, guard_band, 0}, HalfSpace{0, -1, guard_band, 0}}) {
    outline = cut(outline, space);
  }
  Polygon polygon;
  for (; polygon.size < outline.size; ++polygon.size) {
    const auto& [x, y, z, u, v] = outline.corners[polygon.size];
    const Vec3 position{static_cast<float>(x), static_cast<float>(y),
                        std::max(static_cast<float>(z), near_plane)};
    polygon.corners[polygon.size] = {position, static_cast<float>(u), static_cast<float>(v)};
  }
  return polygon;
}

}  // namespace rb::raster

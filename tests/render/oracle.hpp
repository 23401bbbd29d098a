#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

#include "rasterbeat/render/triangles.hpp"

// A plain ray caster in doubles. It has no projection, clipping or edge functions in common with the product.
namespace oracle {

struct Triangle {
  std::array<rb::Vertex, 3> corners;
  rb::Material material;
};

struct Scene {
  rb::Size size;
  rb::Camera camera;
  rb::Fog fog;
  std::vector<Triangle> triangles;
  rb::Color background = 0;
};

struct Triple {
  double x = 0, y = 0, z = 0;

  Triple operator+(Triple b) const { return {x + b.x, y + b.y, z + b.z}; }
  Triple operator-(Triple b) const { return {x - b.x, y - b.y, z - b.z}; }
  Triple operator*(double scale) const { return {x * scale, y * scale, z * scale}; }
  Triple operator*(Triple b) const { return {x * b.x, y * b.y, z * b.z}; }
  double dot(Triple b) const { return x * b.x + y * b.y + z * b.z; }
  Triple cross(Triple b) const { return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x}; }
  Triple unit() const { return *this * (1 / std::sqrt(dot(*this))); }
  Triple saturated() const { return {std::min(x, 1.0), std::min(y, 1.0), std::min(z, 1.0)}; }
};

inline Triple exact(rb::Vec3 point) { return {point.x, point.y, point.z}; }
inline Triple channels(rb::Color color) {
  return {(color >> 11) / 31.0, (color >> 5 & 63) / 63.0, (color & 31) / 31.0};
}
inline Triple mix(Triple from, Triple to, double share) { return from + (to - from) * share; }

/// The ray through a point of the frame, of such a length that it advances one unit of depth.
inline Triple ray_through(const Scene& scene, double x, double y) {
  const rb::Camera& camera = scene.camera;
  const double degree = std::numbers::pi / 180;
  const double pixel = 2 * std::tan(camera.field_of_view_degrees * degree / 2) / scene.size.height;
  const double across = (x - scene.size.width / 2.0) * pixel * camera.pixel_aspect;
  const double above = (scene.size.height / 2.0 - y) * pixel;
  const double sine = std::sin(camera.roll_degrees * degree), cosine = std::cos(camera.roll_degrees * degree);
  const Triple forward = (exact(camera.target) - exact(camera.eye)).unit();
  const Triple right = exact(camera.up).cross(forward).unit();
  return forward + right * (across * cosine + above * sine) +
         forward.cross(right) * (above * cosine - across * sine);
}

struct Hit {
  double depth;
  Triple color;
};

inline std::optional<Hit> hit(const Scene& scene, const Triangle& triangle, Triple ray) {
  const auto& [a, b, c] = triangle.corners;
  const rb::Material& material = triangle.material;
  const Triple to_b = exact(b.position) - exact(a.position), to_c = exact(c.position) - exact(a.position);
  const Triple to_eye = exact(scene.camera.eye) - exact(a.position);
  const double facing = -ray.dot(to_b.cross(to_c));
  const double of_b = -ray.dot(to_eye.cross(to_c)) / facing, of_c = -ray.dot(to_b.cross(to_eye)) / facing;
  const double depth = to_eye.dot(to_b.cross(to_c)) / facing;
  const bool is_within = of_b >= 0 && of_c >= 0 && of_b + of_c <= 1 && depth >= scene.camera.near_plane;
  if (!is_within || (material.cull_back && facing < 0)) return std::nullopt;

  Triple color = channels(material.color) * material.light;
  if (material.texture != nullptr) {
    const rb::ConstSurfaceView image = material.texture->level(0);
    const auto wrapped = [&](double at_a, double at_b, double at_c, int side) {
      const double value = at_a + (at_b - at_a) * of_b + (at_c - at_a) * of_c;
      return static_cast<int>((value - std::floor(value)) * side);
    };
    const rb::Color texel =
        image.at(wrapped(a.u, b.u, c.u, image.width), wrapped(a.v, b.v, c.v, image.height));
    if (texel == material.texture->key()) return std::nullopt;
    color = color * channels(texel);
  }
  const rb::Fog& fog = scene.fog;
  const double haze = material.fog && fog.start < fog.end
                          ? std::clamp((depth - fog.start) / (fog.end - fog.start), 0.0, 1.0)
                          : 0;
  const bool glows = material.blend == rb::Material::Blend::additive;
  return Hit{depth, mix(color.saturated(), glows ? Triple{} : channels(fog.color), haze)};
}

/// Whether `pixel` is what a ray through (x, y) sees, give or take one step of dither for each layer.
inline bool sees(const Scene& scene, double x, double y, rb::Color pixel) {
  using Blend = rb::Material::Blend;
  const Triple ray = ray_through(scene, x, y);
  Hit nearest{INFINITY, channels(scene.background)};
  for (const Triangle& triangle : scene.triangles) {
    if (triangle.material.blend != Blend::opaque) continue;
    if (const auto found = hit(scene, triangle, ray); found && found->depth <= nearest.depth)
      nearest = *found;
  }
  Triple color = nearest.color;
  int layers = std::isinf(nearest.depth) ? 0 : 1;
  for (const Triangle& triangle : scene.triangles) {
    const rb::Material& material = triangle.material;
    if (material.blend == Blend::opaque) continue;
    const auto found = hit(scene, triangle, ray);
    if (!found || found->depth > nearest.depth) continue;
    color = material.blend == Blend::additive ? (color + found->color * material.opacity).saturated()
                                              : mix(color, found->color, material.opacity);
    ++layers;
  }
  const Triple steps = (color - channels(pixel)) * Triple{31, 63, 31};
  return std::max({std::abs(steps.x), std::abs(steps.y), std::abs(steps.z)}) <= 1.05 * layers;
}

/// Whether a ray within 1/100 of a pixel of the centre of (x, y) sees `pixel`. The product rounds corners to
/// 1/256.
inline bool is_right(const Scene& scene, int x, int y, rb::Color pixel) {
  for (const double down : {0.5, 0.49, 0.51, 0.497, 0.503}) {
    for (const double across : {0.5, 0.49, 0.51, 0.497, 0.503}) {
      if (sees(scene, x + across, y + down, pixel)) return true;
    }
  }
  return false;
}

inline int wrong_pixels(const Scene& scene, rb::ConstSurfaceView picture) {
  int wrong = 0;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) wrong += is_right(scene, x, y, picture.at(x, y)) ? 0 : 1;
  }
  return wrong;
}

}  // namespace oracle

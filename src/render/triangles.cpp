#include "rasterbeat/render/triangles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "rasterbeat/core/error.hpp"
#include "render/clip.hpp"
#include "render/faces.hpp"

namespace rb {
namespace {

using namespace raster;

// Corners within this many pixels of the middle are well inside the guard band, whatever the rounding.
constexpr float unclipped_reach = guard_band - 1024;
static_assert(unclipped_reach > TriangleRenderer::longest_side * 0.5F);

constexpr float brightest_light = 8;

// Unlike std::clamp, it turns NaN into `low`.
float limited(float value, float low, float high) { return std::min(std::max(low, value), high); }

int nearest(float value) { return std::bit_cast<int>(value + rounder) - std::bit_cast<int>(rounder); }

struct Corner {
  Vertex vertex;  // In view space.
  Point screen;   // Subpixels.
  float nearness;
  bool needs_clipping;
};

Haze haze_of(const Fog& fog) {
  const float per_depth = unit_weight / (fog.end - fog.start);
  const Haze haze{per_depth, -fog.start * per_depth, fog.color};
  return per_depth > 0 && std::isfinite(haze.per_depth + haze.at_eye) ? haze : Haze{};
}

Paint paint_of(const Material& material) {
  const float gain = limited(material.light, 0, brightest_light) * unit_gain;
  const Color tint = material.texture != nullptr ? material.color : rgb(0xFFFFFF);
  const auto channel_gain = [&](Color channel) {
    return static_cast<std::uint16_t>(nearest(gain * (1.0F / channel) * static_cast<float>(tint & channel)));
  };
  return {.texture = material.texture,
          .flat = material.color,
          .gain = {channel_gain(rgb(0xFF0000)), channel_gain(rgb(0x00FF00)), channel_gain(rgb(0x0000FF))},
          .opacity = static_cast<std::int16_t>(limited(material.opacity, 0, 1) * unit_weight),
          .blend = material.blend,
          .fog = material.fog};
}

Pass pass_of(const Material& material) {
  if (material.blend != Material::Blend::opaque) return Pass::blended;
  return material.texture != nullptr && material.texture->key() ? Pass::keyed : Pass::solid;
}

// Fits planes through values at a triangle's three corners.
class PlaneFitter {
 public:
  PlaneFitter(Point a, Point b, Point c, std::int64_t doubled_area)
      : per_area_(subpixels / static_cast<float>(doubled_area)),
        x_from_b_(static_cast<float>(c.y - a.y) * per_area_),
        x_from_c_(static_cast<float>(a.y - b.y) * per_area_),
        y_from_b_(static_cast<float>(a.x - c.x) * per_area_),
        y_from_c_(static_cast<float>(b.x - a.x) * per_area_) {}

  Plane through(float a, float b, float c) const {
    return {a, (b - a) * x_from_b_ + (c - a) * x_from_c_, (b - a) * y_from_b_ + (c - a) * y_from_c_};
  }

  float per_doubled_pixel_area() const { return per_area_ * subpixels; }

 private:
  float per_area_, x_from_b_, x_from_c_, y_from_b_, y_from_c_;
};

// Whole repeats are taken off, so that a texture far along a track is as exact as one at its start.
std::array<float, 3> to_texels(float a, float b, float c, int side) {
  const float repeats = a + rounder - rounder;
  const auto texels = [&](float value) { return (value - repeats) * static_cast<float>(side) - 0.5F; };
  return {texels(a), texels(b), texels(c)};
}

void map_texture(Face& face, const Corner& a, const Corner& b, const Corner& c, const PlaneFitter& fitter) {
  const Size size = face.paint.texture->level(0).size();
  const auto u = to_texels(a.vertex.u, b.vertex.u, c.vertex.u, size.width);
  const auto v = to_texels(a.vertex.v, b.vertex.v, c.vertex.v, size.height);
  face.u = fitter.through(u[0] * a.nearness, u[1] * b.nearness, u[2] * c.nearness);
  face.v = fitter.through(v[0] * a.nearness, v[1] * b.nearness, v[2] * c.nearness);
  const float doubled_texels = (u[1] - u[0]) * (v[2] - v[0]) - (u[2] - u[0]) * (v[1] - v[0]);
  face.density = rough_logarithm(doubled_texels * fitter.per_doubled_pixel_area() *
                                 (a.nearness * b.nearness * c.nearness));
}

}  // namespace

struct TriangleRenderer::State {
  Projection projection;
  Scene scene;

  void clear() {
    for (FaceList& faces : scene.passes) faces.reset(scene.tiles);
  }

  Corner project(const Vertex& in_view) const {
    const Vec3 view = in_view.position;
    const float nearness = 1 / view.z;
    const float x = view.x * nearness;
    const float y = view.y * nearness;
    const auto snapped = [](float from_middle, int side) {
      return nearest(limited(from_middle, -guard_band, guard_band) * subpixels) +
             (side - 1) * (subpixels / 2);
    };
    const bool is_inside = view.z >= projection.near_plane() && view.z <= std::numeric_limits<float>::max() &&
                           std::abs(x) <= unclipped_reach && std::abs(y) <= unclipped_reach;
    return {in_view, {snapped(x, scene.target.width), snapped(y, scene.target.height)}, nearness, !is_inside};
  }

  Corner corner_of(const Vertex& vertex) const {
    return project({projection.to_view(vertex.position), vertex.u, vertex.v});
  }

  void add(const Corner& a, const Corner& b, const Corner& c, const Material& material) {
    if (a.needs_clipping || b.needs_clipping || c.needs_clipping) {
      add_clipped({a.vertex, b.vertex, c.vertex}, material);
    } else {
      add_face(a, b, c, material);
    }
  }

  void add_clipped(const std::array<Vertex, 3>& triangle, const Material& material) {
    const float near_plane = projection.near_plane();
    const auto is_in_front = [&](const Vertex& vertex) { return vertex.position.z >= near_plane; };
    if (std::ranges::none_of(triangle, is_in_front)) return;
    const auto [corners, size] = clip(triangle, near_plane);
    for (std::size_t i = 2; i < size; ++i) {
      add_face(project(corners[0]), project(corners[i - 1]), project(corners[i]), material);
    }
  }

  void add_face(const Corner& a, const Corner& b, const Corner& c, const Material& material) {
    const Point p = a.screen, q = b.screen, r = c.screen;
    const std::int64_t doubled_area =
        std::int64_t{q.x - p.x} * (r.y - p.y) - std::int64_t{q.y - p.y} * (r.x - p.x);
    if (doubled_area == 0 || (material.cull_back && doubled_area < 0)) return;

    const auto first_pixel = [](int i, int j, int k) {
      return std::max((std::min(std::min(i, j), k) + subpixels - 1) >> subpixel_bits, 0);
    };
    const auto last_pixel = [](int i, int j, int k, int side) {
      return std::min(std::max(std::max(i, j), k) >> subpixel_bits, side - 1);
    };
    const Point first{first_pixel(p.x, q.x, r.x), first_pixel(p.y, q.y, r.y)};
    const Point last{last_pixel(p.x, q.x, r.x, scene.target.width),
                     last_pixel(p.y, q.y, r.y, scene.target.height)};
    if (first.x > last.x || first.y > last.y) return;

    Face& face = scene.faces(pass_of(material)).add(first, last);
    face.corners = {p, doubled_area > 0 ? q : r, doubled_area > 0 ? r : q};
    face.anchor_x = static_cast<float>(p.x) / subpixels;
    face.anchor_y = static_cast<float>(p.y) / subpixels;
    face.paint = paint_of(material);
    const PlaneFitter fitter(p, q, r, doubled_area);
    face.nearness = fitter.through(a.nearness, b.nearness, c.nearness);
    if (material.texture != nullptr) map_texture(face, a, b, c, fitter);
  }
};

TriangleRenderer::TriangleRenderer() : state_(std::make_unique<State>()) {}
TriangleRenderer::TriangleRenderer(TriangleRenderer&&) noexcept = default;
TriangleRenderer& TriangleRenderer::operator=(TriangleRenderer&&) noexcept = default;
TriangleRenderer::~TriangleRenderer() = default;

void TriangleRenderer::begin(SurfaceView target, const Camera& camera, const Fog& fog) {
  if (std::min(target.width, target.height) < 0 || std::max(target.width, target.height) > longest_side) {
    throw Error(fmt::format("triangles cannot be drawn on a frame of {}x{}: each side must be from 0 to {}",
                            target.width, target.height, longest_side));
  }
  state_->projection = Projection(camera, target.size());
  Scene& scene = state_->scene;
  scene.target = target;
  scene.tiles = {(target.width + tile_width - 1) / tile_width,
                 (target.height + tile_height - 1) / tile_height};
  scene.haze = haze_of(fog);
  state_->clear();
}

void TriangleRenderer::draw(const Vertex& a, const Vertex& b, const Vertex& c, const Material& material) {
  state_->add(state_->corner_of(a), state_->corner_of(b), state_->corner_of(c), material);
}

void TriangleRenderer::draw(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d,
                            const Material& material) {
  const Corner first = state_->corner_of(a);
  const Corner third = state_->corner_of(c);
  state_->add(first, state_->corner_of(b), third, material);
  state_->add(first, third, state_->corner_of(d), material);
}

void TriangleRenderer::finish() {
  paint(state_->scene);
  state_->clear();
}

const Projection& TriangleRenderer::projection() const { return state_->projection; }

}  // namespace rb

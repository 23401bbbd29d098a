#include "rasterbeat/render/triangles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "rasterbeat/core/error.hpp"
#include "render/faces.hpp"
#include "render/tile.hpp"

namespace rb {
namespace {

using namespace raster;

static_assert(2 * guard_band > TriangleRenderer::longest_side);

constexpr float brightest_light = 8;

// Unlike std::clamp, it turns NaN into `low`.
float limited(float value, float low, float high) { return std::min(std::max(low, value), high); }

Haze haze_of(const Fog& fog) {
  const float per_depth = unit_weight / (fog.end - fog.start);
  const Haze haze{per_depth, rounder - fog.start * per_depth};
  return per_depth > 0 && std::isfinite(haze.per_depth + haze.at_eye) ? haze : Haze{};
}

Pass pass_of(const Material& material) {
  if (material.blend != Material::Blend::opaque) return Pass::blended;
  return material.texture != nullptr && material.texture->key() ? Pass::keyed : Pass::solid;
}

std::array<std::uint16_t, 3> gain_of(const Material& material) {
  const auto light = static_cast<std::uint16_t>(limited(material.light, 0, brightest_light) * unit_gain);
  if (material.texture == nullptr || material.color == rgb(0xFFFFFF)) return {light, light, light};
  const auto tinted = [&](unsigned channel) {
    return static_cast<std::uint16_t>(light * (material.color & channel) / channel);
  };
  return {tinted(rgb(0xFF0000)), tinted(rgb(0x00FF00)), tinted(rgb(0x0000FF))};
}

Paint paint_of(const Material& material, Haze haze) {
  return {.texture = material.texture,
          .haze = material.fog ? haze : Haze{},
          .flat = material.color,
          .gain = gain_of(material),
          .opacity = static_cast<std::int16_t>(limited(material.opacity, 0, 1) * unit_weight),
          .blend = material.blend,
          .pass = pass_of(material),
          .cull_back = material.cull_back};
}

}  // namespace

struct TriangleRenderer::State {
  Tile tile;
  Queue queue, pieces;
  std::array<Paint, Queue::capacity> paints;
  Haze haze;
  Scene scene;

  void clear() {
    queue.size = 0;
    for (FaceList& faces : scene.passes) faces.reset(scene.tiles);
  }

  // Makes room in the queue for so many triangles, and for their paint.
  const Paint& prepare(int triangles, const Material& material) {
    if (queue.size + triangles > Queue::capacity) set_up(queue, pieces, scene);
    return paints[queue.size] = paint_of(material, haze);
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
  Scene& scene = state_->scene;
  scene.projection = Projection(camera, target.size());
  scene.target = target;
  scene.tiles = {(target.width + tile_width - 1) / tile_width,
                 (target.height + tile_height - 1) / tile_height};
  scene.fog_color = fog.color;
  state_->haze = haze_of(fog);
  state_->clear();
}

[[gnu::flatten]] void TriangleRenderer::draw(const Vertex& a, const Vertex& b, const Vertex& c,
                                             const Material& material) {
  state_->queue.push(a, b, c, state_->prepare(1, material));
}

[[gnu::flatten]] void TriangleRenderer::draw(const Vertex& a, const Vertex& b, const Vertex& c,
                                             const Vertex& d, const Material& material) {
  const Paint& paint = state_->prepare(2, material);
  state_->queue.push(a, b, c, paint);
  state_->queue.push(a, c, d, paint);
}

void TriangleRenderer::finish() {
  set_up(state_->queue, state_->pieces, state_->scene);
  for (FaceList& faces : state_->scene.passes) faces.index();
  paint(state_->scene, state_->tile);
  state_->clear();
}

const Projection& TriangleRenderer::projection() const { return state_->scene.projection; }

}  // namespace rb

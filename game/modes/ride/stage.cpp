#include "modes/ride/stage.hpp"

#include <numbers>

namespace game::ride {

float Stage::pixel_at(Vec3 point) const {
  const std::optional seen = renderer.projection().project(point);
  return seen ? 1 / seen->pixels_per_unit : 0;
}

Vec3 Stage::over(int ribbon, float lane, Distance distance, float height) const {
  const Profile profile = landscape.profile(ribbon, distance);
  return space.point(profile.lane_x(lane), profile.y + height, distance);
}

void Stage::paint(const Patch& patch, const rb::Material& material) const {
  const auto edge_at = [&](Distance distance) {
    const Profile profile = landscape.profile(patch.ribbon, distance);
    const Vec3 middle =
        space.point(profile.lane_x(patch.lane), profile.y + layer_gap * patch.layer, distance);
    const Vec3 half{profile.lane_width() * patch.width / 2};
    return std::pair{middle - half, middle + half};
  };
  const Distance from = std::max(patch.from, space.here() - draw_behind);
  const Distance to = std::min(patch.to, space.here() + draw_distance);
  if (from >= to) return;
  auto near = edge_at(from);
  for (double row = std::floor(from / row_spacing); row * row_spacing < to; ++row) {
    const auto far = edge_at(std::min((row + 1) * row_spacing, to));
    renderer.draw({near.first}, {far.first}, {far.second}, {near.second}, material);
    near = far;
  }
}

void Stage::ring(Vec3 middle, Vec3 across, Vec3 along, float inner, const rb::Material& material,
                 int sides) const {
  Vec3 last = across;
  for (int side = 1; side <= sides; ++side) {
    const float angle = 2 * std::numbers::pi_v<float> * (side % sides) / sides;
    const Vec3 next = across * std::cos(angle) + along * std::sin(angle);
    renderer.draw({middle + last * inner}, {middle + last}, {middle + next}, {middle + next * inner},
                  material);
    last = next;
  }
}

void Stage::spot(int ribbon, float lane, Distance distance, float radius, float inner,
                 const rb::Material& material, int layer) const {
  const float height = layer_gap * layer;
  const Vec3 near = over(ribbon, lane, distance - radius, height);
  const Vec3 far = over(ribbon, lane, distance + radius, height);
  Vec3 middle = (near + far) * 0.5F;
  // On a crest it rests on the top instead of cutting through it.
  middle.y = std::max(middle.y, over(ribbon, lane, distance, height).y);
  ring(middle, {radius}, (far - near) * 0.5F, inner, material);
}

void Stage::beam(Vec3 foot, float width, float height, const rb::Material& material) const {
  renderer.draw({foot - Vec3{width / 2}}, {foot + Vec3{0, height}}, {foot + Vec3{width / 2}}, material);
}

Hue hue_of_ribbon(const Level& level, int ribbon) {
  constexpr std::array hues{Hue::rose, Hue::blue, Hue::amber, Hue::violet};
  return hues[(level.outline->seed / 8 % hues.size() + ribbon) % hues.size()];
}

}  // namespace game::ride

#include "modes/ride/stage.hpp"

namespace game::ride {
namespace {

constexpr float ground_tile = 20;
constexpr float ground_strip = 20;
constexpr float ground_gain = 2.5F;  // So that a tint can add red as well as take away green.
constexpr float prop_spacing = 8, marker_spacing = 5;
constexpr float fade_in_distance = 30, shadow_distance = 100;
constexpr float shadow_height = 0.2F;    // Clear of the ground, which curves under a long shadow.
constexpr float prop_foot = 7.0F / 128;  // The share of a prop's picture that lies under the ground.

constexpr float seam = 0.002F;  // Keeps a picture's foot from wrapping round to its top.

// The side of each prop's picture.
constexpr std::array<float, prop_count> prop_sizes{21, 19, 18, 12, 13, 7, 2};

void draw_ground(const Stage& stage) {
  const rb::Size size = stage.renderer.projection().frame();
  const float reach = draw_distance * std::max(stage.options.pixel_aspect * size.width / size.height, 1.0F);
  const float drift = stage.options.reduced_motion ? 0 : stage.place.swell * std::sin(stage.clock() * 1.3F);
  const rb::Material ground{.texture = stage.options.few_colours ? nullptr : &stage.art.ground,
                            .color = stage.light.ground_tint,
                            .light = stage.options.few_colours ? 1 : ground_gain};
  const auto along = static_cast<float>(std::fmod(stage.space.here(), ground_tile));
  const auto corner = [&](float side, float ahead) {
    const float x = stage.eye.x + side * reach;
    return rb::Vertex{stage.space.on_ground(x, stage.space.here() + ahead), x / ground_tile + drift,
                      -(along + ahead) / ground_tile};
  };
  for (int strip = 0; strip * ground_strip < draw_distance + furthest_eye; ++strip) {
    const float far = draw_distance - strip * ground_strip, near = far - ground_strip;
    stage.renderer.draw(corner(-1, near), corner(-1, far), corner(1, far), corner(1, near), ground);
  }
}

// The light is low and ahead, so a prop's shadow stretches towards the eye.
void draw_prop(const Stage& stage, Prop prop, Vec3 foot, float scale) {
  const float size = prop_sizes[static_cast<int>(prop)] * scale;
  const Billboard& board = stage.art[prop];
  const float presence = ramp(foot.z, draw_distance, draw_distance - fade_in_distance);
  const auto picture = [&](Vec3 base, Vec3 up, const rb::Material& material) {
    const auto corner = [&](float u, float v) {
      return rb::Vertex{base + Vec3{(u - 0.5F) * size} + up * (1 - v - prop_foot), u, v};
    };
    stage.renderer.draw(corner(board.left, 1 - seam), corner(board.left, seam), corner(board.right, seam),
                        corner(board.right, 1 - seam), material);
  };
  rb::Material paint = presence < 1 ? veil(stage.light.prop_tint, presence) : solid(stage.light.prop_tint);
  paint.texture = &board.texture;
  picture(foot + Vec3{0, size * prop_foot}, stage.renderer.projection().up() * size, paint);

  if (stage.options.few_colours || foot.z > shadow_distance) return;
  rb::Material shadow = veil(stage.art[Hue::deck][3],
                             0.55F * ramp(foot.z, shadow_distance, shadow_distance - fade_in_distance));
  shadow.texture = paint.texture;
  const auto on_ground = [&](Vec3 point) {
    return Vec3{point.x, stage.space.on_ground(0, stage.space.here() + point.z).y + shadow_height, point.z};
  };
  const float reach = size / (size + stage.eye.y - ground_level) / 2;
  picture(on_ground(foot), on_ground(foot + (stage.eye - foot) * reach) - on_ground(foot), shadow);
}

// Calls `draw(distance, slot, random)` for evenly spaced places, far ones first. Each keeps its own numbers.
void for_each_slot(const Stage& stage, float spacing, float reach, auto draw) {
  const auto first = static_cast<std::int64_t>(std::floor(stage.space.here() / spacing));
  for (auto slot = first + static_cast<int>(reach / spacing); slot >= first; --slot) {
    rb::Random random{rb::scramble(stage.level.outline->seed + slot) + static_cast<int>(spacing)};
    draw(Distance{spacing} * slot, slot, random);
  }
}

// Each kind of section has a prop of its own, which stands there twice as often as the others.
void draw_banks(const Stage& stage) {
  const Outline& outline = *stage.level.outline;
  const float span = (stage.level.ribbon_count() - 1) * ribbon_spacing;
  for_each_slot(stage, prop_spacing, draw_distance,
                [&](Distance distance, std::int64_t slot, rb::Random& random) {
                  const int kinds = static_cast<int>(Prop::marker);
                  const int favourite =
                      (outline.seed / 128 + section_kind(outline, stage.landscape.time_at(distance))) % kinds;
                  const auto prop = static_cast<Prop>(random.percent(15) ? favourite : random.below(kinds));
                  const float remoteness = random.uniform(0, 1);
                  const float out = std::max(14.0F, 20 - span / 2) + 75 * remoteness * remoteness;
                  const float x = stage.landscape.left_bank(distance) + (slot % 2 == 0 ? -out : span + out);
                  const float bob = std::sin(stage.clock() + random.uniform(0, 6));
                  const float lift = prop == Prop::flyer ? random.uniform(11, 20) + bob / 2 : 0;
                  draw_prop(stage, prop, stage.space.on_ground(x, distance) + Vec3{0, lift},
                            random.uniform(0.75F, 1.05F));
                });
}

void draw_markers(const Stage& stage) {
  for_each_slot(stage, marker_spacing, draw_distance / 2,
                [&](Distance distance, std::int64_t, rb::Random& random) {
                  const float channel = random.between(-3, stage.level.ribbon_count() + 1) + 0.5F;
                  const float x = stage.landscape.left_bank(distance) + channel * ribbon_spacing;
                  const float grown = ramp(stage.space.ahead(distance), draw_distance / 2, draw_distance / 3);
                  draw_prop(stage, Prop::marker, stage.space.on_ground(x, distance), grown);
                });
}

}  // namespace

void draw_scenery(const Stage& stage) {
  draw_ground(stage);
  draw_banks(stage);
  if (!stage.options.few_colours) draw_markers(stage);
}

}  // namespace game::ride

#include "modes/ride/models.hpp"

#include <numbers>

namespace game::ride {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;
constexpr Vec3 towards_light{-0.55F, 0.72F, -0.42F};
constexpr float thickest_model = 0.5F;  // Along the line of sight, near its outline.

// Joins each edge of a closed `rim` to `apex`.
void add_cone(Model& model, Vec3 apex, std::span<const Vec3> rim, Hue hue, int darkest) {
  for (std::size_t i = 0; i < rim.size(); ++i) {
    model.push_back({apex, rim[i], rim[(i + 1) % rim.size()], hue, darkest});
  }
}

void add_quad(Model& model, Vec3 a, Vec3 b, Vec3 c, Vec3 d, Hue hue, int darkest = 0) {
  model.push_back({a, b, c, hue, darkest});
  model.push_back({a, c, d, hue, darkest});
}

void add_engine(Model& model) {
  const auto rim = [](int side, float radius, float z) {
    const float angle = full_turn * side / 6;
    return Vec3{ship_nozzle.x + radius * std::cos(angle), ship_nozzle.y + radius * std::sin(angle), z};
  };
  for (int side = 0; side < 6; ++side) {
    const float back = ship_nozzle.z;
    add_quad(model, rim(side, 0.09F, -0.9F), rim(side + 1, 0.09F, -0.9F), rim(side + 1, 0.12F, back),
             rim(side, 0.12F, back), Hue::violet, 0);
    model.push_back({ship_nozzle, rim(side, 0.12F, back), rim(side + 1, 0.12F, back), Hue::blue, 3});
  }
}

Model make_ship() {
  const Vec3 nose{0, 0, 0}, brow{0, 0.13F, -0.36F}, crown{0, 0.26F, -0.62F}, spine{0, 0.18F, -0.86F};
  const Vec3 tail{0, 0.12F, -1.2F}, cheek{0.19F, 0, -0.4F}, sill{0.13F, 0.13F, -0.64F},
      hip{0.3F, 0.02F, -1.06F};
  const Vec3 wrist{0.47F, 0, -0.66F}, pit{0.5F, 0, -1.1F}, knuckle{0.68F, 0.02F, -0.88F};
  const Vec3 wing_tip{0.7F, 0.02F, -1.22F}, fin_tip{0.76F, 0.3F, -1.28F};
  Model half{{nose, brow, cheek, Hue::stone, 2}, {brow, sill, cheek, Hue::stone, 2},
             {brow, crown, sill, Hue::blue, 0},  {crown, spine, sill, Hue::blue, 0},
             {cheek, sill, hip, Hue::stone, 2},  {sill, spine, hip, Hue::stone, 2},
             {spine, tail, hip, Hue::stone, 1},  {knuckle, fin_tip, wing_tip, Hue::amber, 1}};
  add_quad(half, cheek, wrist, pit, hip, Hue::amber, 1);
  add_quad(half, wrist, knuckle, wing_tip, pit, Hue::stone, 3);
  add_engine(half);
  Model ship = half;
  for (Facet facet : half) {
    for (Vec3* corner : {&facet.a, &facet.b, &facet.c}) corner->x = -corner->x;
    ship.push_back(facet);
  }
  return ship;
}

Model make_gem() {
  std::array<Vec3, 6> girdle;
  for (int side = 0; side < 6; ++side) {
    girdle[side] = {0.36F * std::cos(full_turn * side / 6), 0, 0.36F * std::sin(full_turn * side / 6)};
  }
  Model gem;
  add_cone(gem, {0, 0.44F}, girdle, Hue::gem, 1);
  add_cone(gem, {0, -0.44F}, girdle, Hue::gem, 1);
  return gem;
}

// A cross of two pointed bars.
Model make_barrier() {
  Model barrier;
  for (const Vec3 tip : {Vec3{1, 1}, Vec3{1, -1}, Vec3{-1, -1}, Vec3{-1, 1}}) {
    const Vec3 waist = tip * 0.33F, across = Vec3{tip.y, -tip.x} * 0.11F, deep{0, 0, 0.1F};
    const std::array rim{waist + across, waist + deep, waist - across, waist - deep};
    add_cone(barrier, tip * 0.47F, rim, Hue::hazard, 2);
    for (int side = 0; side < 4; ++side) {
      const Vec3 first = rim[side], second = rim[(side + 1) % 4];
      add_quad(barrier, first, second, second - waist, first - waist, Hue::hazard, 0);
    }
  }
  return barrier;
}

Model make_star() {
  std::array<Vec3, 10> rim;
  for (int corner = 0; corner < 10; ++corner) {
    const float angle = full_turn * corner / 10;
    rim[corner] = Vec3{std::sin(angle), std::cos(angle)} * (corner % 2 == 0 ? 0.75F : 0.34F);
  }
  Model star;
  add_cone(star, {0, 0, -0.22F}, rim, Hue::gem, 2);
  add_cone(star, {0, 0, 0.22F}, rim, Hue::gem, 2);
  return star;
}

void rotate(float& from, float& towards, float angle) {
  if (angle == 0) return;
  const float cosine = std::cos(angle), sine = std::sin(angle), old = from;
  from = old * cosine - towards * sine;
  towards = old * sine + towards * cosine;
}

}  // namespace

Vec3 Pose::apply(Vec3 point) const {
  point = {point.x * scale.x, point.y * scale.y, point.z * scale.z};
  rotate(point.y, point.x, bank);
  rotate(point.z, point.y, climb);
  rotate(point.z, point.x, turn);
  return position + point;
}

Models::Models() : ship(make_ship()), gem(make_gem()), barrier(make_barrier()), star(make_star()) {}

void draw_model(const Stage& stage, const Model& model, const Pose& pose) {
  const rb::Projection& projection = stage.renderer.projection();
  // In one bit red is nearly black, so there it gets a bold white line.
  const bool pale = stage.options.few_colours && model.front().hue == Hue::hazard;
  const float boldness = (pale ? 1.8F : 1) * projection.frame().height / design_height;
  const float line = stage.pixel_at(pose.position) * std::max(1.0F, boldness);
  const Vec3 right = projection.right() * (line * stage.options.pixel_aspect), up = projection.up() * line;
  // The outline is the model itself, shifted each way. The body is drawn nearer along the same lines of
  // sight, so that it covers the outline and looks no different.
  const Vec3 sight = pose.position - stage.eye;
  const float nearer = thickest_model / std::sqrt(dot(sight, sight));
  const auto in_front = [&](Vec3 point) { return rb::Vertex{point + (stage.eye - point) * nearer}; };
  const rb::Material ink{.color = pale ? rb::rgb(0xFFFFFF) : stage.art[Hue::deck][0], .fog = false};
  for (const Facet& facet : model) {
    const Vec3 a = pose.apply(facet.a), b = pose.apply(facet.b), c = pose.apply(facet.c);
    const Vec3 normal = cross(b - a, c - a);
    if (dot(normal, normal) == 0) continue;
    const float lit = dot(normalized(normal), towards_light) * (dot(normal, stage.eye - a) < 0 ? -1 : 1);
    const auto shade = static_cast<int>(std::lerp(facet.darkest, 3.3F, ramp(lit, -0.1F, 1)));
    const rb::Color color = stage.art[pose.hue.value_or(facet.hue)][shade];
    stage.renderer.draw(in_front(a), in_front(b), in_front(c), {.color = color, .fog = false});
    for (const Vec3 shift : {right, up, right * -1, up * -1}) {
      stage.renderer.draw({a + shift}, {b + shift}, {c + shift}, ink);
    }
  }
}

}  // namespace game::ride

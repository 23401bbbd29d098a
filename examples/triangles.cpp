// A lit knot over a textured floor, in fog, with sparks. The arrows move the camera.
#include <cmath>
#include <numbers>
#include <rasterbeat/rasterbeat.hpp>

using namespace rb;

constexpr float turn_angle = 2 * std::numbers::pi_v<float>;
constexpr int rings = 120, sides = 10;
constexpr Color haze = rgb(0xE0608A);

Vec3 knot(float along) {
  const float angle = turn_angle * along, reach = 2 + std::cos(3 * angle);
  return {reach * std::cos(2 * angle), 4 + reach * std::sin(2 * angle), std::sin(3 * angle)};
}

Vec3 skin(int ring, int side) {
  const float along = static_cast<float>(ring % rings) / rings, angle = turn_angle * (side % sides) / sides;
  const Vec3 forward = normalized(knot(along + 0.001F) - knot(along));
  const Vec3 across = normalized(cross(forward, {0, 0, 1}));
  return knot(along) + (across * std::cos(angle) + cross(forward, across) * std::sin(angle)) * 0.5F;
}

int main(int argc, char** argv) {
  App app(argc, argv, {.title = "Triangles", .size = {640, 360}});
  Surface tile({64, 64}, rgb(0x1A1040));
  draw_rect(tile, {0, 0, 64, 64}, rgb(0x40E0FF), 2);
  const Texture grid(tile);
  TriangleRenderer renderer;
  Particles sparks;
  float bearing = 2.2F, height = 4;

  app.run([&] {
    bearing += (0.3 + app.direction().x) * app.delta();
    height = std::clamp<float>(height - 4 * app.direction().y * app.delta(), 0.5F, 9);
    sparks.advance(app.delta());
    sparks.emit({.position = {0, 4, 0},
                 .count = app.ticks(120),
                 .color = rgb(0xFFE9A0),
                 .life = 1.2F,
                 .spread = {3, 3, 3}});

    fill(app, haze);
    fill_gradient(app, {0, 0, 640, 170}, rgb(0x120C3A), haze);
    const Vec3 eye{9 * std::sin(bearing), height, 9 * std::cos(bearing)};
    renderer.begin(app.screen(), {.eye = eye, .target = {0, 3.8F, 0}}, {haze, 10, 70});
    renderer.draw({{-80, 0, -80}, 0, 0}, {{80, 0, -80}, 60, 0}, {{80, 0, 80}, 60, 60}, {{-80, 0, 80}, 0, 60},
                  {.texture = &grid});
    for (int ring = 0; ring < rings; ++ring) {
      for (int side = 0; side < sides; ++side) {
        const Vec3 a = skin(ring, side), b = skin(ring + 1, side), c = skin(ring + 1, side + 1),
                   d = skin(ring, side + 1);
        const float facing = dot(normalized(cross(d - a, b - a)), normalized(eye + Vec3{0, 9, 0}));
        renderer.draw({a}, {b}, {c}, {d},
                      {.color = hue(1.0 * ring / rings, 0.6), .light = 0.6F + 0.5F * facing});
      }
    }
    sparks.draw(renderer);
    renderer.finish();
  });
}

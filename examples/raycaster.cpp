// A raycaster in six steps. The keys 1 to 6 choose one, and the arrows walk.
#include <cctype>
#include <cmath>
#include <rasterbeat/rasterbeat.hpp>

using namespace rb;

constexpr std::array steps{"1: walls in two colours", "2: sixteen colours", "3: textures",
                           "4: floor and ceiling",    "5: sprites",         "6: RGB333"};

// A digit is a wall. B, P and L are a barrel, a pillar and a lamp.
// clang-format off
constexpr std::array<std::string_view, 7> rows{"1112413333",
                                               "1   B1  B3",
                                               "4  P     4",
                                               "1   L  L 2",
                                               "1  P     4",
                                               "1B   1 B 3",
                                               "1141213333"};
// clang-format on

Raycaster build(int step, const Sprite& tiles) {
  const auto tile = [&](int index) { return tiles.cell({64, 64}, index).pixels; };
  const auto plain = [](Color color) { return Surface({1, 1}, color); };
  Raycaster caster;
  const int flats = step >= 4 ? caster.add_flats(tile(12), tile(7))
                              : caster.add_flats(plain(step == 1 ? black : endesga16[11]),
                                                 plain(step == 1 ? black : endesga16[3]));
  std::array<int, 4> walls{};  // The first step leaves them white.
  for (int kind = 0; kind < 4 && step >= 2; ++kind) {
    walls[kind] = step == 2 ? caster.add_wall(plain(endesga16[std::array{12, 15, 5, 7}[kind]]))
                            : caster.add_wall(tile(std::array{0, 1, 8, 3}[kind]));
  }
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      const int kind = rows[y][x] - '1';
      caster.set_cell({x, y}, kind >= 0 && kind < 4 ? RayCell{RayCell::Shape::wall, walls[kind]}
                                                    : RayCell{.flats = flats});
    }
  }
  return caster;
}

std::vector<RaySprite> furnish(Raycaster& caster, const Sprite& things) {
  std::vector<RaySprite> sprites;
  for (const auto& [letter, cell] : {std::pair{'B', 7}, {'P', 3}, {'L', 2}}) {
    const int image = caster.add_image(things.cell({64, 64}, cell));
    for (int y = 0; y < std::ssize(rows); ++y) {
      for (int x = 0; x < std::ssize(rows[y]); ++x) {
        if (rows[y][x] == letter) sprites.push_back({x + 0.5F, y + 0.5F, image});
      }
    }
  }
  return sprites;
}

void walk(RayCamera& camera, Point direction, float seconds) {
  const auto is_open = [](float x, float y) {
    return std::isdigit(rows[static_cast<int>(y)][static_cast<int>(x)]) == 0;
  };
  camera.heading += 2 * direction.x * seconds;
  const float dx = -direction.y * std::cos(camera.heading), dy = -direction.y * std::sin(camera.heading);
  if (is_open(camera.x + 0.8F * dx, camera.y)) camera.x += 3 * seconds * dx;
  if (is_open(camera.x, camera.y + 0.8F * dy)) camera.y += 3 * seconds * dy;
}

int main(int argc, char** argv) {
  App app(argc, argv, {.title = "Raycaster"});
  const Sprite tiles = load_image(asset_path("raid/tiles.png")),
               things = load_image(asset_path("raid/things.png"), magenta);
  const Palette red_on_blue{rgb(0x101C6C), rgb(0xFF5040)};
  RayCamera camera{.x = 1.7F, .y = 3.6F, .heading = -0.3F, .sight = 80};
  Raycaster caster;
  std::vector<RaySprite> sprites;
  int step = 0;
  const auto choose = [&](int chosen) {
    step = chosen;
    caster = build(step, tiles);
    sprites = step >= 5 ? furnish(caster, things) : std::vector<RaySprite>{};
    app.options().display = step == 1 ? Display::mono : step == 6 ? Display::rgb333 : Display::idx4;
    app.options().palette = step == 1 ? &red_on_blue : nullptr;
  };
  choose(5);

  app.run([&] {
    for (int key = 0; key < 6; ++key) {
      if (app.pressed(static_cast<Key>(static_cast<int>(Key::digit1) + key))) choose(key + 1);
    }
    walk(camera, app.direction(), app.delta());
    caster.draw(app.screen(), camera, sprites);
    draw_text(app, steps[step - 1], {4, 2}, {.scale = step == 1 ? 2 : 1, .outline = black});
  });
}

// A map made in code, with parallax, mirrored tiles and animated water. Left and right change the speed.
#include <cmath>
#include <rasterbeat/rasterbeat.hpp>

using namespace rb;

// A tile's letter stands at its number. Water has four frames.
constexpr std::string_view letters = "M/=#*|~~~~(";

Tileset draw_tiles() {
  Surface sheet({176, 16}, magenta);
  fill_rect(sheet, {0, 0, 16, 16}, rgb(0x7C8FC9));
  for (int y = 0; y < 16; ++y) fill_rect(sheet, {31 - y, y, y + 1, 1}, rgb(0x7C8FC9));
  blit(sheet, sheet.view().part({16, 0, 16, 16}), {160, 0});
  for (int x = 6; x < 16; ++x) fill_rect(sheet, {160 + x, 15 - x, 1, x - 5 + x % 3}, white);
  fill_rect(sheet, {32, 0, 32, 16}, rgb(0x743F39));
  Random random;
  for (int i = 0; i < 20; ++i)
    fill_rect(sheet, {32 + random.below(31), random.below(16), 2, 1}, rgb(0xB86F50));
  for (int x = 32; x < 48; ++x)
    fill_gradient(sheet, {x, 0, 1, random.between(4, 7)}, rgb(0x9BE564), rgb(0x327345));
  fill_circle(sheet, {72, 8}, 7, rgb(0x327345));
  fill_circle(sheet, {71, 6}, 5, rgb(0x63C64D));
  fill_rect(sheet, {87, 0, 3, 16}, rgb(0x3F2832));
  for (int x = 96; x < 160; ++x) {
    const int phase = x + x / 16 * 4;
    const double top = 5 + 1.5 * std::sin(phase * 0.3927);
    fill_gradient(sheet, rect(x, top, 1, 16 - top), rgb(0x8BE9FD), rgb(0x0464B1));
  }
  Tileset tiles({16, 16}, Sprite(sheet, magenta));
  tiles.animate(6, {{6, 150ms}, {7, 150ms}, {8, 150ms}, {9, 150ms}});
  return tiles;
}

// Its rows are the lowest of the map's eleven. '>' and ')' are '/' and '(', mirrored.
TileLayer layer(int parallax, std::initializer_list<std::string_view> rows) {
  TileLayer made{.columns = static_cast<int>(rows.begin()->size()), .parallax = parallax, .repeats = true};
  made.cells.resize((11 - rows.size()) * made.columns);
  for (const std::string_view row : rows) {
    for (const char letter : row) {
      const char plain = letter == '>' ? '/' : letter == ')' ? '(' : letter;
      made.cells.push_back({static_cast<int>(letters.find(plain)), letter != plain});
    }
  }
  return made;
}

int main(int argc, char** argv) {
  App app(argc, argv, {.title = "Tilemap", .size = {320, 176}});
  // clang-format off
  const TileMap map{draw_tiles(), {
      layer(25, {"    ()                    ",
                 "   /MM>            ()     ",
                 "  /MMMM>    ()    /MM>    ",
                 " /MMMMMM>  /MM>  /MMMM>   ",
                 "/MMMMMMMM>/MMMM>/MMMMMM>/>",
                 "MMMMMMMMMMMMMMMMMMMMMMMMMM",
                 "MMMMMMMMMMMMMMMMMMMMMMMMMM",
                 "MMMMMMMMMMMMMMMMMMMMMMMMMM"}),
      layer(100, {"                   *            ",
                  "                   |            ",
                  "          ===     ====      *   ",
                  "  *  *                      |   ",
                  "  |  |         *          ====  ",
                  "=======      =====     ===####==",
                  "#######~~~~~~#####~~~~~#########"})}};
  // clang-format on
  double x = 0;

  app.run([&] {
    x += (40 + 120 * app.direction().x) * app.delta();
    fill_gradient(app, {0, 0, 320, 176}, rgb(0x3D7BD9), rgb(0xFFE3C2));
    fill_circle(app, {256, 36}, 14, rgb(0xFFF6D6));
    for (const Point cloud : {Point{30, 24}, {52, 18}, {170, 44}, {188, 40}, {262, 42}}) {
      fill_ellipse(app, {cloud.x, cloud.y, 44, 13}, {white, 45});
    }
    draw_tilemap(app, map, point(x, 0), app.milliseconds());
  });
}

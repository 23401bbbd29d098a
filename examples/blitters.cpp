// One sprite, drawn in every way.
#include <cmath>
#include <rasterbeat/rasterbeat.hpp>

using namespace rb;

int main(int argc, char** argv) {
  App app(argc, argv, {.title = "Blitters", .size = {400, 225}});
  const Sprite sheet = load_image(asset_path("bounce/shared/ball.png"), magenta);  // Magenta is clear.

  app.run([&] {
    fill_gradient(app, {0, 0, 400, 225}, rgb(0x14213D), rgb(0x2A6F97));
    for (int x = -240; x < 400; x += 32) {
      const double drift = x + std::fmod(12 * app.time(), 32);
      draw_line(app, point(drift, 0), point(drift + 225, 225), {white, 93}, 12);
    }
    draw_text(app, "Blitters", {200, 8}, {.font = &large_font(), .align = Align::centre});

    int count = 0;
    const auto next = [&](std::string_view label) {  // Labels the next place, and gives its corner.
      const Point at{20 + count % 5 * 78, 50 + count / 5 * 88};
      ++count;
      draw_text(app, label, {at.x + 24, at.y + 58}, {.color = rgb(0xFFE8A3), .align = Align::centre});
      return at;
    };
    const auto square = [](Point at, double grown) {
      return rect(at.x - grown, at.y - grown, 48 + 2 * grown, 48 + 2 * grown);
    };
    const SpriteView ball = sheet.cell({48, 48}, 2);
    const double wave = std::sin(2 * app.time());

    blit(app, ball.pixels, next("as stored"));
    blit(app, ball, next("keyed"));
    blit(app, ball, next("flipped"), {.flip = Flip::both});
    blit(app, ball, next("faded"), {.fade = static_cast<Percent>(50 + 30 * wave)});
    blit(app, ball, next("added"), {.blend = Blend::add});
    blit(app, ball, next("tinted"), {.tint = hue(app.time() / 5)});
    blit(app, sheet.cell({48, 48}, static_cast<int>(16 * app.time()) % 16), next("animated"));
    blit_scaled(app, ball, square(next("scaled"), 10 * wave - 4));
    blit_rotated(app, ball, square(next("rotated"), 0), 90 * app.time());
    const Point at = next("row by row");
    for (int row = 0; row < 48; ++row) {
      blit_row(app, ball, row, point(at.x + 5 * std::sin(row / 5.0 + 6 * app.time()), at.y + row), 48);
    }
  });
}

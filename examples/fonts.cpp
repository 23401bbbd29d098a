// The two built-in fonts, which need no files. Type or paste something.
#include <cmath>
#include <rasterbeat/rasterbeat.hpp>

using namespace rb;

int main(int argc, char** argv) {
  App app(argc, argv, {.title = "Fonts", .wants_text = true});
  std::string typed;

  app.run([&] {
    fill_gradient(app, {0, 0, 320, 180}, rgb(0x1B1035), rgb(0x5A1846));

    TextStyle heading{.font = &large_font(), .scale = 2, .outline = black};
    int x = 160 - measure_text("RASTERBEAT", heading).width / 2;
    for (const std::string_view letter : {"R", "A", "S", "T", "E", "R", "B", "E", "A", "T"}) {
      heading.color = hue(x / 320.0 - app.time() / 6, 0.6);
      draw_text(app, letter, point(x, 10 + 5 * std::sin(x / 30.0 - 4 * app.time())), heading);
      x += measure_text(letter, heading).width;
    }
    draw_text(app, "Déjà vu · Größe · Привет", {160, 62}, {.font = &large_font(), .align = Align::centre});
    draw_text(app, "Left,\non two lines", {12, 94}, {.color = rgb(0x7FDBFF)});
    draw_text(app, ZeroPadded(static_cast<int>(100 * app.time()), 6), {160, 94},
              {.color = rgb(0xFFD166), .scale = 2, .align = Align::centre});
    draw_text(app, "Right,\nand faded", {308, 94}, {.align = Align::right, .fade = 50});

    typed += app.typed();
    if (app.pressed(Key::enter)) typed.clear();
    const std::string_view shown = fit_text(typed, 280);
    fill_rect(app, {12, 140, 296, 21}, {black, 50});
    draw_rect(app, {12, 140, 296, 21}, rgb(0xFF6FA5));
    draw_text(app, typed.empty() ? " Type here. Enter clears." : shown, {20, 145},
              {.fade = typed.empty() ? 50 : 0});
    if (std::fmod(app.time(), 1) < 0.6) fill_rect(app, {20 + measure_text(shown).width, 145, 1, 11}, white);
  });
}

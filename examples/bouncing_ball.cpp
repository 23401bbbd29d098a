// A ball that lands on every beat of any song.
#include <cmath>
#include <rasterbeat/rasterbeat.hpp>

using namespace rb;

int main(int argc, char** argv) {
  App app(argc, argv, {.title = "Bouncing ball"});
  const Sprite sheet = load_image(asset_path("bounce/shared/ball.png"), magenta);
  Music music(app);
  music.play(app.argument(), {.repeat = true});

  app.run([&] {
    const double beat = music.beat(), flight = beat - std::floor(beat);
    fill_gradient(app, {0, 0, 320, 130}, rgb(0x2B2D6E), rgb(0xFF9E7A));
    fill_circle(app, {250, 122}, 34, rgb(0xFFE9B0));
    fill_gradient(app, {0, 130, 320, 50}, rgb(0x5B3A70), rgb(0x1A1433));

    // One pad passes for each beat, and lights up once the ball has touched it.
    for (int ahead = -2; ahead <= 3; ++ahead) {
      const double x = 120 + 80 * (ahead - flight), glow = ahead > 0 ? 0.35 : 1;
      const Color color = hue((std::floor(beat) + ahead) / 8, 0.6, glow);
      fill_ellipse(app, rect(x - 28, 148, 56, 16), between(color, black, 0.5));
      fill_ellipse(app, rect(x - 28, 144, 56, 16), ahead == 0 ? between(color, white, music.pulse()) : color);
    }

    const double height = 4 * flight * (1 - flight), squash = 10 * std::pow(music.pulse(), 3);
    fill_ellipse(app, rect(100 + 8 * height, 148, 40 - 16 * height, 9), {black, 60});
    blit_scaled(app, sheet.cell({48, 48}, static_cast<int>(std::floor(8 * beat)) & 15),
                rect(96 - squash / 2, 106 - 84 * height + squash, 48 + squash, 48 - squash));
  });
}

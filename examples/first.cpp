#include <rasterbeat/rasterbeat.hpp>

int main(int argc, char** argv) {
  rb::App app(argc, argv);
  rb::Music music(app);
  music.play(app.argument());  // Any MIDI or tracker file. With none, a built-in song.
  app.run([&] {
    rb::fill_gradient(app, {0, 0, 320, 180}, rb::rgb(0x0B0A2A), rb::rgb(0x4A1A5E));
    for (const rb::Note& note : music.upcoming())
      rb::draw_circle(app, {160, 90}, 30 + 200 * music.until(note.start), {rb::hue(note.key / 12.0), 20});
    for (int glow : {34, 44, 58, 76}) rb::fill_circle(app, {160, 90}, glow, {rb::rgb(0xFF7040), 86});
    rb::fill_circle(app, {160, 90}, 16 + 14 * music.pulse(), rb::rgb(0xFFD166));
    rb::draw_text(app, music.song().title, {8, 6});
  });
}

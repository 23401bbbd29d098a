// Any song's notes, falling onto a keyboard. Drop another song on the window.
#include <rasterbeat/rasterbeat.hpp>

using namespace rb;

constexpr int keyboard_top = 230, lowest_key = 24, highest_key = 107;  // Seven octaves from a C.
constexpr double pixels_a_second = 110, white_width = 10;

bool is_black(int key) { return (0b0101'0100'1010 >> key % 12 & 1) != 0; }

// A key's place across the screen, from `top` to `bottom`.
Rect column(int key, double top, double bottom) {
  constexpr std::array whites_before{0, 1, 1, 2, 2, 3, 4, 4, 5, 5, 6, 6};
  const int whites = (key / 12 - lowest_key / 12) * 7 + whites_before[key % 12];
  const double x = white_width * whites;
  return is_black(key) ? rect(x - 3, top, 5, bottom - top) : rect(x, top, white_width - 1, bottom - top);
}

int main(int argc, char** argv) {
  App app(argc, argv, {.title = "Piano roll", .size = {490, 276}});
  Music music(app);
  music.play(app.argument());

  app.run([&] {
    if (const auto file = app.dropped()) music.play(*file);
    const auto y_of = [&](SongTime time) { return keyboard_top - pixels_a_second * music.until(time); };
    fill_gradient(app, {0, 0, 490, 276}, rgb(0x070818), rgb(0x232850));
    for (const SongTime bar : music.song().bars) fill_rect(app, rect(0, y_of(bar), 490, 1), {white, 85});

    std::array<std::optional<Color>, 128> lit;
    for (const std::span notes : {music.upcoming(2200ms), music.playing()}) {
      for (const Note& note : notes) {
        if (music.part(note).role == Role::drums) continue;
        const int key = std::clamp(music.pitch(note), lowest_key, highest_key);
        const bool held = note.start <= music.time();
        const Color color = hue(0.55 + note.part * 0.382, held ? 0.45 : 0.7);
        const Rect bar = column(key, y_of(note.end()) + 1, y_of(note.start));
        fill_gradient(app, bar, between(color, black, 0.45), color);
        if (!held) continue;
        lit[key] = color;
        for (const int radius : {5, 9, 14})
          fill_circle(app, {bar.x + bar.width / 2, keyboard_top}, radius, {color, 80, Blend::add});
      }
    }
    fill_rect(app, {0, keyboard_top, 490, 46}, black);
    for (const bool blacks : {false, true}) {
      for (int key = lowest_key; key <= highest_key; ++key) {
        if (is_black(key) != blacks) continue;
        fill_rect(app, column(key, keyboard_top + 1, blacks ? 258 : 275),
                  lit[key].value_or(blacks ? black : rgb(0xE8E8F0)));
      }
    }
    draw_text(app, music.song().title, {8, 6}, {.outline = black});
  });
}

// A player for MODs and other songs, with a scope for each role. Space pauses, and left and right seek.
#include <rasterbeat/rasterbeat.hpp>
#include <utility>

using namespace rb;

constexpr std::array names{"LEAD", "BASS", "HARMONY", "DRUMS"};  // In the order of Role.
constexpr int shown_frames = 1200;

// Plays the song once more, unheard, with all but one role silent.
struct Scope {
  std::unique_ptr<Player> player;
  GroupGains solo{};
  SongTime played{};
  std::vector<float> stereo = std::vector<float>(4 * shown_frames);

  void follow(const Song& song, SongTime now, int role) {
    if (!player || now < played || now > played + 1s) {
      PlayerOptions options{.from = played = std::max(now, SongTime{})};
      for (const Note& note : song.notes)
        options.groups.push_back(static_cast<int>(song.parts[note.part].role));
      player = make_player(song, options);
      solo[role] = 1;
    }
    const std::ptrdiff_t fresh = 2 * (now - std::exchange(played, now)).count();
    stereo.resize(stereo.size() + fresh);
    player->render(std::span(stereo).last(fresh), solo, solo);
    stereo.erase(stereo.begin(), stereo.begin() + fresh);
  }

  void draw(const Canvas& target, Rect box, Color color) const {
    const auto level = [&](int frame) {
      return std::clamp(2 * (stereo[2 * frame] + stereo[2 * frame + 1]), -1.F, 1.F);
    };
    // Starting where the wave rises through zero holds it still.
    int first = shown_frames - 1;
    while (first > 0 && (level(first) > 0 || level(first + 1) <= 0)) --first;
    const auto at = [&](int x) {
      return point(box.x + x,
                   box.y + box.height * (0.5 - 0.45 * level(first + x * shown_frames / box.width)));
    };
    fill_rect(target, box, between(black, color, 0.14));
    for (int x = 1; x < box.width; ++x) draw_line(target, at(x - 1), at(x), color);
  }
};

int main(int argc, char** argv) {
  App app(argc, argv, {.title = "MOD player"});
  Music music(app);
  music.play(app.argument(), {.repeat = true});
  std::array<Scope, 4> scopes;

  app.run([&] {
    const Song& song = music.song();
    if (app.pressed(Key::space)) music.pause(!music.paused());
    if (const int way = app.pressed(Key::right) - app.pressed(Key::left)) {
      music.seek(std::clamp(music.time() + way * 5s, {}, song.length));
    }
    fill(app, rgb(0x0C0E1C));
    draw_text(app, fit_text(song.title, 304, {.font = &large_font()}), {8, 3}, {.font = &large_font()});
    for (int role = 0; role < 4; ++role) {
      const Rect box{8 + role % 2 * 154, 28 + role / 2 * 68, 150, 64};
      const Color color = hue(0.12 + role * 0.23, 0.6);
      scopes[role].follow(song, music.time(), role);
      scopes[role].draw(app, box, color);
      draw_text(app, names[role], {box.x + 4, box.y + 1}, {.color = color, .fade = 30});
    }
    fill_rect(app, {8, 167, 304, 5}, {white, 85});
    fill_rect(app, rect(8, 167, 304 * to_seconds(music.time()) / to_seconds(song.length), 5), white);
  });
}

// A rhythm game for any song: press Space as each note of the tune reaches the ring.
#include <cstdio>
#include <rasterbeat/rasterbeat.hpp>

using namespace rb;

constexpr SongTime perfect = 45ms, window = 110ms;

int main(int argc, char** argv) {
  App app(argc, argv, {.title = "One button"});
  Music music(app);
  music.play(app.argument());
  std::vector<Note> targets;  // As much of the tune as one finger can play.
  for (const Note& note : music.tune()) {
    if (targets.empty() || note.start > targets.back().start + 2 * window) targets.push_back(note);
  }
  if (!targets.empty()) music.seek(targets[0].start - 2s);

  std::span<const Note> ahead = targets;
  int score = 0, streak = 0;
  std::string verdict = "Press Space";
  double glow = 0;
  const auto judge = [&](int points, std::string words) {
    streak = points > 0 ? streak + 1 : 0;
    score += points * streak;
    verdict = std::move(words);
    glow = points / 2.0;
    music.set_tune_volume(points > 0 ? 1 : 0.2F);
  };

  app.run([&] {
    const auto late = ahead.empty() ? std::nullopt : music.lateness(Key::space, ahead[0].start);
    if (late && abs(*late) <= window) {
      const bool exact = abs(*late) <= perfect;
      judge(exact ? 2 : 1,
            exact ? "Perfect" : std::to_string(abs(*late) / 1ms) + (*late > 0s ? " ms late" : " ms early"));
      ahead = ahead.subspan(1);
    } else if (late) {
      judge(0, "Stray");
    }
    for (; !ahead.empty() && music.time() > ahead[0].start + window; ahead = ahead.subspan(1))
      judge(0, "Miss");
    if (music.over()) app.quit();

    glow = std::max(0.0, glow - 3 * app.delta());
    fill_gradient(app, {0, 0, 320, 180}, rgb(0x081C30), rgb(0x14566B));
    for (const Note& note : music.playing()) {
      const double height = note.loudness * std::max(0.0, 1 + 2 * music.until(note.start));
      fill_rect(app, rect(note.key % 20 * 16 + 1, 180 - height, 14, height),
                {hue(note.part / 7.0), 75, Blend::add});
    }
    fill_rect(app, {0, 78, 320, 45}, {black, 35});
    for (const SongTime beat : music.song().beats)
      fill_rect(app, rect(64 + 150 * music.until(beat), 78, 1, 45), {white, 80});
    fill_circle(app, {64, 100}, 40 - 24 * glow, {between(black, rgb(0xFFD166), glow), 0, Blend::add});
    draw_circle(app, {64, 100}, 15 + 3 * music.pulse(), app.down(Key::space) ? rgb(0xFFD166) : white, 2);
    for (const Note& note : ahead.first(std::min<std::size_t>(ahead.size(), 10))) {
      const Point at = point(64 + 150 * music.until(note.start), 100);
      fill_circle(app, at, 11, hue(note.key / 12.0, 0.6));
      fill_circle(app, {at.x - 3, at.y - 4}, 3, {white, 30});
    }
    draw_text(app, ZeroPadded(score, 6), {310, 6}, {.font = &large_font(), .align = Align::right});
    draw_text(app, music.song().title + "\nStreak " + std::to_string(streak), {10, 8});
    draw_text(app, verdict, {160, 140},
              {.font = &large_font(), .color = rgb(0xFFD166), .align = Align::centre});
  });
  std::printf("Score: %d\n", score);
}

// Halo, a whole game: any song's tune flies at a small star, and you turn a shield to catch it.
// Point with the mouse, or turn with left and right. Drop a song on the window to play that one.
#include <cmath>
#include <cstdio>
#include <numbers>
#include <rasterbeat/rasterbeat.hpp>
#include <utility>

using namespace rb;

// Angles are in turns, clockwise from the top.
constexpr double turn_speed = 0.75, half_shield = 0.065;
constexpr double shield_radius = 44, comet_speed = 100;
constexpr int full_health = 12;
constexpr Color gold = rgb(0xFFD166);

Point around(double angle, double radius) {
  const double radians = 2 * std::numbers::pi * angle;
  return point(240 + radius * std::sin(radians), 135 - radius * std::cos(radians));
}

struct Comet {
  SongTime time;
  double angle;
  Color color;
};

// A rising tune goes round clockwise, and never faster than the shield can follow.
std::vector<Comet> make_comets(const Music& music) {
  std::vector<Comet> comets;
  const Note* last = nullptr;
  for (const Note& note : music.tune()) {
    if (last != nullptr && note.start < last->start + 160ms) continue;
    double angle = 0;
    if (last != nullptr) {
      const double reach = 0.6 * turn_speed * to_seconds(note.start - last->start);
      angle =
          comets.back().angle + std::clamp((music.pitch(note) - music.pitch(*last)) / 24.0, -reach, reach);
    }
    comets.push_back({note.start, angle, hue(note.key / 12.0, 0.55)});
    last = &note;
  }
  return comets;
}

class Halo {
 public:
  Halo(App& app, Music& music) : app_(app), music_(music) { open(app.argument()); }

  void update() {
    try {
      if (const auto file = app_.dropped()) open(*file);
    } catch (const Error& error) {
      message_ = error.what();
    }
    if (!playing_ && (app_.pressed(Key::space) || app_.pressed(Key::mouse_left) || app_.pressed(Key::pad_a)))
      start(true);
    steer();
    for (; !ahead_.empty() && ahead_[0].time <= music_.time(); ahead_ = ahead_.subspan(1)) meet(ahead_[0]);
    sparks_.advance(app_.delta());
    if (health_ > 0 && !music_.over()) return;
    if (playing_)
      message_ =
          (health_ > 0 ? "The star is safe! Score " : "The star went out. Score ") + std::to_string(score_);
    start(false);
  }

  void draw() const {
    draw_sky();
    for (const Comet& comet : ahead_) {
      const double radius = shield_radius + 5 + comet_speed * music_.until(comet.time);
      if (radius > 280) break;
      for (int tail = 7; tail >= 0; --tail) {
        fill_circle(app_, around(comet.angle, radius + 3 * tail), 4 - tail / 2, {comet.color, 12 * tail});
      }
      fill_circle(app_, around(comet.angle, radius), 2, white);
    }
    draw_circle(app_, around(0, 0), shield_radius, {white, 88});
    for (int part = -16; part <= 16; ++part) {
      fill_circle(app_, around(shield_ + half_shield * part / 16, shield_radius - 2), 2, rgb(0x9FF0FF));
    }
    for (const Particle& spark : sparks_.alive()) {
      fill_circle(app_, point(spark.position.x, spark.position.y), spark.size(),
                  {spark.color, 0, Blend::add});
    }
    draw_words();
  }

  int best() const { return best_; }

 private:
  void open(const std::string& file) {
    music_.play(file);
    comets_ = make_comets(music_);
    message_ = music_.song().title;
    start(false);
  }

  // Behind the title, the game plays itself.
  void start(bool playing) {
    playing_ = playing;
    ahead_ = comets_;
    shield_ = 0;
    aim_.reset();
    score_ = streak_ = 0;
    health_ = full_health;
    music_.seek(comets_.empty() ? SongTime{} : comets_[0].time - 2500ms);
    music_.set_tune_volume(1);
  }

  void steer() {
    const Point mouse = app_.mouse();
    if (std::exchange(mouse_, mouse) != mouse)
      aim_ = std::atan2(mouse.x - 240, 135 - mouse.y) / (2 * std::numbers::pi);
    if (app_.direction().x != 0) aim_.reset();
    if (!playing_ && !ahead_.empty()) aim_ = ahead_[0].angle;
    const double step = turn_speed * app_.delta();
    shield_ += aim_ ? std::clamp(std::remainder(*aim_ - shield_, 1), -3 * step, 3 * step)
                    : step * app_.direction().x;
  }

  void meet(const Comet& comet) {
    const bool caught = std::abs(std::remainder(comet.angle - shield_, 1)) <= half_shield + 0.015;
    streak_ = caught ? streak_ + 1 : 0;
    score_ += 10 * std::min(streak_, 10);
    if (playing_) best_ = std::max(best_, score_);
    if (!caught) --health_, music_.beep(36);
    if (caught && streak_ % 4 == 0) health_ = std::min(health_ + 1, full_health);
    music_.set_tune_volume(caught ? 1 : 0.2F);
    const Point at = around(comet.angle, caught ? shield_radius : 10);
    sparks_.emit({.position = {1.F * at.x, 1.F * at.y},
                  .count = 24,
                  .color = caught ? comet.color : rgb(0xFF3030),
                  .size = 2.5F,
                  .life = 0.7F,
                  .spread = {90, 90, 0}});
  }

  void draw_sky() const {
    fill_gradient(app_, {0, 0, 480, 270}, rgb(0x060620), rgb(0x2A1048));
    Random stars;
    for (int star = 0; star < 160; ++star) {
      const double depth = stars.uniform(0.2F, 1), angle = stars.uniform(0, 1) + depth * app_.time() / 200;
      fill_circle(app_, around(angle, 280 * std::sqrt(stars.uniform(0, 1))), 0,
                  between(rgb(0x302860), white, depth));
    }
    const double size = 6 + health_ + 3 * music_.pulse();
    const Color fire = between(rgb(0xFF4030), gold, 1.0 * health_ / full_health);
    for (const double glow : {4.5, 3.2, 2.2, 1.6, 1.25})
      fill_circle(app_, around(0, 0), glow * size, {fire, 92, Blend::add});
    fill_circle(app_, around(0, 0), size, fire);
    fill_circle(app_, around(0, 0), 0.7 * size, {white, 30});
  }

  void draw_words() const {
    if (playing_) {
      draw_text(app_, ZeroPadded(score_, 6), {10, 6}, {.font = &large_font()});
      draw_text(app_, "x" + std::to_string(std::min(streak_, 10)), {470, 6},
                {&large_font(), gold, 1, Align::right});
      return;
    }
    draw_text(app_, "HALO", {240, 10}, {&large_font(), gold, 2, Align::centre, black});
    draw_text(app_,
              std::string(fit_text(message_, 460)) +
                  "\nSpace or a click starts. Turn with the mouse, or left and right.",
              {240, 236}, {.align = Align::centre, .outline = black});
  }

  App& app_;
  Music& music_;
  std::vector<Comet> comets_;
  std::span<const Comet> ahead_;
  Particles sparks_;
  std::string message_;
  Point mouse_;
  std::optional<double> aim_;
  double shield_ = 0;
  int score_ = 0, best_ = 0, streak_ = 0, health_ = full_health;
  bool playing_ = false;
};

int main(int argc, char** argv) {
  App app(argc, argv, {.title = "Halo", .size = {480, 270}});
  Music music(app);
  Halo game(app, music);
  app.run([&] {
    game.update();
    game.draw();
  });
  std::printf("Best score: %d\n", game.best());
}

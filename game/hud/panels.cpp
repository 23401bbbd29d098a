#include "hud/panels.hpp"

namespace game {
namespace {

using rb::Align;

// A band across the middle of the frame. Returns where its text starts.
int draw_band(const Pen& pen, int text_height, rb::Color edge) {
  const int height = text_height + 2 * pen.margin;
  const int top = (pen.frame.height - height) / 2;
  pen.shade({0, top, pen.frame.width, height});
  rb::fill_rect(pen.frame, {0, top, pen.frame.width, pen.unit}, edge);
  rb::fill_rect(pen.frame, {0, top + height - pen.unit, pen.frame.width, pen.unit}, edge);
  return top + pen.margin;
}

Line timing_of(const Tally& tally) {
  const std::int64_t error = tally.mean_error() / 1ms;
  if (tally.timed == 0) return Line("No timed hits");
  if (error == 0) return Line("Dead on time");
  return Line("{} ms {} on average", std::abs(error), error < 0 ? "early" : "late");
}

void draw_grades(const Pen& pen, const Tally& tally, rb::Rect area) {
  struct Row {
    std::string_view name;
    int count;
    rb::Color ink;
  };
  const std::array rows{Row{"Perfect", tally.perfect, pen.inks.gold},
                        Row{"Great", tally.great, pen.inks.cool}, Row{"Good", tally.good, pen.inks.fresh},
                        Row{"Miss", tally.missed, pen.inks.danger}};
  const int unit = pen.unit;
  int y = area.y;
  for (const Row& row : rows) {
    pen.write(row.name, {area.x, y}, Type::small, row.ink);
    pen.bar({area.x + 48 * unit, y + 2 * unit, area.width - 82 * unit, 7 * unit}, row.count,
            std::max(1, tally.hit() + tally.missed), row.ink);
    y += pen.write(rb::ZeroPadded(row.count), {area.x + area.width, y}, Type::small, pen.inks.text,
                   Align::right);
  }
}

void draw_map_results(const Pen& pen, const Playthrough& game, std::string_view title, rb::Color ink) {
  const int line = pen.line_height(Type::small);
  const SongTime time = std::max<SongTime>(game.now(), 0s);
  int y = draw_band(pen, pen.line_height(Type::large) + pen.line_height(Type::huge) + 2 * line, ink);
  y += pen.write_centred(outcome_of(game), y, Type::large, ink);
  y += pen.write_centred(title, y, Type::small, pen.inks.dim);
  y += pen.write_centred(stopwatch_of(time), y, Type::huge, pen.inks.text);
  if (const std::int64_t score = game.judge().tally().score; score > 0)
    pen.write_centred(Line("Score {}", score), y, Type::small, pen.inks.text);
}

}  // namespace

std::string_view outcome_of(const Playthrough& game) {
  return game.cleared() ? "CLEARED" : game.failed() ? "FAILED" : "STOPPED";
}

Line stopwatch_of(SongTime time) {
  return Line("{}:{:02}.{:02}", time / 1min, time / 1s % 60, time / 10ms % 100);
}

Line percent_of(int accuracy) { return Line("{}.{:02}%", accuracy / 100, accuracy % 100); }

void draw_pause(const Pen& pen) {
  pen.write_centred("PAUSED", draw_band(pen, pen.line_height(Type::huge), pen.inks.cool), Type::huge,
                    pen.inks.text);
}

void draw_results(const Pen& pen, const Playthrough& game, std::string_view title) {
  const Tally& tally = game.judge().tally();
  const int line = pen.line_height(Type::small);
  const int gap = pen.compact ? 2 : line / 2;
  const int grades_height = pen.compact ? 0 : 4 * line;
  const rb::Color ink = game.cleared() ? pen.inks.gold : pen.inks.danger;
  if (game.outline().is_map()) return draw_map_results(pen, game, title, ink);
  int y = draw_band(
      pen, pen.line_height(Type::large) + pen.line_height(Type::huge) + 5 * line + 2 * gap + grades_height,
      ink);
  y += pen.write_centred(
      Line("{} on {}", outcome_of(game), difficulty_names[static_cast<int>(game.outline().chart.difficulty)]),
      y, Type::large, ink);
  y += pen.write_centred(title, y, Type::small, pen.inks.dim) + gap;

  const int width = pen.compact ? 140 : 280 * pen.unit;
  const int left = (pen.frame.width - width) / 2;
  pen.write(Line("{}", tally.rank()), {left, y}, Type::huge, ink);
  y += pen.write(rb::ZeroPadded(tally.score), {left + width, y}, Type::huge, pen.inks.text, Align::right);
  const auto row = [&](std::string_view name, std::string_view value) {
    pen.write(name, {left, y}, Type::small, pen.inks.dim);
    y += pen.write(value, {left + width, y}, Type::small, pen.inks.text, Align::right);
  };
  row("Accuracy", percent_of(tally.accuracy()));
  row("Best combo", rb::ZeroPadded(tally.best_combo));
  row("Missed, strays", Line("{}, {}", tally.missed, tally.strays));
  row(pen.compact ? "" : "Timing", timing_of(tally));
  y += gap;
  if (!pen.compact) draw_grades(pen, tally, {left, y, width, grades_height});
}

}  // namespace game

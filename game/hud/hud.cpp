#include "hud/hud.hpp"

namespace game {
namespace {

using rb::Align;

constexpr SongTime long_rest = 8s;
constexpr SongTime verdict_time = 600ms;
constexpr SongTime hint_time = 7s;
constexpr int low_health = 30;

struct Word {
  std::string_view text;
  rb::Color Inks::*ink;
};

std::optional<Word> word_for(const Event& event) {
  using Kind = Event::Kind;
  if (event.grade == Grade::perfect) return Word{"PERFECT", &Inks::gold};
  if (event.grade == Grade::great) return Word{"GREAT", &Inks::cool};
  if (event.grade == Grade::good) return Word{"GOOD", &Inks::fresh};
  if (event.kind == Kind::miss) return Word{"MISS", &Inks::danger};
  if (event.kind == Kind::stray) return Word{"STRAY", &Inks::dim};
  if (event.kind == Kind::hurt) return Word{"OUCH", &Inks::danger};
  if (event.kind == Kind::bonus) return Word{"BONUS", &Inks::gold};
  if (event.kind == Kind::hold) return Word{"HELD", &Inks::cool};
  return std::nullopt;
}

// For what has to be read against any scenery.
int write_on_plate(const Pen& pen, std::string_view text, rb::Point at, Type type, rb::Color ink,
                   Align align) {
  const rb::Size size = pen.measure(text, type);
  const int left = at.x - (align == Align::centre ? size.width / 2 : align == Align::right ? size.width : 0);
  pen.shade({left - 2 * pen.unit, at.y, size.width + 3 * pen.unit, size.height});
  return pen.write(text, at, type, ink, align);
}

void draw_progress(const Pen& pen, const Outline& outline, SongTime now) {
  const SongTime length = outline.end() - outline.start();
  const int height = (pen.compact ? 3 : 4) * pen.unit;
  pen.bar({0, 0, pen.frame.width, height}, (now - outline.start()).count(), length.count(), pen.inks.cool);
  for (const rb::Section& section : outline.sections) {
    const int x = static_cast<int>(pen.frame.width * (section.start - outline.start()) / length);
    rb::fill_rect(pen.frame, {x, 0, pen.unit, height}, pen.inks.text);
  }
}

// In one row if they fit, else one at a time.
void draw_hints(const Pen& pen, std::span<const Hint> hints, SongTime shown_for) {
  if (hints.empty()) return;
  const int space = 4 * pen.unit;
  const auto width_of = [&](std::span<const Hint> row) {
    int width = -3 * space;
    for (const Hint& hint : row) {
      width +=
          pen.measure(hint.keys, Type::small).width + pen.measure(hint.action, Type::small).width + 4 * space;
    }
    return width;
  };
  if (width_of(hints) > pen.frame.width - 2 * pen.margin)
    hints = hints.subspan(shown_for * std::ssize(hints) / hint_time, 1);
  const int height = pen.line_height(Type::small) + 2 * pen.unit;
  const int y = pen.frame.height - height;
  pen.shade({0, y, pen.frame.width, height});
  int x = (pen.frame.width - width_of(hints)) / 2;
  for (const Hint& hint : hints) {
    pen.write(hint.keys, {x, y + pen.unit}, Type::small, pen.inks.gold);
    x += pen.measure(hint.keys, Type::small).width + space;
    pen.write(hint.action, {x, y + pen.unit}, Type::small, pen.inks.text);
    x += pen.measure(hint.action, Type::small).width + 3 * space;
  }
}

int seconds_until(SongTime time, SongTime now) {
  return static_cast<int>(std::chrono::ceil<std::chrono::seconds>(time - now).count());
}

}  // namespace

int draw_health(const Pen& pen, int health) {
  const rb::Size bar = pen.compact ? rb::Size{48, 6} : rb::Size{96 * pen.unit, 10 * pen.unit};
  const int top = pen.margin + (pen.compact ? 2 : 4) * pen.unit;
  pen.bar({pen.frame.width - pen.margin - bar.width, top, bar.width, bar.height}, health, full_health,
          health > low_health ? pen.inks.fresh : pen.inks.danger);
  return top + bar.height;
}

void draw_tally(const Pen& pen, const Tally& tally) {
  const int top = pen.margin;
  const int below =
      top + pen.write(rb::ZeroPadded(tally.score, 7), {pen.margin, top}, Type::large, pen.inks.text);
  const Line accuracy("{}.{}%", tally.accuracy() / 100, tally.accuracy() / 10 % 10);
  if (!pen.compact)
    write_on_plate(pen, accuracy, {pen.margin, below}, Type::small, pen.inks.text, Align::left);

  const int right = pen.frame.width - pen.margin;
  int y = draw_health(pen, tally.health);
  if (tally.combo < 2) return;
  const rb::Color ink = tally.multiplier() == 4 ? pen.inks.gold : pen.inks.text;
  if (pen.compact) {
    pen.write(Line("{} x{}", tally.combo, tally.multiplier()), {right, y}, Type::small, ink, Align::right);
    return;
  }
  y += pen.write(rb::ZeroPadded(tally.combo), {right, y}, Type::large, ink, Align::right);
  write_on_plate(pen, Line("COMBO x{}", tally.multiplier()), {right, y}, Type::small, pen.inks.text,
                 Align::right);
}

std::optional<SongTime> end_of_long_rest(const Playthrough& game, SongTime now) {
  const std::vector<Target>& targets = game.outline().chart.targets;
  const int next = game.judge().first_from(now);
  if (next == 0 || next == std::ssize(targets)) return std::nullopt;
  const SongTime start = game.outline().hold_end(next - 1);
  const SongTime end = targets[next].time - count_in;
  const bool resting = targets[next].time - start > long_rest && now > start + verdict_time && now < end;
  return resting ? std::optional(end) : std::nullopt;
}

void Hud::draw_verdict(const Pen& pen, const Playthrough& game, SongTime now) const {
  const SongTime age = std::max<SongTime>(now - verdict_->time, 0s);
  const Word word = *word_for(*verdict_);
  const int drop = static_cast<int>(4 * pen.unit * std::max<SongTime>(80ms - age, 0s) / 80ms);
  int y = pen.frame.height / 6 + drop;
  y += write_on_plate(pen, word.text, {pen.frame.width / 2, y}, Type::large, pen.inks.*word.ink,
                      Align::centre);
  if (verdict_->grade != Grade::great && verdict_->grade != Grade::good) return;
  const SongTime error = verdict_->time - game.outline().chart.targets[verdict_->index].time;
  if (std::chrono::abs(error) > Windows{}.perfect)
    pen.write_centred(error < 0s ? "early" : "late", y, Type::small, pen.inks.dim);
}

void Hud::draw(const Pen& pen, const Playthrough& game, std::string_view title, SongTime now) {
  for (const Event& event : game.judge().events()) {
    if (word_for(event)) verdict_ = event;
  }
  const Outline& outline = game.outline();
  const SongTime played = std::max<SongTime>(now - outline.start(), 0s);
  if (outline.is_map()) {
    if (played < hint_time) draw_hints(pen, hints_, played);
    if (now < 1s) pen.write_centred(title, pen.frame.height / 6, Type::large, pen.inks.gold);
    return;
  }
  draw_progress(pen, outline, now);
  draw_tally(pen, game.judge().tally());

  if (played < hint_time) draw_hints(pen, hints_, played);
  // Counts stand high, clear of the first targets.
  int y = pen.margin + pen.line_height(Type::large);
  if (verdict_ && now - verdict_->time < verdict_time) {
    draw_verdict(pen, game, now);
  } else if (played < count_in) {
    const int beside_tally = pen.compact ? 0 : 120 * pen.unit;
    y += pen.write(title, {pen.frame.width / 2, y}, Type::large, pen.inks.text, Align::centre,
                   pen.frame.width - beside_tally);
    pen.write_centred(rb::ZeroPadded(seconds_until(count_in, played)), y, Type::huge, pen.inks.gold);
  } else if (const std::optional<SongTime> end = end_of_long_rest(game, now)) {
    y += pen.write_centred(rb::ZeroPadded(seconds_until(*end + count_in, now)), y, Type::huge, pen.inks.text);
    pen.write_centred(Line("{} skips the rest", skip_key_), y, Type::small, pen.inks.dim);
  }
}

}  // namespace game

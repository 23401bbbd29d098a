#include "rules/judge.hpp"

#include <utility>

namespace game {
namespace {

constexpr std::array miss_costs{4, 6, 8, 10};
constexpr int stray_cost = 2;
constexpr int stray_points = 100;  // Or mashing would pay on a song too short to fail.
constexpr SongTime stray_range = 500ms;

int points_for(Grade grade) { return grade == Grade::perfect ? 300 : grade == Grade::great ? 200 : 100; }
int healing_for(Grade grade) { return grade == Grade::perfect ? 3 : 2; }

}  // namespace

Grade Windows::grade(SongTime error) const {
  const SongTime distance = std::chrono::abs(error);
  if (distance <= perfect) return Grade::perfect;
  if (distance <= great) return Grade::great;
  return distance <= good ? Grade::good : Grade::miss;
}

int Tally::accuracy() const {
  const int judged = hit() + missed;
  if (judged == 0) return 10'000;
  return static_cast<int>(std::int64_t{10'000} * (3 * perfect + 2 * great + good) / (3 * judged));
}

char Tally::rank() const {
  if (health == 0) return 'F';
  if (accuracy() >= 9500 && missed == 0) return 'S';
  if (accuracy() >= 9000) return 'A';
  if (accuracy() >= 7500) return 'B';
  return accuracy() >= 5000 ? 'C' : 'D';
}

Judge::Judge(const Chart& chart)
    : targets_(chart.targets),
      miss_cost_(miss_costs[static_cast<int>(chart.difficulty)]),
      grades_(targets_.size()),
      struck_(targets_.size()) {
  events_.reserve(256);  // More than a frame brings, so that none allocates.
}

int Judge::first_from(SongTime time) const {
  return static_cast<int>(std::ranges::lower_bound(targets_, time, {}, &Target::time) - targets_.begin());
}

void Judge::touch(int target, Grade grade, SongTime time) {
  if (grades_[target] != Grade::none) return;
  grades_[target] = grade;
  count(grade, 1);
  tally_.best_combo = std::max(tally_.best_combo, ++tally_.combo);
  announce({Event::Kind::hit, time, target, grade});
}

void Judge::strike(int target, SongTime time, const Windows& windows) {
  const SongTime error = time - targets_[target].time;
  const Grade grade = windows.grade(error);
  struck_[target] = true;
  ++tally_.timed;
  tally_.total_error += error;
  tally_.early += static_cast<int>(error < 0ms);
  tally_.late += static_cast<int>(error > 0ms);

  const Grade touched = grades_[target];
  if (touched == Grade::none) {
    touch(target, grade, time);
  } else if (grade > touched) {
    // The touch has raised the combo already, and must not raise this target's multiplier.
    const int combo = std::exchange(tally_.combo, std::max(tally_.combo - 1, 0));
    count(touched, -1);
    count(grade, 1);
    tally_.combo = combo;
    grades_[target] = grade;
    announce({Event::Kind::regrade, time, target, grade});
  }
}

// Adds a grade's points and healing, or with a sign of -1 takes them back.
void Judge::count(Grade grade, int sign) {
  (grade == Grade::perfect ? tally_.perfect : grade == Grade::great ? tally_.great : tally_.good) += sign;
  tally_.score += sign * points_for(grade) * tally_.multiplier();
  heal(sign * healing_for(grade));
}

void Judge::heal(int health) {
  if (tally_.health > 0) tally_.health = std::clamp(tally_.health + health, 1, full_health);
}

void Judge::miss(int target, SongTime time) {
  if (grades_[target] != Grade::none) return;
  grades_[target] = Grade::miss;
  ++tally_.missed;
  lose(miss_cost_);
  announce({Event::Kind::miss, time, target, Grade::miss});
}

void Judge::expire(SongTime now, const Windows& windows) {
  for (; is_due(first_open_, now - windows.good); ++first_open_) miss(first_open_, now);
}

void Judge::stray(SongTime time) {
  if (!is_due(first_from(time - stray_range), time + stray_range)) return;
  ++tally_.strays;
  tally_.score = std::max<std::int64_t>(0, tally_.score - stray_points);
  lose(stray_cost);
  announce({Event::Kind::stray, time});
}

void Judge::hurt(int damage, int hazard, SongTime time) {
  lose(damage);
  announce({Event::Kind::hurt, time, hazard});
}

void Judge::award(int points, const Event& event) {
  tally_.score += points * tally_.multiplier();
  announce(event);
}

void Judge::lose(int health) {
  tally_.combo = 0;
  tally_.health = std::max(0, tally_.health - health);
}

void Judge::hash_fields(rb::Hasher& hasher) const {
  Tally::fields(tally_, [&](const auto&... fields) { hasher.add(fields...); });
  hasher.add(first_open_, finished_);
}

}  // namespace game

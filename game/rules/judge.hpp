#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "chart/chart.hpp"
#include "rasterbeat/core/hash.hpp"

namespace game {

enum class Grade : std::uint8_t { none, miss, good, great, perfect };

/// How far from its target a press may be, each way.
struct Windows {
  SongTime perfect = 45ms, great = 90ms, good = 135ms;

  Grade grade(SongTime error) const;
};

/// A hold may be let go this much before its end.
inline constexpr SongTime hold_grace = 150ms;
inline constexpr int full_health = 100;

/// What a simulation tells the view and the sound.
struct Event {
  enum class Kind : std::uint8_t {
    hit,      ///< `index` is the target.
    regrade,  ///< A target that was hit by touch is now struck too.
    miss,     ///< `index` is the target.
    stray,
    hurt,   ///< `index` is the mode's own number for the hazard.
    hold,   ///< The hold on target `index` was kept to its end.
    bonus,  ///< `index` is the mode's own number for the prize.
    leap,
    sound,  ///< Plays Mode::sounds[index]. `subject` is the mode's own, for its view.
    visit,  ///< The player has left the tune for Outline::parts[index].
    carry,  ///< The player is with the tune, which Outline::parts[index] now carries.
  };

  Kind kind = Kind::hit;
  SongTime time{};
  int index = 0;
  Grade grade = Grade::none;
  int subject = 0;
};

struct Tally {
  std::int64_t score = 0;
  int health = full_health;
  int combo = 0, best_combo = 0;
  int perfect = 0, great = 0, good = 0, missed = 0, strays = 0;
  int early = 0, late = 0;  ///< Timed hits on each side of their target.
  int timed = 0;
  SongTime total_error{};  ///< Over timed hits; late is positive.

  int hit() const { return perfect + great + good; }
  int multiplier() const { return std::min(4, 1 + combo / 10); }
  SongTime mean_error() const { return total_error / std::max(timed, 1); }

  /// The points of the judged targets against all perfect, in hundredths of a percent.
  int accuracy() const;

  /// S, A, B, C or D by accuracy, and F without health.
  char rank() const;

  /// Calls `visit` with every field, for hashes and replays.
  static void fields(auto& self, auto&& visit) {
    visit(self.score, self.health, self.combo, self.best_combo, self.perfect, self.great, self.good,
          self.missed, self.strays, self.early, self.late, self.timed, self.total_error);
  }
  friend bool operator==(const Tally&, const Tally&) = default;
};

/// Keeps the grades, score and health for every mode. The mode decides what counts as meeting a target.
class Judge {
 public:
  /// `chart` must outlive the judge.
  explicit Judge(const Chart& chart);

  /// A press takes the nearest unstruck target for which `is_its_key(target)` holds, and returns it.
  /// With none inside the windows it is a stray, if targets are near.
  std::optional<int> press(SongTime time, auto is_its_key, const Windows& windows = {}) {
    std::optional<int> nearest;
    const auto distance = [&](int target) { return std::chrono::abs(time - targets_[target].time); };
    for (int target = first_from(time - windows.good); is_due(target, time + windows.good); ++target) {
      if (struck_[target] || grades_[target] == Grade::miss || !is_its_key(target)) continue;
      if (!nearest || distance(target) < distance(*nearest)) nearest = target;
    }
    if (nearest) {
      strike(*nearest, time, windows);
    } else {
      stray(time);
    }
    return nearest;
  }

  /// A hit that is not timed, such as flying through a gem. A press can still raise its grade.
  void touch(int target, Grade grade, SongTime time);

  /// Misses a target now, if it is unjudged.
  void miss(int target, SongTime time);

  /// Misses every unjudged target whose last window has closed.
  void expire(SongTime now, const Windows& windows = {});

  void hurt(int damage, int hazard, SongTime time);
  void heal(int health);

  /// The player has reached a map's goal, or a song's: see Mode::overtime.
  void finish() { finished_ = true; }
  bool finished() const { return finished_; }

  /// Adds points at the present multiplier, for an event of kind `hold` or `bonus`.
  void award(int points, const Event& event);

  void announce(const Event& event) { events_.push_back(event); }
  void clear_events() { events_.clear(); }

  const Tally& tally() const { return tally_; }
  Grade grade(int target) const { return grades_[target]; }
  std::span<const Event> events() const { return events_; }

  /// The first target at or after `time`; their count if there is none.
  int first_from(SongTime time) const;

  /// Whether there is such a target, at or before `time`.
  bool is_due(int target, SongTime time) const {
    return target < std::ssize(targets_) && targets_[target].time <= time;
  }

  /// The oldest target whose window is still open, or the next to come.
  int first_open() const { return first_open_; }

  void hash_fields(rb::Hasher& hasher) const;

 private:
  void strike(int target, SongTime time, const Windows& windows);
  void stray(SongTime time);
  void count(Grade grade, int sign);
  void lose(int health);

  std::span<const Target> targets_;
  int miss_cost_;
  std::vector<Grade> grades_;
  std::vector<bool> struck_;
  int first_open_ = 0;
  bool finished_ = false;
  Tally tally_;
  std::vector<Event> events_;
};

}  // namespace game

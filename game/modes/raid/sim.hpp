#pragma once

#include "modes/raid/state.hpp"
#include "rasterbeat/runtime/input.hpp"

namespace game::raid {

/// A shot is in time inside these, if it is within `aim_cone` of the marked enemy.
inline constexpr Windows windows{70ms, 120ms, 170ms};
inline constexpr Fixed aim_cone = rb::degrees(15);
/// How long before its first target an enemy is marked.
inline constexpr SongTime mark_lead = 1s;

/// Event::index of a sound. The first three are the guns'.
enum class Sound : std::uint8_t {
  fork,
  horn,
  organ,
  spark,
  wound,
  death,
  blast,
  bolt,
  swing,
  arrival,
  door,
  click
};

/// A sound's Event::subject is where it happened, to 1/64 of a cell.
constexpr int subject_for(Place place) { return floor(place.y * 64) << 16 | floor(place.x * 64); }
constexpr Place place_of(int subject) { return Place{subject & 0xFFFF, subject >> 16} / 64; }

State first_state(const Level& level);
void simulate(const Level& level, State& state, SongTime now, std::span<const rb::Input> inputs,
              Judge& judge);

/// What the parts of the simulation share during one step.
struct Step {
  const Level& level;
  State& state;
  Judge& judge;
  SongTime now;

  Space space() const { return {level, state.fills}; }
  /// A song has ended, and the player has yet to get out.
  bool is_overtime() const { return level.is_song() && now >= level.outline->end(); }
  /// Overtime gives no points, so that it never pays to be late.
  void award(int points, const Event& event) const { judge.award(is_overtime() ? 0 : points, event); }
  void sound(Sound sound, Place place) const {
    judge.announce({.kind = Event::Kind::sound,
                    .time = now,
                    .index = static_cast<int>(sound),
                    .subject = subject_for(place)});
  }
};

// combat.cpp

/// The damage of the player's weapons at this difficulty.
int dealt(const Level& level, int damage);
/// Fires the selected gun. A shot in time strikes the marked enemy, for double damage, and never has to wait.
void shoot(const Step& step, Enemy* in_time = nullptr);
void lob_grenade(const Step& step);
void loose_bolt(const Step& step, const Enemy& enemy, Fixed off_aim = 0);
void fly_missiles(const Step& step);
void wound(const Step& step, Enemy& enemy, int damage);
void hurt_player(const Step& step, int damage);

// enemies.cpp

struct Breed {
  int health, damage, points;
  Fixed speed;  ///< In cells a second.
  Fixed keeps;  ///< The distance that it likes.
  Fixed range;
  SongTime wind_up, pause;
};
const Breed& breed_of(Thing kind);
Enemy make_enemy(Thing kind, Place place);
void move_enemies(const Step& step);

// marks.cpp: song levels only.

/// Judges a press of the trigger, and returns whether it was a shot in time.
bool judge_press(const Step& step, SongTime time);
/// Fires a held burst's shots, answers misses, passes the mark on and keeps the player in company.
void conduct(const Step& step);

}  // namespace game::raid

#pragma once

#include "modes/raid/space.hpp"

namespace game::raid {

// clang-format off
enum Control : std::uint8_t {
  walk_forward, walk_back, strafe_left, strafe_right, turn_left, turn_right,
  use_slot, next_slot, throw_grenade, use_health,
  aim,  ///< Its value is the mouse's pixels to the right.
};
// clang-format on

inline constexpr Fixed turn_per_pixel = 0.0025;
inline constexpr SongTime long_ago = -1h;

/// What the player can select. The first three are guns.
enum Slot : std::uint8_t { fork_slot, horn_slot, organ_slot, grenade_slot, health_slot, slot_count };

struct Gun {
  int damage;
  int ammo;  ///< For each shot.
  SongTime pause;
  Fixed spread;  ///< With any, it strikes all that stand within this tangent of its line.
  Fixed range;
};
inline constexpr std::array<Gun, 3> guns{
    {{40, 0, 330ms, 0, 20}, {90, 3, 700ms, 0.2, 7}, {28, 1, 110ms, 0, 20}}};

struct Player {
  Place place, velocity;
  Fixed heading, turn_rate;
  Fixed walked;  ///< It wraps round, for the sway of the gun.
  unsigned held = 0;
  Slot slot = fork_slot, gun = fork_slot;
  std::array<int, slot_count> stock{1, 0, 0, 2, 0};
  int ammo = 30;
  unsigned keys = 1;  ///< A bit for each lock. That of no lock is always set.
  int lives = 3;
  Place checkpoint;
  SongTime fired = long_ago, ready = long_ago, revived = long_ago;
  SongTime stirred = long_ago;  ///< When the last input came.

  bool holds(Control control) const { return (held >> control & 1) != 0; }
  bool has_key(int lock) const { return (keys >> lock & 1) != 0; }
  bool can_use(int wanted) const {
    return stock[wanted] > 0 && (wanted > organ_slot || ammo >= guns[wanted].ammo);
  }

  void hash_fields(rb::Hasher& hasher) const {
    hasher.add(place, velocity, heading, turn_rate, held, slot, gun, stock, ammo, keys, lives, ready);
  }
};

enum class Act : std::uint8_t { absent, waiting, arriving, hunting, winding_up, striking, dying };

struct Enemy {
  Thing kind = Thing::bugler;
  Place place, velocity;
  int health = 0, full_health = 0;
  Act act = Act::absent;
  SongTime since = long_ago, until = long_ago;  ///< Of its act.
  SongTime ready = long_ago;                    ///< To attack again.
  SongTime wounded = long_ago;
  SongTime seen = long_ago;  ///< When it last saw the player.
  Fixed walked;
  bool marked = false;

  bool alive() const { return act != Act::absent && act != Act::dying; }
  void begin(Act next, SongTime now, SongTime length = {}) {
    act = next;
    since = now;
    until = now + length;
    velocity = {};
  }
  void hash_fields(rb::Hasher& hasher) const { hasher.add(kind, place, health, act, until, ready, marked); }
};

/// An enemy's bolt, or the player's grenade.
struct Missile {
  Place place, velocity;
  SongTime thrown{};
  int damage = 0;
  bool grenade = false;

  void hash_fields(rb::Hasher& hasher) const { hasher.add(place, velocity, damage, grenade); }
};
inline constexpr SongTime fuse_time = 900ms;

struct Mark {
  int spell = -1;
  int enemy = 0;
  SongTime since{};  ///< When its enemy was marked, or last leapt.

  void hash_fields(rb::Hasher& hasher) const { hasher.add(spell, enemy); }
};

inline constexpr int door_steps = 120;  ///< From shut to open.
inline constexpr int max_missiles = 64, max_drops = 16;

/// No vector changes its capacity after `first_state`.
struct State {
  Player player;
  std::vector<Enemy> enemies;
  std::vector<Item>
      items;  ///< The level's from north to south, and after them `max_drops` that are used in turn.
  std::vector<Missile> missiles;
  std::vector<int> doors;  ///< How far each is open, up to `door_steps`.
  std::vector<Fill> fills;
  rb::Random random;
  int first_shut_door = 0;
  int steps = 0, drops = 0, kills = 0;
  int items_gone = 0;   ///< It stands for the level's items in the hash, which may be thousands.
  Flood scent;          ///< From the player, for enemies to follow.
  int missing_key = 0;  ///< The lock of the door at which the player stands without its key.

  std::array<Mark, 2> marks;  ///< A spell uses that of its number's lowest bit.
  int next_spell = 0;
  Route route;
  SongTime summoned = long_ago;
  SongTime pressed = long_ago;
  Grade burst_grade = Grade::good;
  bool escaped = false;

  std::span<Item> dropped() { return std::span(items).last(max_drops); }

  /// The mark for a target, while there is one.
  const Mark* mark_for(const Level& level, int target) const {
    const Mark& mark = marks[level.spell_of[target] % 2];
    return mark.spell == level.spell_of[target] ? &mark : nullptr;
  }

  void hash_fields(rb::Hasher& hasher) const {
    hasher.add(player, enemies, drops, items_gone, missiles, doors, random.state, marks, next_spell,
               burst_grade);
  }
};

}  // namespace game::raid

#pragma once

#include <optional>

#include "rasterbeat/core/fixed.hpp"
#include "rules/outline.hpp"

namespace game::raid {

using rb::Fixed;
/// In cells: x runs along a row, and y down the rows.
using Place = rb::FixedVec;

inline constexpr int max_map_side = 254, max_map_objects = 4000, max_map_enemies = 250;

/// The layers of Map::cells. A cell is 0, or 1 + its tile in tiles.png.
enum Layer : std::uint8_t { walls, floors, ceilings, layer_count };

/// tiles.png has a row of these for each style of room. The first three are plain walls.
enum Tile : std::uint8_t {
  landmark_tile = 3,
  floor_tile,
  inlay_tile,
  ceiling_tile,
  skylight_tile,
  tiles_in_style
};
inline constexpr int style_count = 5;

/// MapObject::kind. The start's value is its heading in degrees; a key's or a door's is its lock.
// clang-format off
enum class Thing : std::uint8_t {
  start, exit, door, lamp,
  pillar, brazier, harp, fern, barrel,
  key, ammo, grenade, health, horn, organ,
  drummer, bugler, knell,
};
inline constexpr std::array<std::string_view, 18> thing_names{
  "start", "exit", "door", "lamp",
  "pillar", "brazier", "harp", "fern", "barrel",
  "key", "ammo", "grenade", "health", "horn", "organ",
  "drummer", "bugler", "knell",
};
// clang-format on
inline constexpr std::array<std::string_view, 3> lock_names{"none", "brass", "silver"};

constexpr bool is_solid(Thing thing) { return thing >= Thing::pillar && thing <= Thing::barrel; }
constexpr bool is_pickup(Thing thing) { return thing >= Thing::key && thing <= Thing::organ; }
constexpr bool is_enemy(Thing thing) { return thing >= Thing::drummer; }

/// What stands in a cell, from what stops least to what stops most.
enum class Fill : std::uint8_t { clear, barrel, prop, door, wall };

struct Item {
  Thing thing = Thing::lamp;
  Place place;
  int lock = 0;
  bool gone = false;

  void hash_fields(rb::Hasher& hasher) const { hasher.add(thing, place, gone); }
};

struct Door {
  int cell = 0;
  int lock = 0;
  std::optional<SongTime> opens;  ///< In a song. A map's doors open for whoever comes near.
};

/// A section of the song.
struct Room {
  SongTime start{};
  int centre = 0;  ///< A cell.
  int energy = 0;
};

/// The targets from `first` to `last`, for which one enemy wears the mark. Spells start at least
/// `shortest_spell` apart, so that no more than two are in sight at once.
struct Spell {
  int first = 0, last = 0;
  Thing wearer = Thing::bugler;  ///< If one has to be summoned.
};
inline constexpr SongTime shortest_spell = 1500ms;
/// Targets that are closer than this are one held burst.
inline constexpr SongTime burst_gap = 250ms;

/// A map inside a ring of wall, so that no cell that can be reached lies on the edge.
struct Level {
  const Outline* outline = nullptr;
  int width = 0, height = 0;
  std::array<std::vector<int>, layer_count> tiles;
  std::vector<Fill> fills;
  std::vector<Door> doors;
  std::vector<Item> items;  ///< Everything but the start and the doors.
  Place start;
  Fixed heading;

  std::vector<Room> rooms;
  int key_room = 0;
  std::vector<Spell> spells;
  std::vector<int> spell_of;     ///< For each target.
  std::vector<int> burst_start;  ///< For each target, the first of its burst.

  bool is_song() const { return !rooms.empty(); }
  const std::vector<Target>& targets() const { return outline->chart.targets; }
  int difficulty() const { return static_cast<int>(outline->chart.difficulty); }
  bool follows_in_burst(int target) const { return burst_start[target] != target; }

  int cell_at(Place place) const { return floor(place.y) * width + floor(place.x); }
  Place centre_of(int cell) const { return {Fixed(cell % width) + 0.5, Fixed(cell / width) + 0.5}; }
  std::array<int, 4> neighbours(int cell) const { return {cell + 1, cell + width, cell - 1, cell - width}; }

  /// The room of the section that plays at `time`.
  int room_at(SongTime time) const;
};

/// Why no level can be made of `map`.
std::vector<std::string> layout_faults(const Map& map);

/// Throws the first of the map's layout faults.
Level lay_out(const Map& map);

/// A chain of rooms, one for each section, that ends at the exit.
Level song_level(const Outline& outline);

Level build_level(const Outline& outline);

}  // namespace game::raid

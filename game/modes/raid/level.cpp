#include "modes/raid/level.hpp"

#include <fmt/core.h>

#include "rasterbeat/core/error.hpp"

namespace game::raid {
namespace {

int count_of(const Map& map, auto is_wanted) {
  return static_cast<int>(std::ranges::count_if(
      map.objects, [&](const MapObject& object) { return is_wanted(static_cast<Thing>(object.kind)); }));
}

bool is_well_formed(const Map& map) {
  const auto is_known = [](const MapObject& object) {
    const bool has_lock = object.kind != static_cast<int>(Thing::start);
    return object.kind >= 0 && object.kind < std::ssize(thing_names) && object.value >= 0 &&
           object.value < (has_lock ? std::ssize(lock_names) : 360);
  };
  return std::ssize(map.cells) == map.width * map.height * layer_count && std::ranges::min(map.cells) >= 0 &&
         std::ranges::all_of(map.objects, is_known);
}

void place(Level& level, const MapObject& object) {
  const auto thing = static_cast<Thing>(object.kind);
  const int cell = (object.y + 1) * level.width + object.x + 1;
  if (thing == Thing::start) {
    level.start = level.centre_of(cell);
    level.heading = rb::wrap_angle(rb::degrees(object.value));
  } else if (thing == Thing::door) {
    level.fills[cell] = Fill::door;
    level.doors.push_back({cell, object.value});
  } else {
    if (is_solid(thing)) level.fills[cell] = thing == Thing::barrel ? Fill::barrel : Fill::prop;
    level.items.push_back({thing, level.centre_of(cell), object.value});
  }
}

}  // namespace

int Level::room_at(SongTime time) const {
  return static_cast<int>(std::ranges::upper_bound(rooms.begin() + 1, rooms.end(), time, {}, &Room::start) -
                          rooms.begin() - 1);
}

std::vector<std::string> layout_faults(const Map& map) {
  if (std::min(map.width, map.height) < 1 || std::max(map.width, map.height) > max_map_side)
    return {fmt::format("a map must be 1 to {} cells wide and high", max_map_side)};
  if (!is_well_formed(map)) return {"the map is not one of Raid's"};
  if (std::ssize(map.objects) > max_map_objects || count_of(map, is_enemy) > max_map_enemies)
    return {fmt::format("a map may have {} objects, {} of them enemies", max_map_objects, max_map_enemies)};

  std::vector<std::string> faults;
  const int starts = count_of(map, [](Thing thing) { return thing == Thing::start; });
  if (starts != 1)
    faults.emplace_back(starts == 0 ? "the map has no start" : "the map has more than one start");
  std::vector<int> occupants(map.cells.size() / layer_count);
  std::vector<bool> blocked(occupants.size());
  for (const MapObject& object : map.objects) {
    const auto thing = static_cast<Thing>(object.kind);
    const auto report = [&](std::string_view fault) {
      faults.push_back(
          fmt::format("the {} at {}, {} {}", thing_names[object.kind], object.x, object.y, fault));
    };
    if (object.x < 0 || object.x >= map.width || object.y < 0 || object.y >= map.height) {
      report("is outside the map");
      continue;
    }
    const int cell = object.y * map.width + object.x;
    if (map.cells[cell] != 0 && thing != Thing::door) report("is inside a wall");
    if (thing == Thing::lamp) continue;
    blocked[cell] = blocked[cell] || is_solid(thing) || thing == Thing::door;
    if (++occupants[cell] > 1 && blocked[cell]) report("shares its cell with something solid");
  }
  return faults;
}

Level lay_out(const Map& map) {
  if (const std::vector<std::string> faults = layout_faults(map); !faults.empty())
    throw rb::Error(map.title, faults.front());
  Level level{.width = map.width + 2, .height = map.height + 2};
  auto source = map.cells.begin();
  for (std::vector<int>& layer : level.tiles) {
    layer.assign(level.width * level.height, 1);
    for (int y = 1; y <= map.height; ++y, source += map.width)
      std::copy_n(source, map.width, layer.begin() + y * level.width + 1);
  }
  for (const int tile : level.tiles[walls]) level.fills.push_back(tile == 0 ? Fill::clear : Fill::wall);
  for (const MapObject& object : map.objects) place(level, object);
  return level;
}

Level build_level(const Outline& outline) {
  Level level = outline.is_map() ? lay_out(outline.map) : song_level(outline);
  level.outline = &outline;
  return level;
}

}  // namespace game::raid

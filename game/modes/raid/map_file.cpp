#include "modes/raid/map_file.hpp"

#include <fmt/core.h>

#include <cmath>

#include "modes/raid/space.hpp"
#include "rasterbeat/core/error.hpp"
#include "rasterbeat/core/text.hpp"
#include "rasterbeat/io/tiled.hpp"

namespace game::raid {
namespace {

std::string lower_case(std::string text) {
  for (char& letter : text) letter = letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
  return text;
}

Layer role_of(const rb::TiledLayer& layer) {
  const std::string name = lower_case(layer.name);
  if (name.starts_with("floor") || name.starts_with("ground")) return floors;
  return name.starts_with("ceiling") ? ceilings : walls;
}

// From a name such as "barrel" or "brass-key". A key that names no lock is brass.
std::optional<MapObject> thing_named(std::string_view name) {
  int lock = 0;
  for (int metal = 1; metal < std::ssize(lock_names); ++metal) {
    const std::string prefix = fmt::format("{}-", lock_names[metal]);
    if (name != prefix + "key" && name != prefix + "door") continue;
    name.remove_prefix(prefix.size());
    lock = metal;
  }
  const auto* thing = std::ranges::find(thing_names, name);
  if (thing == thing_names.end()) return std::nullopt;
  return MapObject{.kind = static_cast<int>(thing - thing_names.begin()),
                   .value = name == "key" ? std::max(lock, 1) : lock};
}

// Anything outside the map stays just outside it, to be reported.
int cell_of(double pixels, int tile_side, int cells) {
  const double cell = pixels / tile_side;
  return cell >= 0 ? static_cast<int>(std::min<double>(cell, cells)) : -1;
}

// An object's class says what it is, or else its name. Those that are neither are the author's notes.
void add_object(Map& map, const rb::TiledMap& tiled, const rb::TiledObject& object) {
  std::optional<MapObject> thing = thing_named(lower_case(object.type.empty() ? object.name : object.type));
  if (!thing) return;
  thing->x = cell_of(object.centre_x, tiled.tile_size.width, map.width);
  thing->y = cell_of(object.centre_y, tiled.tile_size.height, map.height);
  if (thing->kind == static_cast<int>(Thing::start) && std::isfinite(object.rotation))
    thing->value = static_cast<int>(std::remainder(object.rotation, 360) + 360.5) % 360;
  map.objects.push_back(*thing);
}

// Every cell that can be walked to, with each key that is found on the way. Barrels can be shot.
Flood explore(const Level& level) {
  std::vector<int> locks(level.fills.size());
  for (const Door& door : level.doors) locks[door.cell] = door.lock;
  std::array<bool, lock_names.size()> has_key{true};
  const auto is_passable = [&](int cell) {
    return level.fills[cell] <= Fill::barrel || (level.fills[cell] == Fill::door && has_key[locks[cell]]);
  };
  Flood flood;
  for (std::size_t round = 0; round < has_key.size(); ++round) {
    flood.spread(level, level.cell_at(level.start), is_passable);
    for (const Item& item : level.items) {
      if (item.thing == Thing::key && flood.steps(level.cell_at(item.place)) != Flood::unreached)
        has_key[item.lock] = true;
    }
  }
  return flood;
}

}  // namespace

Map read_map(const std::string& path) {
  const rb::TiledMap tiled = rb::load_tiled(path);
  const auto [width, height] = tiled.size;
  if (std::max(width, height) > max_map_side)
    throw rb::Error(path, fmt::format("a map may be at most {} cells wide and high", max_map_side));
  const auto title = tiled.properties.find("title");
  Map map{rb::printable(title != tiled.properties.end() ? title->second
                                                        : std::filesystem::path(path).stem().string()),
          width, height, std::vector<int>(width * height * layer_count)};
  for (const rb::TiledLayer& layer : tiled.layers) {
    const auto cells = map.cells.begin() + role_of(layer) * width * height;
    for (int cell = 0; cell < width * height; ++cell) {
      if (const int tile = tiled.id_of(layer.cells[cell]); tile >= 0) cells[cell] = 1 + tile;
    }
  }
  for (const rb::TiledObject& object : tiled.objects) add_object(map, tiled, object);
  return map;
}

std::vector<std::string> map_faults(const Map& map) {
  std::vector<std::string> faults = layout_faults(map);
  if (!faults.empty()) return faults;
  const Level level = lay_out(map);
  const Flood flood = explore(level);
  if (std::ranges::count(level.items, Thing::exit, &Item::thing) == 0)
    faults.emplace_back("the map has no exit");
  for (const Item& item : level.items) {
    const bool is_goal = item.thing == Thing::key || item.thing == Thing::exit;
    if (!is_goal || flood.steps(level.cell_at(item.place)) != Flood::unreached) continue;
    const std::string name = item.thing == Thing::key ? fmt::format("{} key", lock_names[item.lock]) : "exit";
    faults.push_back(fmt::format("the {} at {}, {} cannot be reached", name, floor(item.place.x) - 1,
                                 floor(item.place.y) - 1));
  }
  return faults;
}

}  // namespace game::raid

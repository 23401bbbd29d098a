#pragma once

#include <string>
#include <vector>

#include "rasterbeat/core/hash.hpp"

namespace game {

struct MapObject {
  int kind = 0;
  int x = 0, y = 0;
  int value = 0;

  void hash_fields(rb::Hasher& hasher) const { hasher.add(kind, x, y, value); }
};

/// A designed level, free of its file format. Its mode gives the numbers their meaning.
struct Map {
  std::string title;
  int width = 0, height = 0;
  std::vector<int> cells;  ///< Row by row, and one layer after another.
  std::vector<MapObject> objects;

  /// Leaves out the title, so that a renamed map is the same map.
  void hash_fields(rb::Hasher& hasher) const { hasher.add(width, height, cells, objects); }
};

}  // namespace game

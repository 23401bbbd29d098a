#pragma once

#include <array>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <vector>

#include "rasterbeat/gfx/sprite.hpp"

namespace rb {

/// Which cell of `side` pixels holds `pixel`, on either side of zero.
template <std::signed_integral Integer>
constexpr Integer cell_holding(Integer pixel, int side) {
  return pixel / side - (pixel % side < 0 ? 1 : 0);
}

struct TileCell {
  int tile = -1;  ///< Negative for an empty cell.
  bool mirrored = false, upside_down = false;
  bool transposed = false;  ///< Swaps x and y, before the other two. Only square tiles heed it.
};

/// Tiles of one size. Each is stored in every orientation, so flipped tiles draw as fast as any.
class Tileset {
 public:
  static constexpr int max_side = 1024;
  static constexpr int padding = 16;  ///< This many pixels before and after an Image may be read.

  struct Frame {
    int tile = 0;
    std::chrono::milliseconds length{};
  };

  /// A tile, ready to draw.
  struct Image {
    const Color* pixels = nullptr;     ///< Row after row.
    Color key = 0;                     ///< Its clear pixels have this colour, and no others do.
    bool solid = false, clear = true;  ///< Throughout.
  };

  /// Cuts `sheet` into tiles, numbered in reading order. Throws unless each side is from 1 to max_side.
  explicit Tileset(Size tile_size, const SpriteView& sheet = {});

  /// Adds the tile whose corner is at `corner` of `sheet`, and returns its number. Keyed pixels, and those
  /// less than half solid, are clear. Throws if it is not wholly inside, or uses all 65,536 colours.
  int add(const SpriteView& sheet, Point corner);

  /// Makes `tile` show `frames` in a loop. Throws unless all the tiles exist and all lengths are positive.
  void animate(int tile, std::vector<Frame> frames);

  Size tile_size() const { return tile_size_; }
  int count() const { return static_cast<int>(entries_.size()) - 1; }

  /// A number that is no tile's counts as an empty cell.
  Image image(TileCell cell, std::chrono::milliseconds time) const {
    const std::size_t index = static_cast<unsigned>(cell.tile) + 1U;
    const Entry* entry = &entries_[index < entries_.size() ? index : 0];
    if (entry->loop >= 0) [[unlikely]]
      entry = &entries_[tile_shown(loops_[entry->loop], time) + 1];
    const int orientation = (cell.mirrored ? 1 : 0) + (cell.upside_down ? 2 : 0) + (cell.transposed ? 4 : 0);
    return {pixels_[orientation].data() + entry->offset, entry->key, entry->solid, entry->clear};
  }

 private:
  struct Entry {
    std::ptrdiff_t offset = padding;  // All clear tiles share the first pixels.
    int loop = -1;
    Color key = 0;
    bool solid = false, clear = true;
  };

  /// The lengths in `loop` are running totals.
  [[gnu::pure]] static int tile_shown(const std::vector<Frame>& loop, std::chrono::milliseconds time);

  Size tile_size_;
  std::vector<Entry> entries_;  // An empty cell comes first, so that it takes no branch.
  std::array<std::vector<Color>, 8> pixels_;
  std::vector<std::vector<Frame>> loops_;
};

struct TileLayer {
  int columns = 0;
  std::vector<TileCell> cells;  ///< Row by row.
  int parallax = 100;           ///< How far it scrolls sideways, in percent of the camera's way.
  bool repeats = false;         ///< Sideways, without end.
  bool solid = false;           ///< Its tiles stop boxes.

  int rows() const { return columns > 0 ? static_cast<int>(cells.size() / columns) : 0; }

  /// Empty outside the layer.
  TileCell at(int column, int row) const;
};

struct TileMap {
  Tileset tileset;
  std::vector<TileLayer> layers;  ///< Furthest first.

  /// In pixels. It holds every layer.
  Rect bounds() const;
};

/// Draws every layer, with the map's point `camera` at the target's top left corner. To draw just a box, clip
/// the canvas to it. Any camera is safe, and nothing is allocated.
void draw_tilemap(const Canvas& target, const TileMap& map, Point camera = {},
                  std::chrono::milliseconds time = {});

}  // namespace rb

#include "rasterbeat/render/tilemap.hpp"

#include <algorithm>
#include <limits>

#include "rasterbeat/core/error.hpp"

namespace rb {
namespace {

constexpr int half_solid = 128;

bool is_clear(const SpriteView& sheet, int x, int y) {
  return sheet.key == sheet.pixels.at(x, y) || (sheet.alpha.pixels && sheet.alpha.at(x, y) < half_solid);
}

Color unused_color(ConstSurfaceView tile) {
  // Among n pixels, one of the first n + 1 colours is missing.
  std::vector<bool> used(static_cast<std::size_t>(tile.width) * tile.height + 1);
  for (int y = 0; y < tile.height; ++y) {
    for (int x = 0; x < tile.width; ++x) {
      if (tile.at(x, y) < used.size()) used[tile.at(x, y)] = true;
    }
  }
  const auto color = std::find(used.begin(), used.end(), false) - used.begin();
  if (color > std::numeric_limits<Color>::max()) throw Error("a tile uses every colour");
  return static_cast<Color>(color);
}

void append_turned(std::vector<Color>& to, const std::vector<Color>& tile, Size size,
                   std::size_t orientation) {
  to.resize(to.size() - Tileset::padding);
  const bool transposed = (orientation & 4) != 0 && size.width == size.height;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const int across = (orientation & 1) != 0 ? size.width - 1 - x : x;
      const int down = (orientation & 2) != 0 ? size.height - 1 - y : y;
      to.push_back(tile[transposed ? across * size.width + down : down * size.width + across]);
    }
  }
  to.resize(to.size() + Tileset::padding);
}

}  // namespace

Tileset::Tileset(Size tile_size, const SpriteView& sheet) : tile_size_(tile_size) {
  const auto [width, height] = tile_size;
  if (std::min(width, height) < 1 || std::max(width, height) > max_side)
    throw Error("a tile's sides must be from 1 to 1024 pixels");
  pixels_.fill(std::vector<Color>(width * height + 2 * padding));
  entries_.emplace_back();
  for (int y = 0; y + height <= sheet.pixels.height; y += height) {
    for (int x = 0; x + width <= sheet.pixels.width; x += width) add(sheet, {x, y});
  }
}

int Tileset::add(const SpriteView& sheet, Point corner) {
  const ConstSurfaceView source =
      sheet.pixels.part({corner.x, corner.y, tile_size_.width, tile_size_.height});
  if (source.size() != tile_size_) throw Error("a tile lies outside its sheet");
  std::vector<Color> tile(static_cast<std::size_t>(source.width) * source.height);
  Entry entry{.offset = std::ssize(pixels_[0]) - padding, .key = unused_color(source), .solid = true};
  for (int y = 0; y < source.height; ++y) {
    for (int x = 0; x < source.width; ++x) {
      const bool clear = is_clear(sheet, corner.x + x, corner.y + y);
      (clear ? entry.solid : entry.clear) = false;
      tile[y * source.width + x] = clear ? entry.key : source.at(x, y);
    }
  }
  if (entry.clear) entry = {};
  for (std::size_t orientation = 0; !entry.clear && orientation < pixels_.size(); ++orientation)
    append_turned(pixels_[orientation], tile, tile_size_, orientation);
  entries_.push_back(entry);
  return count() - 1;
}

void Tileset::animate(int tile, std::vector<Frame> frames) {
  const auto exists = [&](int number) { return number >= 0 && number < count(); };
  if (!exists(tile) || frames.empty()) throw Error("an animation needs a tile and a frame");
  std::chrono::milliseconds total{};
  for (Frame& frame : frames) {
    if (!exists(frame.tile) || frame.length.count() <= 0)
      throw Error("each frame of an animation needs a tile and a length");
    frame.length = total += frame.length;
  }
  entries_[tile + 1].loop = static_cast<int>(loops_.size());
  loops_.push_back(std::move(frames));
}

int Tileset::tile_shown(const std::vector<Frame>& loop, std::chrono::milliseconds time) {
  const std::chrono::milliseconds whole = loop.back().length;
  return std::ranges::upper_bound(loop, (time % whole + whole) % whole, {}, &Frame::length)->tile;
}

TileCell TileLayer::at(int column, int row) const {
  if (row < 0 || row >= rows()) return {};
  if (repeats) column = (column % columns + columns) % columns;
  if (column < 0 || column >= columns) return {};
  return cells[static_cast<std::size_t>(row) * columns + column];
}

Rect TileMap::bounds() const {
  const auto pixels = [](std::int64_t cells, int side) {
    return static_cast<int>(std::min<std::int64_t>(cells * side, std::numeric_limits<int>::max()));
  };
  Rect whole;
  for (const TileLayer& layer : layers) {
    whole.width = std::max(whole.width, pixels(layer.columns, tileset.tile_size().width));
    whole.height = std::max(whole.height, pixels(layer.rows(), tileset.tile_size().height));
  }
  return whole;
}

}  // namespace rb

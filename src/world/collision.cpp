#include "rasterbeat/world/collision.hpp"

#include <cstdlib>
#include <limits>

namespace rb {
namespace {

struct Extent {
  int start, length;
};

// The open interval of time in which two extents overlap.
struct Meeting {
  std::int64_t begin = 0, end = 0;
};

// To keep to integers, covering one unit of distance takes `scale` units of time.
Meeting meeting_of(Extent moving, int motion, Extent still, std::int64_t scale) {
  constexpr std::int64_t forever = std::numeric_limits<std::int64_t>::max();
  const std::int64_t near = still.start - (moving.start + moving.length);
  const std::int64_t far = still.start + still.length - moving.start;
  if (motion > 0) return {near * scale, far * scale};
  if (motion < 0) return {-far * scale, -near * scale};
  return near < 0 && far > 0 ? Meeting{-forever, forever} : Meeting{};
}

// How much of `motion` an extent can make before it enters a line of cells that `blocks`.
int free_way(Extent extent, int motion, int side, const auto& blocks) {
  const int direction = motion > 0 ? 1 : -1;
  const int edge = motion > 0 ? extent.start + extent.length - 1 : extent.start;
  const int last = cell_holding(edge + motion, side);
  for (int line = cell_holding(edge, side); line != last;) {
    line += direction;
    if (blocks(line)) return motion > 0 ? line * side - 1 - edge : (line + 1) * side - edge;
  }
  return motion;
}

// Whether `blocks` holds for any cell that the extent covers.
bool any_cell(Extent extent, int side, const auto& blocks) {
  const int last = cell_holding(extent.start + extent.length - 1, side);
  for (int cell = cell_holding(extent.start, side); cell <= last; ++cell) {
    if (blocks(cell)) return true;
  }
  return false;
}

}  // namespace

std::optional<Contact> sweep(Rect box, Point motion, Rect obstacle) {
  if (std::min({box.width, box.height, obstacle.width, obstacle.height}) <= 0) return std::nullopt;
  const std::int64_t speed_x = std::max(std::abs(motion.x), 1), speed_y = std::max(std::abs(motion.y), 1);
  const Meeting across = meeting_of({box.x, box.width}, motion.x, {obstacle.x, obstacle.width}, speed_y);
  const Meeting down = meeting_of({box.y, box.height}, motion.y, {obstacle.y, obstacle.height}, speed_x);
  const std::int64_t begin = std::max(across.begin, down.begin), end = std::min(across.end, down.end);
  if (begin >= end || end <= 0 || begin >= speed_x * speed_y) return std::nullopt;
  if (begin < 0) return Contact{};
  const auto way = [&](int whole, std::int64_t scale) {
    return whole == 0 ? 0 : static_cast<int>((whole < 0 ? -begin : begin) / scale);
  };
  const bool sideways = begin == across.begin, upright = begin == down.begin;
  return Contact{{way(motion.x, speed_y), way(motion.y, speed_x)},
                 {.left = sideways && motion.x < 0,
                  .right = sideways && motion.x > 0,
                  .top = upright && motion.y < 0,
                  .bottom = upright && motion.y > 0}};
}

Sides slide(Rect& box, Point motion, const TileMap& map) {
  const Size tile = map.tileset.tile_size();
  const auto is_solid = [&](int column, int row) {
    return std::ranges::any_of(
        map.layers, [&](const TileLayer& layer) { return layer.solid && layer.at(column, row).tile >= 0; });
  };
  const int across = free_way({box.x, box.width}, motion.x, tile.width, [&](int column) {
    return any_cell({box.y, box.height}, tile.height, [&](int row) { return is_solid(column, row); });
  });
  box.x += across;
  const int down = free_way({box.y, box.height}, motion.y, tile.height, [&](int row) {
    return any_cell({box.x, box.width}, tile.width, [&](int column) { return is_solid(column, row); });
  });
  box.y += down;
  return {.left = motion.x < across,
          .right = across < motion.x,
          .top = motion.y < down,
          .bottom = down < motion.y};
}

Sides keep_within(Rect& box, Rect bounds) {
  const Rect was = box;
  box.x = std::max(bounds.x, std::min(box.x, bounds.x + bounds.width - box.width));
  box.y = std::max(bounds.y, std::min(box.y, bounds.y + bounds.height - box.height));
  return {.left = was.x < box.x, .right = box.x < was.x, .top = was.y < box.y, .bottom = box.y < was.y};
}

}  // namespace rb

// Each entity's path is entered in the cells of a grid that it crosses, and only those that share a cell are
// compared. Cells are hashed into buckets, so the size of the world does not matter.
#include <bit>
#include <cstdlib>
#include <numeric>

#include "rasterbeat/core/random.hpp"
#include "rasterbeat/world/entity.hpp"

namespace rb {
namespace {

// A path that is longer than this many cells is compared with every other instead.
constexpr int most_cells_along = 8;

Rect path_of(const Entity& entity) {
  const Rect& box = entity.box;
  const Point motion = entity.velocity;
  return {box.x + std::min(motion.x, 0), box.y + std::min(motion.y, 0), box.width + std::abs(motion.x),
          box.height + std::abs(motion.y)};
}

int length_of(Rect path) { return std::max({path.width, path.height, 1}); }
bool is_giant(Rect path, int cell_side) { return length_of(path) / cell_side >= most_cells_along; }

// Two to four times the geometric mean of the lengths, which a few giants hardly move.
int cell_side_for(std::span<const Rect> paths) {
  std::size_t bits = 0;
  for (const Rect& path : paths) bits += std::bit_width(static_cast<unsigned>(length_of(path)));
  return 2 << std::min<std::size_t>(bits / std::max<std::size_t>(paths.size(), 1), 28);
}

void for_each_cell(Rect path, int side, const auto& visit) {
  const int left = cell_holding(path.x, side), right = cell_holding(path.x + path.width - 1, side);
  const int bottom = cell_holding(path.y + path.height - 1, side);
  for (int y = cell_holding(path.y, side); y <= bottom; ++y) {
    for (int x = left; x <= right; ++x) visit(Point{x, y});
  }
}

}  // namespace

void CollisionFinder::sort_into_buckets(int cell_side) {
  const std::size_t buckets = std::bit_ceil(2 * paths_.size() + 1);
  const auto for_each_visit = [&](const auto& visit) {
    for (int entity = 0; entity < std::ssize(paths_); ++entity) {
      if (is_giant(paths_[entity], cell_side)) continue;
      for_each_cell(paths_[entity], cell_side, [&](Point cell) {
        const std::uint64_t place =
            static_cast<std::uint64_t>(cell.x) << 32 | static_cast<std::uint32_t>(cell.y);
        visit(scramble(place) & (buckets - 1), Visit{paths_[entity], cell, entity});
      });
    }
  };
  bucket_ends_.assign(buckets + 1, 0);
  for_each_visit([&](std::size_t bucket, const Visit&) { ++bucket_ends_[bucket + 1]; });
  std::partial_sum(bucket_ends_.begin(), bucket_ends_.end(), bucket_ends_.begin());
  visits_.resize(bucket_ends_.back());
  // Filling a bucket moves its start up to its end.
  for_each_visit([&](std::size_t bucket, const Visit& visit) { visits_[bucket_ends_[bucket]++] = visit; });
}

void CollisionFinder::test(std::span<const Entity> entities, int one, int other) {
  const int first = std::min(one, other), second = std::max(one, other);
  const Point own = entities[first].velocity, theirs = entities[second].velocity;
  if (const auto contact =
          sweep(entities[first].box, {own.x - theirs.x, own.y - theirs.y}, entities[second].box))
    pairs_.push_back({first, second, *contact});
}

std::span<const CollisionFinder::Pair> CollisionFinder::find(std::span<const Entity> entities) {
  pairs_.clear();
  paths_.resize(entities.size());
  std::ranges::transform(entities, paths_.begin(), path_of);
  const int side = cell_side_for(paths_);
  sort_into_buckets(side);

  int next = 0;
  for (const int end : bucket_ends_) {
    for (; next < end; ++next) {
      const Visit& one = visits_[next];
      for (const Visit& other : std::span(visits_).subspan(next + 1, end - next - 1)) {
        const Rect shared = overlap(one.path, other.path);
        if (shared.width == 0 || one.cell != other.cell) continue;
        // Two paths may share several cells, but only one holds the corner of what they share.
        if (one.cell == Point{cell_holding(shared.x, side), cell_holding(shared.y, side)})
          test(entities, one.entity, other.entity);
      }
    }
  }
  for (int giant = 0; giant < std::ssize(paths_); ++giant) {
    if (!is_giant(paths_[giant], side)) continue;
    for (int other = 0; other < std::ssize(paths_); ++other) {
      const bool done = other <= giant && is_giant(paths_[other], side);
      if (!done && overlaps(paths_[giant], paths_[other])) test(entities, giant, other);
    }
  }
  return pairs_;
}

}  // namespace rb

#include "render/faces.hpp"

namespace rb::raster {
namespace {

// Room that is never touched costs no memory.
constexpr std::size_t usual_most_faces = 32768;

void mark(std::uint64_t* words, std::size_t stride, unsigned first, unsigned last, std::uint64_t bit) {
  // Most faces span one tile or two. Which it is cannot be predicted, so both take the same path.
  words[last * stride] |= bit;
  do {
    words[first * stride] |= bit;
  } while (++first < last);
}

}  // namespace

void FaceList::reset(Size tiles) {
  tiles_ = tiles;
  faces_.clear();
  faces_.reserve(usual_most_faces);
  extents_.clear();
  extents_.reserve(usual_most_faces);
  bits_.reserve(usual_most_faces / group_size * (tiles.width + tiles.height));
}

void FaceList::index() {
  const std::size_t groups = group_count_ = (faces_.size() + group_size - 1) / group_size;
  bits_.assign(groups * (tiles_.width + tiles_.height), 0);
  std::uint64_t* columns = bits_.data();
  std::uint64_t* rows = columns + groups * tiles_.width;
  std::size_t number = 0;
  for (const Extent& extent : extents_) {
    const std::uint64_t bit = std::uint64_t{1} << number % group_size;
    mark(columns + number / group_size, groups, extent.left / tile_width, extent.right / tile_width, bit);
    mark(rows + number / group_size, groups, extent.top / tile_height, extent.bottom / tile_height, bit);
    ++number;
  }
}

}  // namespace rb::raster

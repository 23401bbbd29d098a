// Paints a scene a tile at a time. Faces are first only tested for cover and depth, which leaves a list of
// fragments; shading comes later, and only for the fragments that still show.
#include <algorithm>

#include "render/tile.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/triangle_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "render/shade-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::raster::HWY_NAMESPACE {
namespace {

// Not 0, so that every depth that passes the test is finite.
constexpr float farthest_nearness = 1e-30F;

// An edge function that starts beyond this cannot change its sign within a tile, nor overflow from it.
constexpr std::int64_t edge_limit = 1 << 30;
static_assert(std::int64_t{2} * guard_band * subpixels * (tile_width + tile_height) < edge_limit);

enum class Copy : std::uint8_t { to_tile, to_target };

// A row of a block is 64 bits, so interleaving four rows of the frame makes blocks.
template <Copy Way>
void copy_whole_blocks(SurfaceView strip, Block<Color>* blocks) {
  const hn::CappedTag<std::uint64_t, blocks_across> tag;
  for (int i = 0; i < blocks_across; i += static_cast<int>(hn::Lanes(tag))) {
    auto* packed = reinterpret_cast<std::uint64_t*>(blocks + i);
    const auto row = [&](int y) { return reinterpret_cast<std::uint64_t*>(strip.row(y) + i * block_side); };
    if constexpr (Way == Copy::to_tile) {
      hn::StoreInterleaved4(hn::LoadU(tag, row(0)), hn::LoadU(tag, row(1)), hn::LoadU(tag, row(2)),
                            hn::LoadU(tag, row(3)), tag, packed);
    } else {
      hn::Vec<decltype(tag)> first, second, third, fourth;
      hn::LoadInterleaved4(tag, packed, first, second, third, fourth);
      hn::StoreU(first, tag, row(0));
      hn::StoreU(second, tag, row(1));
      hn::StoreU(third, tag, row(2));
      hn::StoreU(fourth, tag, row(3));
    }
  }
}

template <Copy Way>
void copy_rows(SurfaceView target, Tile& tile, std::uint32_t rows) {
  for (; rows != 0; rows &= rows - 1) {
    const int row = std::countr_zero(rows);
    const int top = tile.origin.y + row * block_side;
    const SurfaceView strip{&target.at(tile.origin.x, top),
                            std::min(tile_width, target.width - tile.origin.x),
                            std::min(block_side, target.height - top), target.pitch};
    Block<Color>* blocks = &tile.colors[row * blocks_across];
    if (strip.size() == Size{tile_width, block_side}) {
      copy_whole_blocks<Way>(strip, blocks);
      continue;
    }
    for (int y = 0; y < strip.height; ++y) {
      for (int x = 0; x < strip.width; ++x) {
        Color& held = blocks[x / block_side].pixels[y * block_side + x % block_side];
        (Way == Copy::to_tile ? held : strip.at(x, y)) = Way == Copy::to_tile ? strip.at(x, y) : held;
      }
    }
  }
}

void clear_rows(Tile& tile, std::uint32_t rows) {
  const Floats floats;
  for (; rows != 0; rows &= rows - 1) {
    Block<float>* blocks = &tile.nearness[std::countr_zero(rows) * blocks_across];
    HWY_UNROLL(8)
    for (int i = 0; i < blocks_across * block_pixels; i += static_cast<int>(hn::Lanes(floats))) {
      hn::Store(hn::Set(floats, farthest_nearness), floats, blocks[i / block_pixels] + i % block_pixels);
    }
  }
}

// Each fragment passed the depth test in its turn, so a pixel belongs to the last one that has it.
// The survivors gather at the end of the list; this returns where they start.
int drop_hidden(Tile& tile) {
  std::array<std::uint16_t, tile_blocks> taken{};
  int first = tile.fragment_count;
  for (int i = first - 1; i >= 0; --i) {
    const Fragment fragment = tile.fragments[i];
    const std::uint16_t shown = fragment.pixels & ~taken[fragment.block];
    taken[fragment.block] |= shown;
    tile.fragments[first - 1] = {fragment.face, fragment.block, shown};
    first -= shown != 0 ? 1 : 0;
  }
  return first;
}

template <Pass P>
void flush(const Scene& scene, Tile& tile) {
  if (tile.fragment_count == 0) return;
  copy_rows<Copy::to_tile>(scene.target, tile, tile.touched_rows & ~tile.loaded_rows);
  tile.loaded_rows = tile.touched_rows;
  for (int first = P == Pass::solid ? drop_hidden(tile) : 0; first < tile.fragment_count;
       first += batch_size) {
    shade<P>(tile, first, std::min(batch_size, tile.fragment_count - first), scene.haze);
  }
  tile.fragment_count = 0;
}

/// A value that is linear on the screen. Faces are searched in patches of 4x4 blocks, and it changes from
/// block to block of a patch by four times as much as from pixel to pixel of a block.
template <class Tag>
struct Ramp {
  using Value = hn::TFromD<Tag>;

  Block<Value> within_block;
  Block<Value> at_blocks;  ///< Of the current patch.
  Value at_start, per_x, per_y;

  HWY_INLINE void start(Value value, Value x_step, Value y_step) {
    const Tag tag;
    at_start = value;
    per_x = x_step;
    per_y = y_step;
    HWY_UNROLL(4)
    for (int i = 0; i < block_pixels; i += static_cast<int>(hn::Lanes(tag))) {
      hn::Store(hn::LoadU(tag, column_of<Value> + i % block_side) * hn::Set(tag, x_step) +
                    hn::Load(tag, row_of<Value> + i) * hn::Set(tag, y_step),
                tag, within_block + i);
    }
  }

  /// Moves to the patch so many pixels from the start, and returns the value at its blocks from `block` on.
  HWY_INLINE hn::Vec<Tag> enter(Point patch, int block) {
    const Tag tag;
    const auto once = hn::Load(tag, within_block + block);
    const auto twice = once + once;
    const auto values = hn::Set(tag, at_start + per_x * patch.x + per_y * patch.y) + (twice + twice);
    hn::Store(values, tag, at_blocks + block);
    return values;
  }

  HWY_INLINE hn::Vec<Tag> at(int block, int pixel) const {
    return hn::Set(Tag(), at_blocks.pixels[block]) + hn::Load(Tag(), within_block + pixel);
  }
};

/// Finds the pixels that a face covers, exactly, from the signs of its three edge functions.
class Cover {
 public:
  HWY_INLINE Cover(const Face& face, Point start) {
    start_edge(edges_[0], face.corners[0], face.corners[1], start);
    start_edge(edges_[1], face.corners[1], face.corners[2], start);
    start_edge(edges_[2], face.corners[2], face.corners[0], start);
    const Plane& plane = face.nearness;
    nearness_.start(
        plane.at_anchor + plane.per_x * (start.x - face.anchor_x) + plane.per_y * (start.y - face.anchor_y),
        plane.per_x, plane.per_y);
  }

  /// Moves to a patch, and returns a bit for each of its blocks that no edge shuts out.
  HWY_INLINE unsigned enter(Point patch) {
    const Ints ints;
    unsigned outside = 0;
    HWY_UNROLL(4)
    for (int i = 0; i < block_pixels; i += static_cast<int>(hn::Lanes(ints))) {
      const auto highest = [&](Ramp<Ints>& edge) HWY_ATTR {
        return edge.enter(patch, i) +
               hn::Set(ints, (block_side - 1) * (std::max(edge.per_x, 0) + std::max(edge.per_y, 0)));
      };
      outside |=
          bits_of(ints, hn::Or3(highest(edges_[0]), highest(edges_[1]), highest(edges_[2])) < hn::Zero(ints))
          << i;
      nearness_.enter(patch, i);
    }
    return ~outside;
  }

  /// Returns the pixels of a block of the patch that the face covers and is nearest at, and stores the
  /// nearness that results.
  HWY_INLINE unsigned test(int block, const Block<float>& before, Block<float>& after) const {
    const Floats floats;
    unsigned pixels = 0;
    HWY_UNROLL(4)
    for (int i = 0; i < block_pixels; i += static_cast<int>(hn::Lanes(floats))) {
      // Outside the face the sign bit is set, and no negative nearness wins.
      const auto signs = hn::BitCast(
          floats, hn::Or3(edges_[0].at(block, i), edges_[1].at(block, i), edges_[2].at(block, i)));
      const auto nearness = hn::Or(nearness_.at(block, i), hn::And(signs, hn::SignBit(floats)));
      const auto old = hn::Load(floats, before + i);
      const auto wins = nearness >= old;
      hn::Store(hn::IfThenElse(wins, nearness, old), floats, after + i);
      pixels |= bits_of(floats, wins) << i;
    }
    return pixels;
  }

 private:
  static HWY_INLINE void start_edge(Ramp<Ints>& edge, Point from, Point to, Point start) {
    const int per_x = from.y - to.y;
    const int per_y = to.x - from.x;
    // A pixel centre on an edge goes to the face whose left or top edge that is.
    const int yields = 2 * per_x + (per_y > 0 ? 1 : 0) > 0 ? 0 : 1;
    const std::int64_t exact = std::int64_t{per_x} * (start.x * subpixels - from.x) +
                               std::int64_t{per_y} * (start.y * subpixels - from.y) - yields;
    // Steps of whole pixels never change the subpixel bits, so those do not bear on the sign.
    edge.start(static_cast<int>(std::min(std::max(exact >> subpixel_bits, -edge_limit), edge_limit)), per_x,
               per_y);
  }

  std::array<Ramp<Ints>, 3> edges_;
  Ramp<Floats> nearness_;
};

// The blocks of a patch up to a column and a row, which may lie beyond it.
HWY_INLINE unsigned blocks_up_to(int column, int row) {
  constexpr unsigned first_column = 0x1111;
  const unsigned columns = (2U << std::min(column, block_side - 1)) - 1;
  return columns * first_column & ((1U << block_side * std::min(row + 1, block_side)) - 1);
}

template <Pass P>
HWY_INLINE void find_fragments(const Scene& scene, Tile& tile, const Face& face) {
  const auto to_blocks = [](int pixel, int side) {
    return static_cast<int>(static_cast<unsigned>(std::min(std::max(pixel, 0), side - 1)) / block_side);
  };
  const Point first{to_blocks(face.left - tile.origin.x, tile_width),
                    to_blocks(face.top - tile.origin.y, tile_height)};
  const Point last{to_blocks(face.right - tile.origin.x, tile_width),
                   to_blocks(face.bottom - tile.origin.y, tile_height)};
  tile.touched_rows |= (2U << last.y) - (1U << first.y);
  Cover cover(face, {tile.origin.x + first.x * block_side, tile.origin.y + first.y * block_side});
  for (int row = first.y; row <= last.y; row += block_side) {
    for (int column = first.x; column <= last.x; column += block_side) {
      unsigned blocks = cover.enter({(column - first.x) * block_side, (row - first.y) * block_side}) &
                        blocks_up_to(last.x - column, last.y - row);
      const unsigned corner = row * blocks_across + column;
      int count = tile.fragment_count;
      for (; blocks != 0; blocks &= blocks - 1) {
        const int index = std::countr_zero(blocks);
        const std::uint16_t block =
            corner + row_of<int>.pixels[index] * blocks_across + column_of<int>.pixels[index];
        Block<float>& nearness = tile.nearness[block];
        const std::uint16_t pixels =
            cover.test(index, nearness, P == Pass::solid ? nearness : tile.own_nearness[count]);
        tile.fragments[count] = {&face, block, pixels};
        count += pixels != 0 ? 1 : 0;
      }
      tile.fragment_count = count;
      if (count >= (P == Pass::solid ? Tile::most_waiting : batch_size)) flush<P>(scene, tile);
    }
  }
}

template <Pass P>
HWY_NOINLINE void paint_pass(const Scene& scene, Tile& tile) {
  const FaceList& faces = scene.faces(P);
  const Point place{tile.origin.x / tile_width, tile.origin.y / tile_height};
  for (std::size_t group = 0; group < faces.group_count(); ++group) {
    for (std::uint64_t bits = faces.in_tile(group, place); bits != 0; bits &= bits - 1) {
      find_fragments<P>(scene, tile, faces[group * FaceList::word_bits + std::countr_zero(bits)]);
      // Only its texels tell which depths a keyed face leaves for the next.
      if (P == Pass::keyed) flush<P>(scene, tile);
    }
  }
  flush<P>(scene, tile);
}

}  // namespace

void paint_tiles(const Scene& scene) {
  Tile tile;
  tile.colors = {};
  tile.touched_rows = ~std::uint32_t{0} >> (32 - blocks_down);
  for (int y = 0; y < scene.tiles.height; ++y) {
    for (int x = 0; x < scene.tiles.width; ++x) {
      clear_rows(tile, tile.touched_rows);
      tile.origin = {x * tile_width, y * tile_height};
      tile.touched_rows = tile.loaded_rows = 0;
      paint_pass<Pass::solid>(scene, tile);
      paint_pass<Pass::keyed>(scene, tile);
      paint_pass<Pass::blended>(scene, tile);
      copy_rows<Copy::to_target>(scene.target, tile, tile.loaded_rows);
    }
  }
}

}  // namespace rb::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rb::raster {

HWY_EXPORT(paint_tiles);

void paint(const Scene& scene) { HWY_DYNAMIC_DISPATCH(paint_tiles)(scene); }

}  // namespace rb::raster
#endif

// Paints a scene a tile at a time. Faces are first only tested for cover and depth, which leaves a list of
// fragments; shading comes later, and only for the fragments that still show.
#include <algorithm>

#include "render/tile.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/triangle_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "render/cover-inl.hpp"
#include "render/setup-inl.hpp"
#include "render/shade-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::raster::HWY_NAMESPACE {
namespace {

// Not 0, so that every depth that passes the test is finite.
constexpr float farthest_nearness = 1e-30F;

enum class Copy : std::uint8_t { to_tile, to_target };

// Rows of the frame are copied in runs of this many blocks, and what is left at its edges pixel by pixel.
constexpr int run_blocks = 4;

// A row of a block is 64 bits, so interleaving four rows of the frame makes blocks.
template <Copy Way>
HWY_INLINE void copy_blocks(SurfaceView strip, Block<Color>* blocks, int count) {
  const hn::CappedTag<std::uint64_t, run_blocks> tag;
  for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(tag))) {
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
  const int width = std::min(tile_width, target.width - tile.origin.x);
  for (const std::size_t row : SetBits{rows}) {
    const int top = tile.origin.y + static_cast<int>(row) * block_side;
    const SurfaceView strip{&target.at(tile.origin.x, top), width, std::min(block_side, target.height - top),
                            target.pitch};
    Block<Color>* blocks = &tile.colors[row * blocks_across];
    const int in_runs = strip.height == block_side ? width / (run_blocks * block_side) * run_blocks : 0;
    copy_blocks<Way>(strip, blocks, in_runs);
    for (int x = in_runs * block_side; x < width; ++x) {
      for (int y = 0; y < strip.height; ++y) {
        Color& held = blocks[x / block_side].pixels[y * block_side + x % block_side];
        if constexpr (Way == Copy::to_tile) {
          held = strip.at(x, y);
        } else {
          strip.at(x, y) = held;
        }
      }
    }
  }
}

void clear_depth(Tile& tile, std::uint32_t rows) {
  const Floats floats;
  for (const std::size_t row : SetBits{rows}) {
    HWY_UNROLL(4)
    for (int column = 0; column < blocks_across; ++column) {
      Block<float>& block = tile.nearness[row * blocks_across + column];
      HWY_UNROLL(4)
      for (int i = 0; i < block_pixels; i += static_cast<int>(hn::Lanes(floats))) {
        hn::Store(hn::Set(floats, farthest_nearness), floats, block + i);
      }
    }
  }
}

// Each solid fragment passed the depth test in its turn, so a pixel belongs to the last one that has it.
void shade_solid(Tile& tile) {
  std::array<std::uint16_t, tile_blocks> taken{};
  for (int end = tile.fragment_count; end > 0; end -= batch_size) {
    const int first = std::max(end - batch_size, 0);
    std::uint32_t showing = 0;
    for (int i = end - 1; i >= first; --i) {
      Fragment& fragment = tile.fragments[i];
      const unsigned before = taken[fragment.block];
      const unsigned shown = fragment.pixels & ~before;
      taken[fragment.block] = before | shown;
      fragment.pixels = shown;
      showing = 2 * showing + (shown != 0 ? 1 : 0);
    }
    shade<Pass::solid>(tile, first, showing);
  }
}

template <Pass P>
void shade_in_order(Tile& tile) {
  std::uint32_t showing = 0;
  for (int i = 0; i < tile.fragment_count; ++i) showing |= (tile.fragments[i].pixels != 0 ? 1U : 0U) << i;
  shade<P>(tile, 0, showing);
}

template <Pass P>
void flush(const Scene& scene, Tile& tile) {
  if (tile.fragment_count == 0) return;
  copy_rows<Copy::to_tile>(scene.target, tile, tile.touched_rows & ~tile.loaded_rows);
  tile.loaded_rows = tile.touched_rows;
  if constexpr (P == Pass::solid) {
    shade_solid(tile);
  } else {
    shade_in_order<P>(tile);
  }
  tile.fragment_count = 0;
}

template <Pass P>
HWY_NOINLINE void search_patches(const Scene& scene, Tile& tile, const Patch* end) {
  constexpr int capacity = P == Pass::solid ? Tile::most_waiting : batch_size;
  for (const Patch* patch = tile.patches.data(); patch != end; ++patch) {
    find_fragments<P>(tile, *patch);
    const bool has_room_for_a_patch = tile.fragment_count + block_pixels <= capacity;
    if (!has_room_for_a_patch) flush<P>(scene, tile);
  }
}

// The blocks of a patch up to a column and a row, which may lie beyond it.
HWY_INLINE unsigned blocks_up_to(int column, int row) {
  constexpr unsigned first_column = 0x1111;
  const unsigned columns = (2U << std::min(column, block_side - 1)) - 1;
  return columns * first_column & ((1U << block_side * std::min(row + 1, block_side)) - 1);
}

// Measures a face's patches in the tile, and returns the end of them.
HWY_INLINE Patch* add_patches(Tile& tile, const Face& face, const Extent& extent, Patch* patch) {
  const auto to_blocks = [](int pixels) {
    return static_cast<int>(static_cast<unsigned>(pixels) / block_side);
  };
  const Point first{to_blocks(std::max(extent.left - tile.origin.x, 0)),
                    to_blocks(std::max(extent.top - tile.origin.y, 0))};
  const Point last{to_blocks(std::min(extent.right - tile.origin.x, tile_width - 1)),
                   to_blocks(std::min(extent.bottom - tile.origin.y, tile_height - 1))};
  tile.touched_rows |= (2U << last.y) - (1U << first.y);
  for (int row = first.y; row <= last.y; row += block_side) {
    for (int column = first.x; column <= last.x; column += block_side, ++patch) {
      patch->corner = row * blocks_across + column;
      patch->blocks = start_patch(patch, &face, extent.is_huge, tile.origin.x + column * block_side,
                                  tile.origin.y + row * block_side) &
                      blocks_up_to(last.x - column, last.y - row);
    }
  }
  return patch;
}

template <Pass P>
HWY_NOINLINE void paint_pass(const Scene& scene, Tile& tile) {
  const FaceList& faces = scene.faces(P);
  const Point place{tile.origin.x / tile_width, tile.origin.y / tile_height};
  Patch* patches_end = tile.patches.data();
  for (std::size_t group = 0; group < faces.group_count(); ++group) {
    for (const std::size_t i : SetBits{faces.in_tile(group, place)}) {
      const std::size_t index = group * FaceList::group_size + i;
      patches_end = add_patches(tile, faces.face(index), faces.extent(index), patches_end);
      if (P != Pass::keyed && patches_end < &tile.patches[Tile::patches_ahead]) continue;
      search_patches<P>(scene, tile, patches_end);
      patches_end = tile.patches.data();
      // Only its texels tell which depths a keyed face leaves for the next.
      if (P == Pass::keyed) flush<P>(scene, tile);
    }
  }
  search_patches<P>(scene, tile, patches_end);
  flush<P>(scene, tile);
}

template <std::size_t Count>
void number_pixels(std::array<Block<float>, Count>& blocks, int first, const Block<float>& within_block) {
  const Floats floats;
  for (Block<float>& block : blocks) {
    for (int i = 0; i < block_pixels; i += static_cast<int>(hn::Lanes(floats))) {
      hn::Store(hn::Set(floats, first) + hn::Load(floats, within_block + i), floats, block + i);
    }
    first += block_side;
  }
}

}  // namespace

void paint_tiles(const Scene& scene, Tile& tile) {
  prepare_fog(scene.fog_color, tile);
  for (int y = 0; y < scene.tiles.height; ++y) {
    number_pixels(tile.pixel_y, y * tile_height, row_of<float>);
    for (int x = 0; x < scene.tiles.width; ++x) {
      number_pixels(tile.pixel_x, x * tile_width, column_of<float>);
      clear_depth(tile, tile.touched_rows);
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

HWY_EXPORT(set_up_faces);
HWY_EXPORT(paint_tiles);

void set_up(Queue& queue, Queue& pieces, Scene& scene) {
  HWY_DYNAMIC_DISPATCH(set_up_faces)(queue, pieces, scene);
}

void paint(const Scene& scene, Tile& tile) { HWY_DYNAMIC_DISPATCH(paint_tiles)(scene, tile); }

}  // namespace rb::raster
#endif

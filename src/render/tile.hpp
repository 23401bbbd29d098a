#pragma once

#include <array>
#include <cstdint>

#include "render/faces.hpp"

// The kernel's working memory, which is laid out alike for every vector target.
namespace rb::raster {

/// The kernel's unit of work is a block of 4x4 pixels, held row by row.
constexpr int block_side = 4;
constexpr int block_pixels = block_side * block_side;
constexpr int blocks_across = tile_width / block_side;
constexpr int blocks_down = tile_height / block_side;
constexpr int tile_blocks = blocks_across * blocks_down;

template <class T>
struct alignas(block_pixels * sizeof(T)) Block {
  T pixels[block_pixels];

  T* operator+(int pixel) { return pixels + pixel; }
  const T* operator+(int pixel) const { return pixels + pixel; }
};

template <class T>
constexpr Block<T> column_of{{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3}};
template <class T>
constexpr Block<T> row_of{{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3}};
constexpr Block<std::uint16_t> bit_of{
    {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768}};

/// Bayer's ordered dither, in 32nds of a step.
constexpr Block<std::int16_t> dither{{1, 17, 5, 21, 25, 9, 29, 13, 7, 23, 3, 19, 31, 15, 27, 11}};
constexpr int dither_bits = 5;

/// The pixels of one block that one face shows.
struct Fragment {
  const Face* face;
  std::uint16_t block;
  std::uint16_t pixels;  ///< A bit each.
};

/// Fragments are shaded in batches, stage by stage, so that no stage waits for the one before it.
constexpr int batch_size = 32;

struct Tile {
  /// Solid fragments wait until so many are found, since later ones may hide them.
  static constexpr int most_waiting = 8 * tile_blocks;

  Point origin;
  std::array<Block<float>, tile_blocks> nearness;
  std::array<Block<Color>, tile_blocks> colors;
  std::uint32_t touched_rows = 0;  ///< A bit for each row of blocks that a face reaches.
  std::uint32_t loaded_rows = 0;   ///< Those of them that `colors` holds.

  /// The search for fragments looks at the count only once in 16 blocks.
  std::array<Fragment, most_waiting + block_pixels> fragments;
  int fragment_count = 0;
  /// For the fragments of keyed and blended faces, which leave `nearness` as it is.
  std::array<Block<float>, batch_size + block_pixels> own_nearness;
};

}  // namespace rb::raster

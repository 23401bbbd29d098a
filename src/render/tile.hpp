#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "gfx/bayer.hpp"
#include "render/faces.hpp"

// The kernel's working memory, which is laid out alike for every vector target.
namespace rb::raster {

/// A range of the places of a word's set bits, lowest first.
struct SetBits {
  std::uint64_t bits;

  SetBits begin() const { return *this; }
  static SetBits end() { return {0}; }
  bool operator==(const SetBits&) const = default;
  std::size_t operator*() const { return static_cast<unsigned>(std::countr_zero(bits)); }
  void operator++() { bits &= bits - 1; }
};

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
constexpr Block<std::int16_t> dither = [] {
  Block<std::int16_t> thresholds{};
  for (int i = 0; i < block_pixels; ++i) thresholds.pixels[i] = 2 * bayer(i % block_side, i / block_side) + 1;
  return thresholds;
}();
constexpr int dither_bits = 5;

/// A linear value over a patch: at any pixel, it is the sum of one of each.
template <class Value>
struct Ramp {
  Block<Value> at_blocks, within_block;
};

/// Faces are searched in patches of 4x4 blocks, with the same sums as for the 4x4 pixels of a block.
struct Patch {
  std::array<Ramp<std::uint32_t>, 3> edges;
  Ramp<float> nearness;
  const Face* face;
  unsigned corner;  ///< The tile's number for its first block.
  unsigned blocks;  ///< A bit for each that the face may touch.
};

constexpr Block<unsigned> from_patch_corner = [] {
  Block<unsigned> steps{};
  for (int i = 0; i < block_pixels; ++i) steps.pixels[i] = i / block_side * blocks_across + i % block_side;
  return steps;
}();

/// The pixels of one block that one face shows.
struct Fragment {
  const Face* face;
  unsigned block;
  unsigned pixels;  ///< A bit each.
};

/// Fragments are shaded in batches, stage by stage, so that no stage waits for the one before it.
constexpr int batch_size = 32;

struct Tile {
  /// Solid fragments wait until so many are found, since later ones may hide them.
  static constexpr int most_waiting = 4 * tile_blocks;

  /// Patches are measured some way ahead of being searched, so that the search need not wait for them.
  static constexpr int patches_ahead = 8;
  static constexpr int most_patches = patches_ahead + tile_blocks / block_pixels;

  std::array<Block<float>, blocks_across> pixel_x;  ///< In the frame, for each column of blocks.
  std::array<Block<float>, blocks_down> pixel_y;
  std::array<Block<float>, tile_blocks> nearness;
  /// For the fragments of keyed and blended faces, whose depth test leaves `nearness` as it is.
  std::array<Block<float>, batch_size> own_nearness;
  std::array<Patch, most_patches> patches;
  std::array<Block<Color>, tile_blocks> colors;
  /// The fog's red, green and blue as shading holds them, without and with the dither.
  std::array<Block<std::int16_t>, 3> fog, dithered_fog;

  std::array<Fragment, most_waiting> fragments;
  int fragment_count = 0;

  Point origin;
  /// A bit for each row of blocks whose depth is not clear.
  std::uint32_t touched_rows = (1U << blocks_down) - 1;
  std::uint32_t loaded_rows = 0;  ///< Those of them that `colors` holds.
};

}  // namespace rb::raster

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "rasterbeat/render/triangles.hpp"

// What triangles.cpp prepares and triangle_kernel.cpp paints.
namespace rb::raster {

/// The frame is painted a tile at a time, so that depth never leaves the cache.
constexpr int tile_width = 64;
constexpr int tile_height = 64;

constexpr int subpixel_bits = 8;
constexpr int subpixels = 1 << subpixel_bits;

/// No corner is more pixels than this from the middle of the frame, so an edge test fits 32 bits in a tile.
constexpr int guard_band = 10240;

/// Adding this to a float under 2^22 leaves the nearest integer in its low bits. Unlike a conversion, that
/// is defined for every value, and the same on every machine.
constexpr float rounder = 3 << 22;

constexpr int unit_gain = 4096;
constexpr int unit_weight = 32767;

/// Base 2, with `logarithm_bits` of fraction, plus 127. At most 0.09 too low.
constexpr int logarithm_bits = 20;
inline int rough_logarithm(float value) {
  return static_cast<int>(std::bit_cast<std::uint32_t>(value) << 1 >> (24 - logarithm_bits));
}

/// A value that is linear on the screen.
struct Plane {
  float at_anchor, per_x, per_y;
};

/// A Material in the kernel's units.
struct Paint {
  const Texture* texture;
  Color flat;                         ///< Stands in for the texel where there is no texture.
  std::array<std::uint16_t, 3> gain;  ///< Red, green and blue, out of `unit_gain`.
  std::int16_t opacity;               ///< Out of `unit_weight`.
  Material::Blend blend;
  bool fog;
};

/// A clipped triangle on the screen, where pixel centres are whole numbers.
struct Face {
  std::array<Point, 3> corners;           ///< Clockwise, in subpixels.
  std::int16_t left, top, right, bottom;  ///< The pixels of the frame that it may cover, ends included.
  float anchor_x, anchor_y;               ///< The first corner, in pixels.
  Plane nearness;                         ///< 1 / depth
  Plane u, v;                             ///< Texels / depth, less half a texel so that rounding finds one.
  int density;  ///< Rough logarithm of nearness^3 x texels per pixel, which is the same all over a face.
  Paint paint;
};

/// Faces in the order in which they came, found by tile. Each column and each row of tiles has a bit for
/// every face, and a tile's faces are those in both. So a face costs the same memory whatever its size.
class FaceList {
 public:
  /// Empties the list, for a frame of so many tiles.
  void reset(Size tiles) {
    columns_ = tiles.width;
    stride_ = tiles.width + tiles.height;
    faces_.clear();
    bits_.clear();
    faces_.reserve(usual_most_faces);
    bits_.reserve(usual_most_faces / word_bits * stride_);
  }

  /// Adds a face that may cover the pixels from `first` to `last`. The caller fills in the rest of it.
  Face& add(Point first, Point last) {
    const std::uint64_t bit = std::uint64_t{1} << faces_.size() % word_bits;
    if (bit == 1) bits_.resize(bits_.size() + stride_);
    std::uint64_t* words = &bits_[bits_.size() - stride_];
    mark(words + first.x / tile_width, words + last.x / tile_width, bit);
    mark(words + columns_ + first.y / tile_height, words + columns_ + last.y / tile_height, bit);
    Face& face = faces_.emplace_back();
    face.left = first.x;
    face.top = first.y;
    face.right = last.x;
    face.bottom = last.y;
    return face;
  }

  static constexpr int word_bits = 64;
  std::size_t group_count() const { return (faces_.size() + word_bits - 1) / word_bits; }

  /// Which of the faces from `group` x `word_bits` on may touch `tile`.
  std::uint64_t in_tile(std::size_t group, Point tile) const {
    return bits_[group * stride_ + tile.x] & bits_[group * stride_ + columns_ + tile.y];
  }

  const Face& operator[](std::size_t index) const { return faces_[index]; }

 private:
  // Room that is never touched costs no memory.
  static constexpr std::size_t usual_most_faces = 32768;

  static void mark(std::uint64_t* first, std::uint64_t* last, std::uint64_t bit) {
    // Most faces span one tile or two, and which it is cannot be predicted.
    *last |= bit;
    do {
      *first |= bit;
    } while (++first < last);
  }

  std::vector<Face> faces_;
  std::vector<std::uint64_t> bits_;
  std::size_t columns_ = 0, stride_ = 0;
};

/// The fog's weight, out of `unit_weight`, is depth x per_depth + at_eye.
struct Haze {
  float per_depth = 0, at_eye = 0;
  Color color = 0;
};

/// Faces are painted in these passes, in this order.
enum class Pass : std::uint8_t { solid, keyed, blended };

struct Scene {
  SurfaceView target;
  Size tiles;
  Haze haze;
  std::array<FaceList, 3> passes;

  FaceList& faces(Pass pass) { return passes[static_cast<int>(pass)]; }
  const FaceList& faces(Pass pass) const { return passes[static_cast<int>(pass)]; }
};

void paint(const Scene& scene);

}  // namespace rb::raster

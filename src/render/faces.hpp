#pragma once

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "rasterbeat/render/triangles.hpp"

// What triangles.cpp and the kernel share.
namespace rb::raster {

/// The frame is painted a tile at a time, so that depth never leaves the cache.
constexpr int tile_width = 128;
constexpr int tile_height = 64;

/// The kernel's unit of work is a block of 4x4 pixels, held row by row.
constexpr int block_side = 4;

constexpr int subpixel_bits = 8;
constexpr int subpixels = 1 << subpixel_bits;

/// No corner is more pixels than this from the middle of the frame, so that it stays under 2^22 subpixels.
constexpr int guard_band = 10240;

/// Adding this to a float under 2^22 leaves the nearest integer in its low bits. Unlike a conversion, that
/// is defined for every value, and the same on every machine.
constexpr float rounder = 3 << 22;

constexpr int unit_gain = 4096;
constexpr int unit_weight = 32767;

/// Read as an integer, a float's bits are roughly its logarithm to base 2, plus 127. We keep this many bits
/// of the fraction.
constexpr int logarithm_bits = 20;
constexpr int logarithm_shift = std::numeric_limits<float>::digits - 1 - logarithm_bits;

/// A value that is linear on the screen, whose origin is the centre of the first pixel.
template <class Value>
struct Linear {
  Value at_origin, per_x, per_y;

  Value at(int x, int y) const {
    return at_origin + per_x * static_cast<Value>(x) + per_y * static_cast<Value>(y);
  }
};

using Plane = Linear<float>;

/// An edge function, which is negative at the pixels that it shuts out.
struct Edge {
  /// Its low 32 bits, exactly. Near a face that is not huge, that is all of it.
  Linear<std::uint32_t> wrapped;
  float rough_at_origin;
};

/// The fog's weight, out of `unit_weight`, is depth x per_depth + at_eye - `rounder`.
struct Haze {
  float per_depth = 0, at_eye = rounder;
};

/// Faces are painted in these passes, in this order.
enum class Pass : std::uint8_t { solid, keyed, blended };

/// A Material in the kernel's units.
struct Paint {
  const Texture* texture;
  Haze haze;
  Color flat;                         ///< Stands in for the texel where there is no texture.
  std::array<std::uint16_t, 3> gain;  ///< Red, green and blue, out of `unit_gain`.
  std::int16_t opacity;               ///< Out of `unit_weight`.
  Material::Blend blend;
  Pass pass;
  bool cull_back;
};

/// Triangles that wait to be made into faces a vector at a time.
struct Queue {
  static constexpr int capacity = 32;

  template <class T>
  struct alignas(64) Each : std::array<T, capacity> {};

  struct Corner {
    Each<float> x, y, z, u, v;
  };

  std::array<Corner, 3> corners{};
  Each<int> texture_width{}, texture_height{}, level_count{};
  std::array<const Paint*, capacity> paints{};
  int size = 0;

  void push(const Vertex& a, const Vertex& b, const Vertex& c, const Paint& paint) {
    const int place = size++;
    const auto put = [place](const Vertex& vertex, Corner& corner) {
      corner.x[place] = vertex.position.x;
      corner.y[place] = vertex.position.y;
      corner.z[place] = vertex.position.z;
      corner.u[place] = vertex.u;
      corner.v[place] = vertex.v;
    };
    put(a, corners[0]);
    put(b, corners[1]);
    put(c, corners[2]);
    if (const Texture* texture = paint.texture) {
      texture_width[place] = texture->size().width;
      texture_height[place] = texture->size().height;
      level_count[place] = texture->level_count();
    }
    paints[place] = &paint;
  }

  std::array<Vertex, 3> operator[](int place) const {
    const auto get = [place](const Corner& corner) {
      return Vertex{{corner.x[place], corner.y[place], corner.z[place]}, corner.u[place], corner.v[place]};
    };
    return {get(corners[0]), get(corners[1]), get(corners[2])};
  }
};

/// A clipped triangle on the screen. Finding its pixels reads one cache line, and shading them the other.
struct alignas(64) Face {
  Face() {}  // Unlike "= default", this spares the list from zeroing what is about to be filled in.

  std::array<Edge, 3> edges;
  Plane nearness;  ///< 1 / depth
  /// Texels per pixel x nearness^3 is the same all over a face. So the mipmap whose texels are nearest in
  /// area to a pixel is at level (density - 3 log nearness) / 2, rounded down.
  int density;

  Plane u, v;                     ///< Texels / depth, less half a texel so that rounding finds one.
  const Texture::Mipmap* mipmap;  ///< Unless there is no texture, or the level varies over the face.
  Paint paint;
};

/// The pixels of the frame that a face may cover, ends included.
struct Extent {
  std::uint16_t left, top, right, bottom;
  bool is_huge;
};

/// Faces in the order in which they came, found by tile. Each column and each row of tiles has a bit for
/// every face, and a tile's faces are those in both. So a face costs the same memory whatever its size.
class FaceList {
 public:
  static constexpr std::size_t group_size = 64;

  /// Empties the list, for a frame of so many tiles.
  void reset(Size tiles);

  /// The caller fills the face in.
  Face& add(const Extent& extent) {
    extents_.push_back(extent);
    prefetch(faces_.size() + writing_lead);
    return faces_.emplace_back();
  }

  /// Must come between the last add() and the first in_tile().
  void index();

  std::size_t group_count() const { return group_count_; }

  /// Which of the faces from `group` x `group_size` on may touch `tile`.
  std::uint64_t in_tile(std::size_t group, Point tile) const {
    return bits_[tile.x * group_count_ + group] & bits_[(tiles_.width + tile.y) * group_count_ + group];
  }

  const Face& face(std::size_t index) const {
    prefetch(index);
    prefetch(index + reading_lead);
    return faces_[index];
  }

  const Extent& extent(std::size_t index) const { return extents_[index]; }

 private:
  static constexpr std::size_t writing_lead = 8, reading_lead = 3;

  // A scene's faces outgrow the nearer caches, and neighbours in the list tend to be wanted together.
  void prefetch(std::size_t index) const {
    const auto* bytes = reinterpret_cast<const char*>(faces_.data() + std::min(index, faces_.capacity() - 1));
    hwy::Prefetch(bytes);
    hwy::Prefetch(bytes + alignof(Face));
  }

  std::vector<Face> faces_;
  std::vector<Extent> extents_;
  std::vector<std::uint64_t> bits_;  // The columns, then the rows.
  std::size_t group_count_ = 0;
  Size tiles_;
};

struct Scene {
  SurfaceView target;
  Projection projection;
  Size tiles;
  Color fog_color = 0;
  std::array<FaceList, 3> passes;

  FaceList& faces(Pass pass) { return passes[static_cast<int>(pass)]; }
  const FaceList& faces(Pass pass) const { return passes[static_cast<int>(pass)]; }
};

/// Empties `queue`, which is in world space, into the scene. `pieces` is room for what clipping makes.
void set_up(Queue& queue, Queue& pieces, Scene& scene);

struct Tile;

/// `tile` is working memory.
void paint(const Scene& scene, Tile& tile);

}  // namespace rb::raster

#pragma once

#include <optional>
#include <vector>

#include "rasterbeat/gfx/surface.hpp"

namespace rb {

struct TextureOptions {
  std::optional<Color> key;  ///< Texels of this colour are holes, which leave colour and depth alone.
  bool mipmaps = true;       ///< Distant faces show averaged texels, so that they do not shimmer.
};

/// An image prepared for triangles. It repeats in both directions.
class Texture {
 public:
  static constexpr int longest_side = 4096;

  /// Copies `image`. Throws unless each side is a power of two, up to `longest_side`.
  explicit Texture(ConstSurfaceView image, const TextureOptions& options = {});

  Size size() const { return size_; }
  std::optional<Color> key() const { return key_; }
  int level_count() const { return level_count_; }

  /// Level 0 is the image. Each further one has half the width and height, until either is 1.
  ConstSurfaceView level(int index) const {
    const Mipmap& found = mipmaps_[index];
    return {found.texels.data(), size_.width >> index, size_.height >> index, size_.width >> index};
  }

  /// A level as the rasteriser reads it. What texel (x, y) of the image has become is found at
  /// ((y & row_mask) << row_shift | (x & column_mask)) >> level.
  struct Mipmap {
    std::vector<Color> texels;
    int column_mask, row_mask, row_shift, level;
  };
  const Mipmap& mipmap(int index) const { return mipmaps_[index]; }

 private:
  std::vector<Mipmap> mipmaps_;
  Size size_;
  int level_count_ = 0;
  std::optional<Color> key_;
};

}  // namespace rb

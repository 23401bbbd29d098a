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

  std::optional<Color> key() const { return key_; }
  int level_count() const { return static_cast<int>(levels_.size()); }

  /// Level 0 is the image. Each further one has half the width and height, until either is 1.
  ConstSurfaceView level(int index) const { return levels_[index]; }

 private:
  std::vector<Surface> levels_;
  std::optional<Color> key_;
};

}  // namespace rb

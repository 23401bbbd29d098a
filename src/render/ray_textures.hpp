#pragma once

#include "render/ray_view.hpp"

namespace rb::ray {

/// A raycaster's pictures, laid out for its kernel. Number 0 of each kind is plain white.
struct Textures {
  struct Image {
    std::size_t start = 0;
    Size size;
  };

  Textures();
  int add_wall(ConstSurfaceView texture);
  int add_flats(ConstSurfaceView floor, ConstSurfaceView ceiling);
  int add_image(const SpriteView& image);

  std::vector<std::uint32_t> pairs, image_texels;
  std::vector<std::uint32_t> walls, flats;  ///< Where each starts in `pairs`.
  std::vector<Image> images;
};

}  // namespace rb::ray

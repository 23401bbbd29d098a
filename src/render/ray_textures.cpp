#include "render/ray_textures.hpp"

#include "rasterbeat/core/error.hpp"

namespace rb::ray {
namespace {

constexpr int side = ray_texture_side;
constexpr std::size_t most_of_a_kind = 4096;
constexpr int largest_image_side = 8192;

void expect_usable(ConstSurfaceView image, std::size_t already) {
  if (std::min(image.width, image.height) < 1 || std::max(image.width, image.height) > largest_image_side) {
    throw Error("a raycaster's image must be 1 to 8,192 pixels each way");
  }
  if (already > most_of_a_kind) throw Error("a raycaster holds at most 4,096 images of a kind");
}

// Stretched to the raycaster's size, with each block of 2^level texels a side in its mean colour.
Surface blurred(ConstSurfaceView texture, int level) {
  Surface result({side, side});
  const int block = 1 << level;
  for (int top = 0; top < side; top += block) {
    for (int left = 0; left < side; left += block) {
      Channels sum;
      for (int i = 0; i < block * block; ++i) {
        const Channels texel = channels(
            texture.at((left + i % block) * texture.width / side, (top + i / block) * texture.height / side));
        sum = {sum.red + texel.red, sum.green + texel.green, sum.blue + texel.blue};
      }
      const Color mean = rgb(sum.red >> 2 * level, sum.green >> 2 * level, sum.blue >> 2 * level);
      for (int y = top; y < top + block; ++y) std::fill_n(result.view().row(y) + left, block, mean);
    }
  }
  return result;
}

std::uint32_t pair_of(Color upper, Color lower) { return upper | std::uint32_t{lower} << 16; }

}  // namespace

Textures::Textures() {
  const Surface white({1, 1}, full_light);
  add_wall(white);
  add_flats(white, white);
  add_image(white);
}

int Textures::add_wall(ConstSurfaceView texture) {
  expect_usable(texture, walls.size());
  walls.push_back(pairs.size());
  for (int level = 0; level < levels; ++level) {
    const Surface texels = blurred(texture, level);
    for (int u = 0; u < side; ++u) {
      for (int v = side / 2; v < side; ++v)
        pairs.push_back(pair_of(texels.view().at(u, side - 1 - v), texels.view().at(u, v)));
    }
  }
  return static_cast<int>(walls.size()) - 1;
}

int Textures::add_flats(ConstSurfaceView floor, ConstSurfaceView ceiling) {
  expect_usable(floor, flats.size());
  expect_usable(ceiling, flats.size());
  flats.push_back(pairs.size());
  for (int level = 0; level < levels; ++level) {
    const Surface above = blurred(ceiling, level);
    const Surface below = blurred(floor, level);
    for (int i = 0; i < flat_texels; ++i)
      pairs.push_back(pair_of(above.view().pixels[i], below.view().pixels[i]));
  }
  return static_cast<int>(flats.size()) - 1;
}

int Textures::add_image(const SpriteView& image) {
  expect_usable(image.pixels, images.size());
  images.push_back({image_texels.size(), image.size()});
  for (int y = 0; y < image.pixels.height; ++y) {
    for (int x = 0; x < image.pixels.width; ++x) {
      const Color color = image.pixels.at(x, y);
      const bool clear = color == image.key || (image.alpha.pixels != nullptr && image.alpha.at(x, y) < 128);
      image_texels.push_back(pair_of(color, clear ? 0 : 0xFFFF));
    }
  }
  return static_cast<int>(images.size()) - 1;
}

}  // namespace rb::ray

#include "rasterbeat/render/texture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "rasterbeat/core/error.hpp"

namespace rb {
namespace {

bool is_valid_side(int side) {
  return side <= Texture::longest_side && side > 0 && std::has_single_bit(static_cast<unsigned>(side));
}

// Holes stay out of the average, or the key would tint a sprite's outline.
Color average(const std::array<Color, 4>& texels, std::optional<Color> key) {
  const int solid =
      static_cast<int>(std::ranges::count_if(texels, [&](Color texel) { return texel != key; }));
  if (solid < 2) return *key;
  Color result = 0;
  for (const int channel : {rgb(0xFF0000), rgb(0x00FF00), rgb(0x0000FF)}) {
    int sum = 0;
    for (const Color texel : texels) sum += texel == key ? 0 : texel & channel;
    // Halves round to even, so that the levels do not grow ever brighter.
    const int step = channel & -channel;
    const int is_odd = (sum / solid & step) != 0 ? 1 : 0;
    result |= (2 * sum + solid * step - 1 + is_odd) / (2 * solid) & channel;
  }
  return result == key ? result ^ 1 : result;
}

Surface halved(ConstSurfaceView image, std::optional<Color> key) {
  Surface half({image.width / 2, image.height / 2});
  for (int y = 0; y < image.height; y += 2) {
    for (int x = 0; x < image.width; x += 2) {
      half.view().at(x / 2, y / 2) =
          average({image.at(x, y), image.at(x + 1, y), image.at(x, y + 1), image.at(x + 1, y + 1)}, key);
    }
  }
  return half;
}

}  // namespace

Texture::Texture(ConstSurfaceView image, const TextureOptions& options) : key_(options.key) {
  if (!is_valid_side(image.width) || !is_valid_side(image.height)) {
    throw Error(fmt::format("a texture cannot be {}x{}: each side must be a power of two, up to {}",
                            image.width, image.height, longest_side));
  }
  const SurfaceView copy = levels_.emplace_back(image.size());
  for (int y = 0; y < image.height; ++y) std::copy_n(image.row(y), image.width, copy.row(y));
  if (!options.mipmaps) return;
  for (int side = std::min(image.width, image.height); side > 1; side /= 2) {
    levels_.push_back(halved(levels_.back(), key_));
  }
}

}  // namespace rb

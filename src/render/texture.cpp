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

std::vector<Color> halved(ConstSurfaceView image, std::optional<Color> key) {
  std::vector<Color> texels;
  texels.reserve(image.width * image.height / 4);
  for (int y = 0; y < image.height; y += 2) {
    for (int x = 0; x < image.width; x += 2) {
      texels.push_back(
          average({image.at(x, y), image.at(x + 1, y), image.at(x, y + 1), image.at(x + 1, y + 1)}, key));
    }
  }
  return texels;
}

std::vector<Color> copied(ConstSurfaceView image) {
  std::vector<Color> texels(image.width * image.height);
  for (int y = 0; y < image.height; ++y) std::copy_n(image.row(y), image.width, &texels[y * image.width]);
  return texels;
}

}  // namespace

Texture::Texture(ConstSurfaceView image, const TextureOptions& options)
    : size_(image.size()), key_(options.key) {
  if (!is_valid_side(image.width) || !is_valid_side(image.height)) {
    throw Error(fmt::format("a texture cannot be {}x{}: each side must be a power of two, up to {}",
                            image.width, image.height, longest_side));
  }
  const auto width_bits = std::countr_zero(static_cast<unsigned>(image.width));
  const auto height_bits = std::countr_zero(static_cast<unsigned>(image.height));
  level_count_ = options.mipmaps ? std::min(width_bits, height_bits) + 1 : 1;
  for (int i = 0; i < level_count_; ++i) {
    mipmaps_.push_back({.texels = i == 0 ? copied(image) : halved(level(i - 1), key_),
                        .column_mask = image.width - (1 << i),
                        .row_mask = image.height - (1 << i),
                        .row_shift = width_bits - i,
                        .level = i});
  }
}

}  // namespace rb

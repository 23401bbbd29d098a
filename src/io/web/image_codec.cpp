#include "io/image_codec.hpp"

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <memory>
#include <string>

#include "rasterbeat/gfx/convert.hpp"

namespace rb {
namespace {

// stb keeps red in a pixel's lowest byte, and we keep blue there.
void swap_red_and_blue(std::span<std::uint32_t> pixels) {
  for (std::uint32_t& pixel : pixels)
    pixel = (pixel & 0xFF00FF00) | (pixel >> 16 & 0xFF) | (pixel & 0xFF) << 16;
}

}  // namespace

Sprite decode_pixels(Bytes bytes, const char* format, std::string_view name, std::optional<Color> key) {
  int width = 0, height = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
      stbi_load_from_memory(bytes.data(), std::ssize(bytes), &width, &height, nullptr, 4), stbi_image_free);
  if (!decoded) throw Error(name, std::string("cannot read this ") + format + ": " + stbi_failure_reason());
  const std::span pixels(reinterpret_cast<std::uint32_t*>(decoded.get()), width * height);
  swap_red_and_blue(pixels);
  return sprite_from({pixels.data(), width, height, width}, key);
}

std::vector<std::uint8_t> encode_pixels(ConstSurfaceView image) {
  std::vector<std::uint32_t> pixels(image.width * image.height);
  to_xrgb8888({pixels.data(), image.width, image.height, image.width}, image);
  swap_red_and_blue(pixels);
  std::vector<std::uint8_t> png;
  const auto keep = [](void* file, void* bytes, int size) {
    std::copy_n(static_cast<std::uint8_t*>(bytes), size,
                std::back_inserter(*static_cast<decltype(png)*>(file)));
  };
  if (stbi_write_png_to_func(keep, &png, image.width, image.height, 4, pixels.data(), 0) == 0)
    throw Error("cannot make a PNG: out of memory");
  return png;
}

}  // namespace rb

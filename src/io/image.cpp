#include "rasterbeat/io/image.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <utility>

#include "io/image_codec.hpp"
#include "rasterbeat/gfx/convert.hpp"
#include "rasterbeat/io/file.hpp"

namespace rb {
namespace {

// The largest image without compression, at 32 bits a pixel, with room for its headers.
constexpr std::size_t max_file_bytes = std::size_t{max_image_side} * (max_image_side + 64) * 4;

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

struct Header {
  const char* format;
  std::int64_t width, height;
};

/// A decoder allocates whatever a header asks for, so the size is read here first.
Header read_header(Bytes bytes, std::string_view name) {
  ByteReader reader(bytes, name);
  if (reader.next_is(png_signature)) {
    reader.take(png_signature.size() + 4);
    if (!reader.next_is("IHDR")) reader.fail("the PNG does not start with its header");
    reader.take(4);
    return {"PNG", reader.big_endian(4), reader.big_endian(4)};
  }
  if (!reader.next_is("BM")) throw Error(name, "not a BMP or PNG image");
  constexpr int file_header_size = 14, os2_header_size = 12;
  reader.take(file_header_size);
  if (reader.little_endian(4) == os2_header_size)
    return {"BMP", reader.little_endian(2), reader.little_endian(2)};
  const std::int64_t width = static_cast<std::int32_t>(reader.little_endian(4));
  const std::int64_t height =
      static_cast<std::int32_t>(reader.little_endian(4));  // Negative if the top row is first.
  return {"BMP", width, std::abs(height)};
}

}  // namespace

Sprite sprite_from(View<const std::uint32_t> source, std::optional<Color> key) {
  Surface pixels(source.size());
  from_xrgb8888(pixels, source);
  std::vector<std::uint8_t> alpha;
  alpha.reserve(static_cast<std::size_t>(source.width) * source.height);
  for (int y = 0; y < source.height; ++y) {
    for (int x = 0; x < source.width; ++x) alpha.push_back(source.at(x, y) >> 24);
  }
  if (std::ranges::min(alpha) == 255) return Sprite(std::move(pixels), key);
  return Sprite(std::move(pixels), key, std::move(alpha));
}

Sprite decode_image(Bytes bytes, std::string_view name, std::optional<Color> key) {
  const auto [format, width, height] = read_header(bytes, name);
  if (std::min(width, height) < 1 || std::max(width, height) > max_image_side) {
    throw Error(name, fmt::format("the image is {}x{}, and a side must be from 1 to {}", width, height,
                                  max_image_side));
  }
  if (bytes.size() > max_file_bytes) throw Error(name, "the file is larger than any image needs");
  return decode_pixels(bytes, format, name, key);
}

Sprite load_image(const std::filesystem::path& file, std::optional<Color> key) {
  return decode_image(read_file(file, max_file_bytes), file.string(), key);
}

std::vector<std::uint8_t> encode_png(ConstSurfaceView image) {
  if (image.width <= 0 || image.height <= 0) throw Error("an empty image cannot be a PNG");
  return encode_pixels(image);
}

}  // namespace rb

#include "io/image_codec.hpp"

#include <SDL.h>
#include <SDL_image.h>
#include <fmt/core.h>
#include <png.h>

#include <memory>

#include "rasterbeat/gfx/convert.hpp"

namespace rb {
namespace {

using SdlSurface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

template <class Pixel>
View<Pixel> view_of(const SDL_Surface& surface) {
  return {static_cast<Pixel*>(surface.pixels), surface.w, surface.h,
          surface.pitch / static_cast<int>(sizeof(Pixel))};
}

}  // namespace

Sprite decode_pixels(Bytes bytes, const char* format, std::string_view name, std::optional<Color> key) {
  SDL_RWops* stream = SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()));
  SdlSurface image(IMG_LoadTyped_RW(stream, SDL_TRUE, format), SDL_FreeSurface);
  if (image && image->format->format == SDL_PIXELFORMAT_RGB555) {
    // By way of eight bits, SDL would round half-bright green down a level.
    Surface pixels({image->w, image->h});
    from_rgb555(pixels, view_of<std::uint16_t>(*image));
    return Sprite(std::move(pixels), key);
  }
  if (image) image.reset(SDL_ConvertSurfaceFormat(image.get(), SDL_PIXELFORMAT_ARGB8888, 0));
  if (!image) throw Error(name, fmt::format("cannot read this {}: {}", format, SDL_GetError()));
  return sprite_from(view_of<std::uint32_t>(*image), key);
}

std::vector<std::uint8_t> encode_pixels(ConstSurfaceView image) {
  std::vector<std::uint8_t> rgb(std::size_t{3} * image.width * image.height);
  auto next = rgb.begin();
  for (int y = 0; y < image.height; ++y) {
    for (const Color color : std::span(image.row(y), image.width)) {
      const Channels parts = channels(color);
      for (const int part : {parts.red, parts.green, parts.blue}) *next++ = static_cast<std::uint8_t>(part);
    }
  }
  // The fast way leaves out PNG's filters, which only spoil the repeats in flat and dithered colour.
  png_image header{.version = PNG_IMAGE_VERSION,
                   .width = static_cast<png_uint_32>(image.width),
                   .height = static_cast<png_uint_32>(image.height),
                   .format = PNG_FORMAT_RGB,
                   .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  const auto png = std::make_unique_for_overwrite<std::uint8_t[]>(size);
  if (png_image_write_to_memory(&header, png.get(), &size, 0, rgb.data(), 0, nullptr) == 0)
    throw Error(std::string("cannot make a PNG: ") + header.message);
  return {png.get(), png.get() + size};
}

}  // namespace rb

#include "io/image_codec.hpp"

#include <SDL.h>
#include <SDL_image.h>
#include <fmt/core.h>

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
  const SdlSurface wide(
      SDL_CreateRGBSurfaceWithFormat(0, image.width, image.height, 32, SDL_PIXELFORMAT_XRGB8888),
      SDL_FreeSurface);
  if (wide) to_xrgb8888(view_of<std::uint32_t>(*wide), image);

  // A stream that only appends, since SDL's own cannot grow.
  std::vector<std::uint8_t> png;
  SDL_RWops stream{};
  stream.hidden.unknown.data1 = &png;
  stream.write = [](SDL_RWops* self, const void* data, std::size_t size, std::size_t count) {
    auto& output = *static_cast<std::vector<std::uint8_t>*>(self->hidden.unknown.data1);
    const auto* first = static_cast<const std::uint8_t*>(data);
    output.insert(output.end(), first, first + size * count);
    return count;
  };
  if (!wide || IMG_SavePNG_RW(wide.get(), &stream, SDL_FALSE) != 0)
    throw Error(fmt::format("cannot make a PNG: {}", SDL_GetError()));
  return png;
}

}  // namespace rb

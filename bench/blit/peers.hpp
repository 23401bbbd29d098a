#pragma once

#include <SDL.h>
#include <pixman.h>

#include <memory>
#include <stdexcept>

#include "harness.hpp"
#include "rasterbeat/gfx/surface.hpp"

// The peers' images over our pixels. Each peer is set up here, outside the timing.
namespace bench {

using SdlImage = std::shared_ptr<SDL_Surface>;
using PixmanImage = std::shared_ptr<pixman_image_t>;

template <class Pixel>
SdlImage sdl_image(rb::View<Pixel> view, SDL_PixelFormatEnum format) {
  return {SDL_CreateRGBSurfaceWithFormatFrom(view.pixels, view.width, view.height, SDL_BITSPERPIXEL(format),
                                             view.pitch * sizeof(Pixel), format),
          SDL_FreeSurface};
}

template <class Pixel>
PixmanImage pixman_image(rb::View<Pixel> view, pixman_format_code_t format) {
  return {pixman_image_create_bits(format, view.width, view.height,
                                   reinterpret_cast<std::uint32_t*>(view.pixels), view.pitch * sizeof(Pixel)),
          pixman_image_unref};
}

inline PixmanImage pixman_color(pixman_color_t color) {
  return {pixman_image_create_solid_fill(&color), pixman_image_unref};
}

inline Peer sdl_blit(const char* name, const SdlImage& source, const SdlImage& target, rb::Rect area) {
  // The lower calls skip SDL's clipping, which ours does.
  const auto blit = source->w == area.width ? SDL_LowerBlit : SDL_LowerBlitScaled;
  return {name, [=] {
            SDL_Rect from = {0, 0, source->w, source->h}, to = {area.x, area.y, area.width, area.height};
            if (blit(source.get(), &from, target.get(), &to) != 0) throw std::runtime_error(SDL_GetError());
          }};
}

inline Peer pixman_composite(pixman_op_t operation, const PixmanImage& source, const PixmanImage& mask,
                             const PixmanImage& target, rb::Rect area) {
  return {"pixman", [=] {
            pixman_image_composite32(operation, source.get(), mask.get(), target.get(), 0, 0, 0, 0, area.x,
                                     area.y, area.width, area.height);
          }};
}

/// Stretches `image` over `area` with the nearest filter.
inline PixmanImage stretched(const PixmanImage& image, rb::Rect area) {
  pixman_transform_t transform;
  pixman_transform_init_scale(&transform, pixman_fixed_1 * pixman_image_get_width(image.get()) / area.width,
                              pixman_fixed_1 * pixman_image_get_height(image.get()) / area.height);
  pixman_image_set_transform(image.get(), &transform);
  pixman_image_set_filter(image.get(), PIXMAN_FILTER_NEAREST, nullptr, 0);
  return image;
}

}  // namespace bench

#include "host/sdl_screen.hpp"

#include <algorithm>

#include "rasterbeat/core/error.hpp"
#include "rasterbeat/gfx/convert.hpp"

namespace rb {
namespace {

template <class Thing>
Thing* created(Thing* thing) {
  if (thing == nullptr) throw Error("cannot open a window", SDL_GetError());
  return thing;
}

int first_zoom(Size picture) {
  SDL_Rect desktop{};
  SDL_GetDisplayUsableBounds(0, &desktop);
  constexpr int most_percent = 85;
  return std::max(
      1, std::min(desktop.w * most_percent / picture.width, desktop.h * most_percent / picture.height) / 100);
}

}  // namespace

Screen::Screen(const Picture& first, const WindowOptions& options) {
  const Size size = first.shown_size();
  const int zoom = first_zoom(size);
  window_.reset(created(SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED,
                                         SDL_WINDOWPOS_CENTERED, size.width * zoom, size.height * zoom,
                                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)));
  // Whoever has told SDL to keep away from the graphics driver means the renderer too.
  const bool accelerated = SDL_GetHintBoolean(SDL_HINT_FRAMEBUFFER_ACCELERATION, SDL_TRUE) == SDL_TRUE;
  const Uint32 vsync = options.frame_cap == 0 ? SDL_RENDERER_PRESENTVSYNC : 0;
  renderer_.reset(
      created(SDL_CreateRenderer(window_.get(), -1, accelerated ? vsync : Uint32{SDL_RENDERER_SOFTWARE})));
  SDL_RenderSetLogicalSize(renderer_.get(), size.width, size.height);
  texture_ = created(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_XRGB8888, SDL_TEXTUREACCESS_STREAMING,
                                       first.pixels.width, first.pixels.height));
}

void Screen::draw(const Picture& picture) {
  void* pixels = nullptr;
  int pitch_bytes = 0;
  if (SDL_LockTexture(texture_, nullptr, &pixels, &pitch_bytes) == 0) {
    to_xrgb8888(
        {static_cast<std::uint32_t*>(pixels), picture.pixels.width, picture.pixels.height, pitch_bytes / 4},
        picture.pixels);
    SDL_UnlockTexture(texture_);
  }
  SDL_RenderClear(renderer_.get());
  SDL_RenderCopy(renderer_.get(), texture_, nullptr, nullptr);
  SDL_RenderFlush(renderer_.get());
}

void Screen::toggle_full_screen() {
  const bool full = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
  SDL_SetWindowFullscreen(window_.get(), full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

bool Screen::has_vsync() const {
  SDL_RendererInfo renderer{};
  SDL_GetRendererInfo(renderer_.get(), &renderer);
  return (renderer.flags & SDL_RENDERER_PRESENTVSYNC) != 0;
}

int Screen::refresh_rate() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
  return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

}  // namespace rb

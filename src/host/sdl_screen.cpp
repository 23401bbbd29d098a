#include "host/sdl_screen.hpp"

#include <algorithm>
#include <cmath>

#include "rasterbeat/core/error.hpp"
#include "rasterbeat/core/text.hpp"
#include "rasterbeat/gfx/convert.hpp"

namespace rb {
namespace {

// The window's shape until there is a picture.
constexpr Size usual_picture{640, 360};

template <class Thing>
Thing* created(Thing* thing) {
  if (thing == nullptr) throw Error("cannot open a window", SDL_GetError());
  return thing;
}

// The largest rectangle of `picture`'s shape in the middle of `room`.
SDL_Rect fitted(Size picture, Size room) {
  const int width = std::clamp(room.height * picture.width / picture.height, 1, room.width);
  const int height = std::clamp(room.width * picture.height / picture.width, 1, room.height);
  return {(room.width - width) / 2, (room.height - height) / 2, width, height};
}

// In the window's units, of which each has `density` pixels.
Size first_size(Size picture, double density) {
  if (picture.width <= 0 || picture.height <= 0) picture = usual_picture;
  SDL_Rect desktop{0, 0, picture.width, picture.height};
  SDL_GetDisplayUsableBounds(0, &desktop);
  constexpr double most_of_desktop = 0.85;
  const double most = density * std::min(1.0 * desktop.w / picture.width, 1.0 * desktop.h / picture.height);
  const double zoom = most < 1 ? most : std::max(1.0, std::floor(most * most_of_desktop));
  return {static_cast<int>(std::ceil(picture.width * zoom / density)),
          static_cast<int>(std::ceil(picture.height * zoom / density))};
}

}  // namespace

Screen::Screen(const WindowOptions& options) : options_(options) {
  const Size size = first_size(usual_picture, 1);
  window_.reset(created(SDL_CreateWindow(
      printable(options.title).c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
      size.height, SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)));
  // Whoever has told SDL to keep away from the graphics driver means the renderer too.
  const bool use_driver = SDL_GetHintBoolean(SDL_HINT_FRAMEBUFFER_ACCELERATION, SDL_TRUE) == SDL_TRUE;
  renderer_.reset(created(SDL_CreateRenderer(window_.get(), -1, use_driver ? 0 : SDL_RENDERER_SOFTWARE)));
  SDL_SetRenderDrawColor(renderer_.get(), 0, 0, 0, SDL_ALPHA_OPAQUE);
  SDL_RendererInfo renderer{};
  SDL_GetRendererInfo(renderer_.get(), &renderer);
  // In software SDL only mimics vsync, by sleeping when it could be fetching events.
  accelerated_ = (renderer.flags & SDL_RENDERER_ACCELERATED) != 0;
  if (has_vsync()) SDL_RenderSetVSync(renderer_.get(), 1);
}

void Screen::open(const Picture& first, const WindowOptions& options) {
  const Size now = window_size();
  const Size wanted = first_size(first.shown_size(), 1.0 * size().width / now.width);
  if (wanted != now) {
    SDL_SetWindowSize(window_.get(), wanted.width, wanted.height);
    SDL_SetWindowPosition(window_.get(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
  }
  options_.full_screen = false;  // It had to wait, so that leaving it returns to this size.
  follow(options);
  SDL_ShowWindow(window_.get());
}

void Screen::follow(const WindowOptions& options) {
  if (options == options_) return;
  if (options.title != options_.title) SDL_SetWindowTitle(window_.get(), printable(options.title).c_str());
  if (options.full_screen != options_.full_screen) set_full_screen(options.full_screen);
  if (options.vsync != options_.vsync && accelerated_) SDL_RenderSetVSync(renderer_.get(), options.vsync);
  options_ = options;
}

void Screen::set_full_screen(bool full) {
  SDL_SetWindowFullscreen(window_.get(), full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Screen::toggle_full_screen() {
  set_full_screen((SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) == 0);
}

void Screen::drop_textures() {
  picture_ = {};
  enlarged_ = {};
}

// Null if the device has none to give, which may pass.
SDL_Texture* Screen::sized(Texture& texture, Size size, SDL_TextureAccess access) {
  if (!texture.handle || texture.size != size) {
    texture.handle.reset(
        SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_XRGB8888, access, size.width, size.height));
    texture.size = size;
  }
  return texture.handle.get();
}

// At a zoom that is not whole, repeating pixels makes some wider than others. So they are repeated up to the
// next whole zoom and filtered down from there, which softens only their seams.
SDL_Texture* Screen::enlarged(SDL_Texture* source) {
  const auto [width, height] = picture_.size;
  const Size whole{(place_.w + width - 1) / width * width, (place_.h + height - 1) / height * height};
  SDL_SetTextureScaleMode(source, SDL_ScaleModeNearest);
  if (whole == Size{place_.w, place_.h}) return source;
  SDL_Texture* target = sized(enlarged_, whole, SDL_TEXTUREACCESS_TARGET);
  if (target == nullptr || SDL_SetRenderTarget(renderer_.get(), target) != 0) return source;
  SDL_RenderCopy(renderer_.get(), source, nullptr, nullptr);
  SDL_SetRenderTarget(renderer_.get(), nullptr);
  SDL_SetTextureScaleMode(target, SDL_ScaleModeLinear);
  return target;
}

void Screen::draw(const Picture& picture) {
  SDL_RenderClear(renderer_.get());
  SDL_Texture* texture = sized(picture_, picture.pixels.size(), SDL_TEXTUREACCESS_STREAMING);
  void* pixels = nullptr;
  int pitch_bytes = 0;
  if (texture == nullptr || SDL_LockTexture(texture, nullptr, &pixels, &pitch_bytes) != 0) return;
  to_xrgb8888(
      {static_cast<std::uint32_t*>(pixels), picture.pixels.width, picture.pixels.height, pitch_bytes / 4},
      picture.pixels);
  SDL_UnlockTexture(texture);
  place_ = fitted(picture.shown_size(), size());
  texture = enlarged(texture);
  SDL_RenderCopy(renderer_.get(), texture, nullptr, &place_);
  SDL_RenderFlush(renderer_.get());
}

Size Screen::window_size() const {
  Size size;
  SDL_GetWindowSize(window_.get(), &size.width, &size.height);
  return {std::max(size.width, 1), std::max(size.height, 1)};
}

Size Screen::size() const {
  Size size;
  SDL_GetRendererOutputSize(renderer_.get(), &size.width, &size.height);
  return {std::max(size.width, 1), std::max(size.height, 1)};
}

bool Screen::visible() const {
  return (SDL_GetWindowFlags(window_.get()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) == 0;
}

Point Screen::pixel_at(Point in_window) const {
  if (SDL_RectEmpty(&place_) == SDL_TRUE) return {};
  const Size units = window_size(), pixels = size();
  const double x = (in_window.x + 0.5) * pixels.width / units.width - place_.x;
  const double y = (in_window.y + 0.5) * pixels.height / units.height - place_.y;
  return {static_cast<int>(std::floor(x * picture_.size.width / place_.w)),
          static_cast<int>(std::floor(y * picture_.size.height / place_.h))};
}

int Screen::refresh_rate() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
  return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

}  // namespace rb

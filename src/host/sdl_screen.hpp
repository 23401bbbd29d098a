#pragma once

#include <SDL.h>

#include <memory>

#include "rasterbeat/host/window.hpp"

namespace rb {

/// A window that shows pictures as large as they fit, with crisp pixels.
class Screen {
 public:
  /// Opens at a whole multiple of `first`'s size. Later pictures must have the same size.
  Screen(const Picture& first, const WindowOptions& options);

  void draw(const Picture& picture);
  /// May wait for vsync.
  void present() { SDL_RenderPresent(renderer_.get()); }
  void toggle_full_screen();

  bool has_vsync() const;
  int refresh_rate() const;

 private:
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
  std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{nullptr, SDL_DestroyRenderer};
  SDL_Texture* texture_ = nullptr;  // The renderer owns it.
};

}  // namespace rb

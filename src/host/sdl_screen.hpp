#pragma once

#include <SDL.h>

#include <memory>

#include "rasterbeat/runtime/program.hpp"

namespace rb {

/// A window that shows pictures as large as they fit, with crisp and even pixels.
class Screen {
 public:
  /// The window stays hidden until `open`.
  explicit Screen(const WindowOptions& options);

  /// Shows the window, at a whole multiple of `first`'s size.
  void open(const Picture& first, const WindowOptions& options);
  /// Applies what differs from the last options.
  void follow(const WindowOptions& options);
  void toggle_full_screen();
  /// For when the graphics device was reset.
  void drop_textures();

  void draw(const Picture& picture);
  /// May wait for vsync.
  void present() { SDL_RenderPresent(renderer_.get()); }

  /// In the screen's own pixels, of which a dense screen has several to each of the window's units.
  Size size() const;
  bool visible() const;
  /// The pixel of the last picture that lies under a point of the window. It may be outside the picture.
  Point pixel_at(Point in_window) const;
  bool has_vsync() const { return accelerated_ && options_.vsync; }
  int refresh_rate() const;

 private:
  struct Texture {
    std::unique_ptr<SDL_Texture, decltype(&SDL_DestroyTexture)> handle{nullptr, SDL_DestroyTexture};
    Size size;
  };

  SDL_Texture* sized(Texture& texture, Size size, SDL_TextureAccess access);
  SDL_Texture* enlarged(SDL_Texture* source);
  void set_full_screen(bool full);
  Size window_size() const;

  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
  std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{nullptr, SDL_DestroyRenderer};
  Texture picture_, enlarged_;
  SDL_Rect place_{};  // Of the picture, in the screen's pixels.
  WindowOptions options_;
  bool accelerated_ = false;
};

}  // namespace rb

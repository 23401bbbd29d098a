#pragma once

#include <cstdint>
#include <optional>

#include "rasterbeat/gfx/sprite.hpp"

// All of these clip exactly, are safe at any position and size, and allocate nothing.
// The source must not share pixels with the part of the target that is drawn on.
namespace rb {

enum class Flip : std::uint8_t { none, horizontal, vertical, both };

/// How a sprite's pixels meet the surface. The defaults draw it as it is, with its own key and alpha.
struct BlitOptions {
  std::optional<Color> key;   ///< Source pixels of this colour are skipped. It replaces the sprite's key.
  std::optional<Color> tint;  ///< Paints this colour, with the source's blue channel as its coverage.
  Percent fade = 0;           ///< Weight of the destination: 0 shows the sprite, 100 hides it.
  Blend blend = Blend::over;
  Flip flip = Flip::none;
};

/// Draws `sprite` with its top left corner at `at`.
void blit(const Canvas& target, const SpriteView& sprite, Point at, const BlitOptions& options = {});

/// Stretches `sprite` over `area`. Each pixel shows the source pixel under its centre;
/// along a side of more than 32768 pixels, it may be that pixel's neighbour.
void blit_scaled(const Canvas& target, const SpriteView& sprite, Rect area, const BlitOptions& options = {});

/// Stretches one row of `sprite` over `width` pixels, as a track is drawn line by line.
inline void blit_row(const Canvas& target, const SpriteView& sprite, int row, Point at, int width,
                     const BlitOptions& options = {}) {
  blit_scaled(target, sprite.part({0, row, sprite.pixels.width, 1}), {at.x, at.y, width, 1}, options);
}

/// Draws what blit_scaled would, turned clockwise about the middle of `area`.
void blit_rotated(const Canvas& target, const SpriteView& sprite, Rect area, float degrees,
                  const BlitOptions& options = {});

}  // namespace rb

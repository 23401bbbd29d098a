#pragma once

#include <array>
#include <cstdint>

#include "gfx/stretch.hpp"
#include "rasterbeat/gfx/sprite.hpp"

// The inner loops of drawing. Everything is clipped before it gets here, and no target is empty.
namespace rb::kernels {

/// BlitOptions, with the sprite's own key filled in.
struct Ink {
  bool keyed = false, tinted = false;
  Color key = 0, tint = 0;
  int opacity = full_weight;
  Blend blend = Blend::over;

  bool covers() const { return !tinted && opacity == full_weight && blend == Blend::over; }
};

/// Source pixels, one for each of the target's. A pitch may be zero or negative.
struct Source {
  const Color* pixels = nullptr;
  std::ptrdiff_t pitch = 0;
  const std::uint8_t* alpha = nullptr;
  std::ptrdiff_t alpha_pitch = 0;
};

void draw(const SurfaceView& target, const Source& source, const Ink& ink);

/// Draws only the spans of `sprite`, whose pixel `corner` is the first of `source`.
void draw_spans(const SurfaceView& target, const Source& source, const Ink& ink, const Sprite& sprite,
                Point corner);

void paint(const SurfaceView& target, Color color, int opacity, Blend blend);

/// The widest target of draw_scaled.
inline constexpr int strip_width = 2048;

/// Draws the pixels of `sprite` that `across` and `down` pick.
void draw_scaled(const SurfaceView& target, const SpriteView& sprite, const Stretch& across,
                 const Stretch& down, const Ink& ink);

/// A piece of a stretched or turned sprite, on its way to draw().
struct Tile {
  static constexpr int area = 2 * strip_width;
  alignas(64) std::array<Color, area> pixels;
  std::array<std::uint8_t, area> alpha;
};

}  // namespace rb::kernels

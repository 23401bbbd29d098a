#pragma once

#include <cstdint>
#include <optional>

#include "gfx/stepper.hpp"
#include "rasterbeat/gfx/sprite.hpp"

// The inner loops of drawing. Everything is clipped before it gets here, and no target is empty.
namespace rb::kernels {

/// BlitOptions, with the sprite's own key filled in.
struct Ink {
  std::optional<Color> key, tint;
  int opacity = full_weight;
  Blend blend = Blend::over;

  bool covers() const { return !tint && opacity == full_weight && blend == Blend::over; }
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

inline constexpr int max_resampled_width = 1024;

/// Copies the pixels of `source` that `across` and `down` pick.
void resample(const SurfaceView& target, const ConstSurfaceView& source, const Stretch& across,
              const Stretch& down);

}  // namespace rb::kernels

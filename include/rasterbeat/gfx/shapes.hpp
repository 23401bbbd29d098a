#pragma once

#include "rasterbeat/gfx/surface.hpp"

// All of these clip exactly, touch each pixel once, and allocate nothing.
namespace rb {

/// A Color is a solid Paint. `{color, 60}` is translucent, and `{color, 0, Blend::add}` is light.
struct Paint {
  Color color;
  Percent fade;  ///< Weight of the destination: 0 shows the paint, 100 hides it.
  Blend blend;

  constexpr Paint(Color its_color, Percent its_fade = 0, Blend its_blend = Blend::over)
      : color(its_color), fade(its_fade), blend(its_blend) {}
};

void fill(const Canvas& target, Paint paint);
void fill_rect(const Canvas& target, Rect area, Paint paint);

/// The border lies inside `area`.
void draw_rect(const Canvas& target, Rect area, Paint paint, int thickness = 1);

enum class Axis : std::uint8_t { vertical, horizontal };

/// Runs from `first` at the top or left to `last`, dithered so that it shows no bands.
void fill_gradient(const Canvas& target, Rect area, Color first, Color last, Axis axis = Axis::vertical);

/// Includes both ends, and is the same in either direction. Thickness is measured along the shorter axis.
void draw_line(const Canvas& target, Point from, Point to, Paint paint, int thickness = 1);

/// Covers the pixels less than `radius` + 1/2 from `centre`.
void fill_circle(const Canvas& target, Point centre, int radius, Paint paint);

/// The outermost `thickness` pixels of fill_circle's disc.
void draw_circle(const Canvas& target, Point centre, int radius, Paint paint, int thickness = 1);

/// Covers the pixels whose centres lie in the ellipse that fits `area`.
void fill_ellipse(const Canvas& target, Rect area, Paint paint);

}  // namespace rb

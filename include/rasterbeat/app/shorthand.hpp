#pragma once

#include "rasterbeat/gfx/surface.hpp"

// For programs that reckon in fractions.
namespace rb {

inline constexpr Color black = 0x0000, white = 0xFFFF;
/// The usual key for a sprite's clear pixels.
inline constexpr Color magenta = rgb(0xFF00FF);

/// The nearest pixel. Any values are safe.
Point point(double x, double y);

/// Each edge goes to the nearest pixel, so rectangles that touch leave no gap. Any values are safe.
Rect rect(double x, double y, double width, double height);

/// A colour of the rainbow: red at 0, green at 1/3, blue at 2/3, and round again. The others run from 0 to 1.
Color hue(double turns, double saturation = 0.7, double brightness = 1);

/// `from` at a share of 0, and `to` at 1.
Color between(Color from, Color to, double share);

}  // namespace rb

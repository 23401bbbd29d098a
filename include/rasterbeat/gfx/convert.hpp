#pragma once

#include <cstdint>

#include "rasterbeat/gfx/palette.hpp"
#include "rasterbeat/gfx/surface.hpp"

// Pixels on the way in and out. Each function converts as much as both views hold, and allocates nothing.
namespace rb {

/// To 0xFFRRGGBB, with the values of channels().
void to_xrgb8888(View<std::uint32_t> target, ConstSurfaceView source);
void from_xrgb8888(SurfaceView target, View<const std::uint32_t> source);

/// These two may convert in place.
void to_rgb555(View<std::uint16_t> target, ConstSurfaceView source);
void from_rgb555(SurfaceView target, View<const std::uint16_t> source);

/// To one palette index for each pixel, dithered as quantise() does for idx4 and cpc.
void to_indices(View<std::uint8_t> target, ConstSurfaceView source, const Palette& palette);
/// Only an index's low four bits count.
void from_indices(SurfaceView target, View<const std::uint8_t> source, const Palette& palette);

/// From two indices in each byte, the left pixel in the low four bits. `source.width` counts bytes.
void from_nibbles(SurfaceView target, View<const std::uint8_t> source, const Palette& palette);

enum class Turn : std::uint8_t { clockwise, anticlockwise };

/// A last quarter turn, for a screen that is mounted upright. Throws unless `target` has the turned size.
void turn(SurfaceView target, ConstSurfaceView source, Turn direction);

}  // namespace rb

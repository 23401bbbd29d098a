#pragma once

#include "rasterbeat/gfx/palette.hpp"
#include "rasterbeat/gfx/surface.hpp"

// The kernels behind quantise(). They are in convert.cpp.
namespace rb {

void dither_to_rgb333(SurfaceView frame);

/// By brightness alone.
void dither_to_two(SurfaceView frame, Color dark, Color bright);

void dither_to_palette(SurfaceView frame, const Palette& palette);

}  // namespace rb

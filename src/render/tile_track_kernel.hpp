#pragma once

#include <cstdint>

#include "rasterbeat/gfx/color.hpp"

namespace rb {

/// Positions along a row of texels count this many to a texel.
inline constexpr int whole_texel = 1 << 16;

/// How far past the last texel that it shows `magnify_row` may read.
inline constexpr int magnify_overrun = 8;

/// Pixel n becomes the texel at `start` + n * `step`, give or take 1/2048 of one. `step` is a texel at most.
/// Unlike blit_row it starts between texels, without which a texture would wobble from line to line.
void magnify_row(Color* pixels, int count, const Color* texels, std::int64_t start, int step);

}  // namespace rb

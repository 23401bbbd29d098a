#pragma once

#include <algorithm>
#include <cstdint>

#include "rasterbeat/gfx/surface.hpp"

namespace rb {

/// The part of `clip` between these edges, which may lie beyond what an int holds.
inline Rect within(Rect clip, std::int64_t left, std::int64_t top, std::int64_t right, std::int64_t bottom) {
  left = std::max<std::int64_t>(left, clip.x);
  top = std::max<std::int64_t>(top, clip.y);
  right = std::min<std::int64_t>(right, clip.x + clip.width);
  bottom = std::min<std::int64_t>(bottom, clip.y + clip.height);
  if (right <= left || bottom <= top) return {};
  return {static_cast<int>(left), static_cast<int>(top), static_cast<int>(right - left),
          static_cast<int>(bottom - top)};
}

/// The pixels of an area that is already clipped.
inline SurfaceView pixels_of(const Canvas& target, Rect shown) {
  return {&target.view().at(shown.x, shown.y), shown.width, shown.height, target.view().pitch};
}

}  // namespace rb

#pragma once

#include <cstddef>
#include <vector>

#include "rasterbeat/gfx/color.hpp"

namespace rb {

struct Point {
  int x = 0, y = 0;
  friend bool operator==(Point, Point) = default;
};

struct Size {
  int width = 0, height = 0;
  friend bool operator==(Size, Size) = default;
};

struct Rect {
  int x = 0, y = 0, width = 0, height = 0;
  friend bool operator==(Rect, Rect) = default;
};

/// Pixels that someone else owns.
template <class Pixel>
struct View {
  Pixel* pixels = nullptr;
  int width = 0, height = 0;
  std::ptrdiff_t pitch = 0;  ///< Pixels from one row to the next.

  Size size() const { return {width, height}; }
  Pixel* row(int y) const { return pixels + y * pitch; }
  Pixel& at(int x, int y) const { return row(y)[x]; }
  operator View<const Pixel>() const { return {pixels, width, height, pitch}; }
};

using SurfaceView = View<Color>;
using ConstSurfaceView = View<const Color>;

/// An image that owns its pixels.
class Surface {
 public:
  Surface() = default;
  explicit Surface(Size size, Color fill = 0)
      : size_(size), pixels_(static_cast<std::size_t>(size.width) * size.height, fill) {}

  Size size() const { return size_; }
  SurfaceView view() { return {pixels_.data(), size_.width, size_.height, size_.width}; }
  ConstSurfaceView view() const { return {pixels_.data(), size_.width, size_.height, size_.width}; }
  operator SurfaceView() { return view(); }
  operator ConstSurfaceView() const { return view(); }

 private:
  Size size_;
  std::vector<Color> pixels_;
};

}  // namespace rb

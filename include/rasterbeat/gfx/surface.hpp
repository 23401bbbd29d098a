#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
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

/// What two rectangles share: all zero if they do not meet. Any values are safe.
constexpr Rect overlap(Rect first, Rect second) {
  const int x = std::max(first.x, second.x), y = std::max(first.y, second.y);
  const auto right = std::min(std::int64_t{first.x} + first.width, std::int64_t{second.x} + second.width);
  const auto bottom = std::min(std::int64_t{first.y} + first.height, std::int64_t{second.y} + second.height);
  if (right <= x || bottom <= y) return {};
  return {x, y, static_cast<int>(right - x), static_cast<int>(bottom - y)};
}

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
  Rect bounds() const { return {0, 0, width, height}; }

  /// The part of `area` that lies inside, with its own corner at 0, 0.
  View part(Rect area) const {
    area = overlap(area, bounds());
    return {row(area.y) + area.x, area.width, area.height, pitch};
  }
};

using SurfaceView = View<Color>;
using ConstSurfaceView = View<const Color>;

namespace detail {

// Vector loads and stores are quickest when a list starts on a cache line.
template <class Item>
struct LineAllocator {
  using value_type = Item;
  static constexpr std::align_val_t line{64};
  Item* allocate(std::size_t count) { return static_cast<Item*>(::operator new(count * sizeof(Item), line)); }
  void deallocate(Item* items, std::size_t /*count*/) { ::operator delete(items, line); }
  bool operator==(const LineAllocator&) const = default;
};

}  // namespace detail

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
  std::vector<Color, detail::LineAllocator<Color>> pixels_;
};

/// What every drawing function draws on. A Surface or a SurfaceView becomes one by itself.
/// `Canvas(frame, clip)` keeps the frame's coordinates, and changes no pixel outside `clip`.
class Canvas {
 public:
  Canvas(SurfaceView view) : view_(view), clip_(view.bounds()) {}
  Canvas(Surface& surface) : Canvas(surface.view()) {}
  Canvas(const Canvas& whole, Rect clip) : view_(whole.view_), clip_(overlap(clip, whole.clip_)) {}

  const SurfaceView& view() const { return view_; }
  const Rect& clip() const { return clip_; }

 private:
  SurfaceView view_;
  Rect clip_;
};

}  // namespace rb

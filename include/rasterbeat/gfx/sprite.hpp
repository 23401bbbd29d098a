#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "rasterbeat/gfx/surface.hpp"

namespace rb {

class Sprite;

/// What a blit draws from. A Sprite, a Surface or a view of one becomes one by itself.
struct SpriteView {
  ConstSurfaceView pixels;
  View<const std::uint8_t> alpha;  ///< 0 is clear and 255 solid. Empty, or the size of `pixels`.
  std::optional<Color> key;        ///< Pixels of this colour are clear.
  const Sprite* sprite = nullptr;  ///< The Sprite that this is a part of, if any,
  Point corner;                    ///< and where in it.

  SpriteView() = default;
  SpriteView(ConstSurfaceView view) : pixels(view) {}
  SpriteView(SurfaceView view) : pixels(view) {}
  SpriteView(const Surface& surface) : pixels(surface.view()) {}
  SpriteView(const Sprite& whole);

  Size size() const { return pixels.size(); }

  /// A source rectangle: the part of `area` that lies inside.
  SpriteView part(Rect area) const;

  /// A cell of a sprite sheet, counted from 0 in reading order. Empty if there is no such cell.
  SpriteView cell(Size cell_size, int index) const;
};

/// A finished image that knows where it is clear, so that blits skip those parts and copy the solid ones.
class Sprite {
 public:
  /// A stretch of row `y`, from `begin` up to `end`. What lies between spans is clear.
  struct Span {
    int y = 0, begin = 0, end = 0;
    bool solid = false;
  };

  Sprite() = default;
  /// Pixels of colour `key` are clear. `alpha` is empty or has a value for each pixel, or else this throws.
  explicit Sprite(Surface pixels, std::optional<Color> key = {}, std::vector<std::uint8_t> alpha = {});

  Size size() const { return pixels_.size(); }
  const Surface& pixels() const { return pixels_; }
  std::optional<Color> key() const { return key_; }
  /// Empty if the image has no alpha.
  View<const std::uint8_t> alpha() const;

  SpriteView part(Rect area) const { return SpriteView(*this).part(area); }
  SpriteView cell(Size cell_size, int index) const { return SpriteView(*this).cell(cell_size, index); }

  /// The spans of `count` rows that the sprite has, in reading order.
  std::span<const Span> spans(int first_row, int count) const {
    return {spans_.data() + row_starts_[first_row], spans_.data() + row_starts_[first_row + count]};
  }

 private:
  Surface pixels_;
  std::optional<Color> key_;
  std::vector<std::uint8_t> alpha_;
  std::vector<Span> spans_;
  std::vector<int> row_starts_;
};

inline View<const std::uint8_t> Sprite::alpha() const {
  if (alpha_.empty()) return {};
  return {alpha_.data(), size().width, size().height, size().width};
}

inline SpriteView::SpriteView(const Sprite& whole)
    : pixels(whole.pixels().view()), alpha(whole.alpha()), key(whole.key()), sprite(&whole) {}

}  // namespace rb

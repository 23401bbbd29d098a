#include "rasterbeat/gfx/sprite.hpp"

#include <utility>

#include "rasterbeat/core/error.hpp"

namespace rb {
namespace {

// Drawing across a narrower gap is cheaper than starting another span.
constexpr int narrowest_gap = 48;

void find_spans(const SpriteView& image, int y, std::vector<Sprite::Span>& spans) {
  const std::size_t first = spans.size();
  for (int x = 0; x < image.pixels.width; ++x) {
    const int alpha = image.alpha.pixels ? image.alpha.at(x, y) : 255;
    if (alpha == 0 || image.pixels.at(x, y) == image.key) continue;
    if (spans.size() == first || x - spans.back().end >= narrowest_gap) spans.push_back({y, x, x, true});
    Sprite::Span& span = spans.back();
    span.solid = span.solid && span.end == x && alpha == 255;
    span.end = x + 1;
  }
}

}  // namespace

Sprite::Sprite(Surface pixels, std::optional<Color> key, std::vector<std::uint8_t> alpha)
    : pixels_(std::move(pixels)), key_(key), alpha_(std::move(alpha)), row_starts_{0} {
  if (!alpha_.empty() && alpha_.size() != static_cast<std::size_t>(size().width) * size().height) {
    throw Error("a sprite's alpha needs one value for each pixel");
  }
  const SpriteView image = *this;
  for (int y = 0; y < size().height; ++y) {
    find_spans(image, y, spans_);
    row_starts_.push_back(static_cast<int>(spans_.size()));
  }
}

SpriteView SpriteView::part(Rect area) const {
  area = overlap(area, pixels.bounds());
  SpriteView result = *this;
  result.pixels = pixels.part(area);
  result.alpha = alpha.part(area);
  result.corner = {corner.x + area.x, corner.y + area.y};
  return result;
}

SpriteView SpriteView::cell(Size cell_size, int index) const {
  if (cell_size.width <= 0 || cell_size.height <= 0 || index < 0) return {};
  const int columns = pixels.width / cell_size.width, rows = pixels.height / cell_size.height;
  if (columns == 0 || index / columns >= rows) return {};
  return part({index % columns * cell_size.width, index / columns * cell_size.height, cell_size.width,
               cell_size.height});
}

}  // namespace rb

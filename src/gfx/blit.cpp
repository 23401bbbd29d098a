#include "rasterbeat/gfx/blit.hpp"

#include <cmath>
#include <numbers>

#include "gfx/clip.hpp"
#include "gfx/kernels.hpp"

namespace rb {
namespace {

// On narrower sprites, testing every pixel is quicker than following spans.
constexpr int narrowest_for_spans = 96;

bool flips_x(Flip flip) { return flip == Flip::horizontal || flip == Flip::both; }
bool flips_y(Flip flip) { return flip == Flip::vertical || flip == Flip::both; }
bool is_empty(const SpriteView& sprite) { return sprite.pixels.width <= 0 || sprite.pixels.height <= 0; }

inline kernels::Ink ink_of(const SpriteView& sprite, const BlitOptions& options) {
  return {.keyed = options.key || sprite.key,
          .tinted = options.tint.has_value(),
          .key = options.key.value_or(sprite.key.value_or(0)),
          .tint = options.tint.value_or(0),
          .opacity = full_weight - weight_of(options.fade),
          .blend = options.blend};
}

/// Cuts `whole` into rectangles that a Tile holds.
template <class Visit>
void for_each_tile(Rect whole, const Visit& visit) {
  const int width = std::min(whole.width, kernels::Tile::area), height = kernels::Tile::area / width;
  for (int y = 0; y < whole.height; y += height) {
    for (int x = 0; x < whole.width; x += width) {
      visit(Rect{whole.x + x, whole.y + y, std::min(width, whole.width - x),
                 std::min(height, whole.height - y)});
    }
  }
}

}  // namespace

void blit(const Canvas& target, const SpriteView& sprite, Point at, const BlitOptions& options) {
  const Rect area = {at.x, at.y, sprite.pixels.width, sprite.pixels.height};
  if (options.flip != Flip::none) return blit_scaled(target, sprite, area, options);
  const Rect shown = overlap(area, target.clip());
  if (shown.width == 0) return;
  const int x = shown.x - at.x, y = shown.y - at.y;
  const kernels::Source source = {&sprite.pixels.at(x, y), sprite.pixels.pitch,
                                  sprite.alpha.pixels ? &sprite.alpha.at(x, y) : nullptr, sprite.alpha.pitch};
  const kernels::Ink ink = ink_of(sprite, options);
  if (shown.width >= narrowest_for_spans && sprite.sprite && (ink.keyed || source.alpha) &&
      (options.key ? options.key : sprite.key) == sprite.sprite->key()) {
    kernels::draw_spans(pixels_of(target, shown), source, ink, *sprite.sprite,
                        {sprite.corner.x + x, sprite.corner.y + y});
  } else {
    kernels::draw(pixels_of(target, shown), source, ink);
  }
}

void blit_scaled(const Canvas& target, const SpriteView& sprite, Rect area, const BlitOptions& options) {
  if (area.width == sprite.pixels.width && area.height == sprite.pixels.height &&
      options.flip == Flip::none) {
    return blit(target, sprite, {area.x, area.y}, options);
  }
  const Rect shown = overlap(area, target.clip());
  if (shown.width == 0 || is_empty(sprite)) return;
  const Stretch across(sprite.pixels.width, area.width, flips_x(options.flip));
  const Stretch down(sprite.pixels.height, area.height, flips_y(options.flip));
  for (int x = 0; x < shown.width; x += kernels::strip_width) {
    const Rect strip = {shown.x + x, shown.y, std::min(shown.width - x, kernels::strip_width), shown.height};
    kernels::draw_scaled(pixels_of(target, strip), sprite, across.from(strip.x - area.x),
                         down.from(strip.y - area.y), ink_of(sprite, options));
  }
}

void blit_rotated(const Canvas& target, const SpriteView& sprite, Rect area, float degrees,
                  const BlitOptions& options) {
  if (area.width <= 0 || area.height <= 0 || is_empty(sprite) || !std::isfinite(degrees)) return;
  const double radians = std::fmod(degrees, 360.0) * std::numbers::pi / 180;
  const double sine = std::sin(radians), cosine = std::cos(radians);
  const double middle_x = area.x + area.width / 2.0, middle_y = area.y + area.height / 2.0;
  const double reach_x = (std::abs(cosine) * area.width + std::abs(sine) * area.height) / 2 + 1;
  const double reach_y = (std::abs(sine) * area.width + std::abs(cosine) * area.height) / 2 + 1;
  const Rect shown =
      within(target.clip(), middle_x - reach_x, middle_y - reach_y, middle_x + reach_x, middle_y + reach_y);
  if (shown.width == 0) return;

  // A centre that lies on the edge between two source pixels must not be left to rounding.
  constexpr double nudge = 1e-7;
  const int width = sprite.pixels.width, height = sprite.pixels.height;
  const double scale_x = static_cast<double>(width) / area.width,
               scale_y = static_cast<double>(height) / area.height;
  const bool mirror_x = flips_x(options.flip), mirror_y = flips_y(options.flip);
  const kernels::Ink ink = ink_of(sprite, options);
  kernels::Tile tile;
  for_each_tile(shown, [&](Rect piece) {
    for (int y = 0, i = 0; y < piece.height; ++y) {
      const double down = piece.y + y + 0.5 - middle_y;
      const double row_u = down * sine * scale_x + width / 2.0 + nudge;
      const double row_v = down * cosine * scale_y + height / 2.0 + nudge;
      double across = piece.x + 0.5 - middle_x;
      for (int x = 0; x < piece.width; ++x, ++i, ++across) {
        const double u = row_u + across * (cosine * scale_x), v = row_v - across * (sine * scale_y);
        tile.pixels[i] = tile.alpha[i] = 0;
        if (u < 0 || v < 0 || u >= width || v >= height) continue;
        const int column = mirror_x ? width - 1 - static_cast<int>(u) : static_cast<int>(u);
        const int row = mirror_y ? height - 1 - static_cast<int>(v) : static_cast<int>(v);
        tile.pixels[i] = sprite.pixels.at(column, row);
        tile.alpha[i] = sprite.alpha.pixels ? sprite.alpha.at(column, row) : 255;
      }
    }
    kernels::draw(pixels_of(target, piece), {tile.pixels.data(), piece.width, tile.alpha.data(), piece.width},
                  ink);
  });
}

}  // namespace rb

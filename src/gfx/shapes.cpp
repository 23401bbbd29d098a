#include "rasterbeat/gfx/shapes.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "gfx/bayer.hpp"
#include "gfx/clip.hpp"
#include "gfx/kernels.hpp"
#include "gfx/stepper.hpp"

namespace rb {
namespace {

using Wide = std::int64_t;

int opacity_of(Paint paint) { return full_weight - weight_of(paint.fade); }

void fill_between(const Canvas& target, Wide left, Wide top, Wide right, Wide bottom, Paint paint) {
  const Rect shown = within(target.clip(), left, top, right, bottom);
  if (shown.width > 0) kernels::paint(pixels_of(target, shown), paint.color, opacity_of(paint), paint.blend);
}

/// How far a disc reaches to each side, `down` rows from its centre: -1 where it has no pixel.
Wide half_chord(Wide radius, Wide down) {
  if (std::abs(down) > radius) return -1;
  const Wide square = radius * radius + radius - down * down;
  auto root = static_cast<Wide>(std::sqrt(static_cast<double>(square)));
  // A double cannot hold every square of a huge disc.
  while (root * root > square) --root;
  while ((root + 1) * (root + 1) <= square) ++root;
  return root;
}

/// Fills the disc of `radius`, except for that of `hole`.
void fill_ring(const Canvas& target, Point centre, Wide radius, Wide hole, Paint paint) {
  const Rect shown = within(target.clip(), centre.x - radius, centre.y - radius, centre.x + radius + 1,
                            centre.y + radius + 1);
  for (Wide y = shown.y; y < shown.y + shown.height; ++y) {
    const Wide outer = half_chord(radius, y - centre.y), inner = half_chord(hole, y - centre.y);
    if (inner < 0) {
      fill_between(target, centre.x - outer, y, centre.x + outer + 1, y + 1, paint);
    } else {
      fill_between(target, centre.x - outer, y, centre.x - inner, y + 1, paint);
      fill_between(target, centre.x + inner + 1, y, centre.x + outer + 1, y + 1, paint);
    }
  }
}

/// The colours of a gradient, from its pixel `start` on.
class Ramp {
 public:
  Ramp(Color first, Color last, int length, int start)
      : first_(first), last_(last), weights_(Wide{start} * whole, whole, std::max(length - 1, 1)) {}

  void advance() { weight_ = static_cast<int>(weights_.next()); }

  Color dithered(int x, int y) const {
    const auto channel = [&](int shift, int mask) {
      const int fine = (first_ >> shift & mask) * (whole - weight_) + (last_ >> shift & mask) * weight_;
      return (fine + bayer(x, y) * (whole / bayer_levels)) / whole << shift;
    };
    return channel(11, 31) | channel(5, 63) | channel(0, 31);
  }

 private:
  static constexpr int whole = 1 << 16;
  Color first_, last_;
  Stepper weights_;
  int weight_ = 0;
};

constexpr int pattern_width = 128;
using Pattern = std::array<Color, pattern_width>;

void fill_downwards(const Canvas& target, Rect shown, Ramp ramp) {
  Pattern pattern;
  const int repeats = shown.width / pattern_width, rest = shown.width % pattern_width;
  for (int y = shown.y; y < shown.y + shown.height; ++y) {
    ramp.advance();
    std::array<Color, bayer_size> period;
    for (int x = 0; x < bayer_size; ++x) period[x] = ramp.dithered(shown.x + x, y);
    for (int x = 0; x < pattern_width; ++x) pattern[x] = period[x % bayer_size];
    // To the kernel, the repeats along one row are the rows of a block.
    Color* row = &target.view().at(shown.x, y);
    if (repeats > 0) kernels::draw({row, pattern_width, repeats, pattern_width}, {pattern.data()}, {});
    std::copy_n(pattern.begin(), rest, row + repeats * pattern_width);
  }
}

void fill_sideways(const Canvas& target, Rect shown, Ramp ramp) {
  std::array<Pattern, bayer_size> patterns;
  for (int left = shown.x; left < shown.x + shown.width; left += pattern_width) {
    const int width = std::min(pattern_width, shown.x + shown.width - left);
    for (int x = 0; x < width; ++x) {
      ramp.advance();
      for (int y = 0; y < bayer_size; ++y) patterns[y][x] = ramp.dithered(left + x, y);
    }
    for (int y = shown.y; y < shown.y + shown.height; ++y) {
      std::copy_n(patterns[y % bayer_size].begin(), width, &target.view().at(left, y));
    }
  }
}

}  // namespace

void fill(const Canvas& target, Paint paint) { fill_rect(target, target.clip(), paint); }

void fill_rect(const Canvas& target, Rect area, Paint paint) {
  fill_between(target, area.x, area.y, Wide{area.x} + area.width, Wide{area.y} + area.height, paint);
}

void draw_rect(const Canvas& target, Rect area, Paint paint, int thickness) {
  if (thickness <= 0) return;
  if (Wide{2} * thickness >= std::min(area.width, area.height)) return fill_rect(target, area, paint);
  const Wide left = area.x, top = area.y, right = left + area.width, bottom = top + area.height;
  fill_between(target, left, top, right, top + thickness, paint);
  fill_between(target, left, top + thickness, left + thickness, bottom - thickness, paint);
  fill_between(target, right - thickness, top + thickness, right, bottom - thickness, paint);
  fill_between(target, left, bottom - thickness, right, bottom, paint);
}

void fill_gradient(const Canvas& target, Rect area, Color first, Color last, Axis axis) {
  const Rect shown = overlap(area, target.clip());
  if (shown.width == 0) return;
  if (axis == Axis::vertical) {
    fill_downwards(target, shown, Ramp(first, last, area.height, shown.y - area.y));
  } else {
    fill_sideways(target, shown, Ramp(first, last, area.width, shown.x - area.x));
  }
}

void draw_line(const Canvas& target, Point from, Point to, Paint paint, int thickness) {
  Rect clip = target.clip();
  std::ptrdiff_t x_pitch = 1, y_pitch = target.view().pitch;
  // A steep line is a shallow one on the transposed surface.
  if (std::abs(Wide{to.y} - from.y) > std::abs(Wide{to.x} - from.x)) {
    from = {from.y, from.x};
    to = {to.y, to.x};
    clip = {clip.y, clip.x, clip.height, clip.width};
    std::swap(x_pitch, y_pitch);
  }
  if (from.x > to.x) std::swap(from, to);
  const Rect shown = within(clip, from.x, clip.y, Wide{to.x} + 1, clip.y + clip.height);
  if (shown.width == 0 || thickness <= 0) return;
  const std::uint64_t run = std::max<Wide>(Wide{to.x} - from.x, 1), rise = std::abs(Wide{to.y} - from.y);
  Stepper climb((Wide{shown.x} - from.x) * rise + run / 2, rise, run);
  const int opacity = opacity_of(paint);
  const Color light = mix(0, paint.color, opacity);
  for (int x = shown.x; x < shown.x + shown.width; ++x) {
    const Wide top = from.y + (to.y < from.y ? -climb.next() : climb.next()) - thickness / 2;
    const Wide bottom = std::min<Wide>(top + thickness, clip.y + clip.height);
    for (Wide y = std::max<Wide>(top, clip.y); y < bottom; ++y) {
      Color& pixel = target.view().pixels[x * x_pitch + y * y_pitch];
      pixel = paint.blend == Blend::add ? add_light(pixel, light) : mix(pixel, paint.color, opacity);
    }
  }
}

void fill_circle(const Canvas& target, Point centre, int radius, Paint paint) {
  fill_ring(target, centre, radius, -1, paint);
}

void draw_circle(const Canvas& target, Point centre, int radius, Paint paint, int thickness) {
  if (thickness > 0) fill_ring(target, centre, radius, Wide{radius} - thickness, paint);
}

void fill_ellipse(const Canvas& target, Rect area, Paint paint) {
  const Rect shown = overlap(area, target.clip());
  for (Wide y = shown.y; y < shown.y + shown.height; ++y) {
    // In half pixels from the middle, where the centres of pixels are whole numbers.
    const Wide height = area.height, down = 2 * (y - area.y) + 1 - height;
    const auto reach = static_cast<Wide>(
        area.width * std::sqrt(static_cast<double>(height * height - down * down)) / height);
    const Wide inset = (area.width - reach) / 2;
    fill_between(target, area.x + inset, y, area.x + (area.width - inset), y + 1, paint);
  }
}

}  // namespace rb

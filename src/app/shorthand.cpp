#include "rasterbeat/app/shorthand.hpp"

#include <cmath>

namespace rb {
namespace {

// Unlike std::clamp, this turns NaN into `low`.
double within(double low, double high, double value) { return value > low ? std::min(value, high) : low; }

int nearest_pixel(double place) { return static_cast<int>(std::floor(within(-1e9, 1e9, place) + 0.5)); }

}  // namespace

Point point(double x, double y) { return {nearest_pixel(x), nearest_pixel(y)}; }

Rect rect(double x, double y, double width, double height) {
  const Point first = point(x, y), last = point(x + width, y + height);
  return {first.x, first.y, last.x - first.x, last.y - first.y};
}

Color hue(double turns, double saturation, double brightness) {
  const auto channel = [=](double peak) {
    const double sixths_away = 6 * std::abs(std::remainder(turns - peak, 1));
    const double level = 1 - within(0, 1, saturation) * within(0, 1, sixths_away - 1);
    return nearest_pixel(255 * within(0, 1, brightness) * level);
  };
  return rgb(channel(0), channel(1.0 / 3), channel(2.0 / 3));
}

Color between(Color from, Color to, double share) {
  return mix(from, to, nearest_pixel(full_weight * within(0, 1, share)));
}

}  // namespace rb

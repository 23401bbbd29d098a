#include "modes/ride/curves.hpp"

#include <numeric>
#include <span>

namespace game::ride {
namespace {

Knots negated(Knots knots) {
  for (float& knot : knots) knot = -knot;
  return knots;
}

Knots over_windows(const Knots& knots, int reach, float (*summary)(std::span<const float>)) {
  const int count = static_cast<int>(knots.size());
  Knots result(count);
  for (int knot = 0; knot < count; ++knot) {
    result[knot] = summary(
        {knots.begin() + std::max(knot - reach, 0), knots.begin() + std::min(knot + reach + 1, count)});
  }
  return result;
}

float mean(std::span<const float> values) {
  return std::accumulate(values.begin(), values.end(), 0.0F) / static_cast<float>(values.size());
}

float highest(std::span<const float> values) { return std::ranges::max(values); }

}  // namespace

Knots slope_cover(Knots knots, float rise, float fall) {
  const int count = static_cast<int>(knots.size());
  for (int knot = 1; knot < count; ++knot) knots[knot] = std::max(knots[knot], knots[knot - 1] - fall);
  for (int knot = count - 2; knot >= 0; --knot) knots[knot] = std::max(knots[knot], knots[knot + 1] - rise);
  return knots;
}

Knots slope_limited(const Knots& knots, float rise, float fall) {
  Knots result = slope_cover(knots, rise, fall);
  // Upside down, a rise is a fall.
  const Knots under = negated(slope_cover(negated(knots), fall, rise));
  std::ranges::transform(result, under, result.begin(),
                         [](float high, float low) { return (high + low) / 2; });
  return result;
}

Knots blurred(const Knots& knots, int reach) {
  return over_windows(over_windows(knots, reach, mean), reach, mean);
}

Knots blurred_cover(const Knots& knots, int reach) {
  return blurred(over_windows(knots, 2 * reach, highest), reach);
}

}  // namespace game::ride

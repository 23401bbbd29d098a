#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "rasterbeat/core/time.hpp"

namespace game::ride {

/// Evenly spaced values.
using Knots = std::vector<float>;

inline float seconds(rb::SongTime time) { return static_cast<float>(rb::to_seconds(time)); }

/// 0 up to `from` and 1 from `to` on, which may lie either side of it.
inline float ramp(float value, float from, float to) {
  return std::clamp((value - from) / (to - from), 0.0F, 1.0F);
}

/// A ramp that starts and ends gently.
inline float smooth_ramp(float value, float from, float to) {
  const float share = ramp(value, from, to);
  return share * share * (3 - 2 * share);
}

/// The Catmull-Rom spline through `knots`, `share` of the way from `knot` to the next. It is level past both
/// ends, and at most half as steep again as the knots themselves.
inline float spline(const Knots& knots, std::int64_t knot, float share) {
  const auto at = [&](int step) {
    return knots[std::clamp<std::int64_t>(knot + step, 0, std::ssize(knots) - 1)];
  };
  const float start = at(0), before = at(-1) - start, end = at(1) - start, after = at(2) - start;
  const float square = 2 * before + 4 * end - after, cube = after - before - 3 * end;
  return start + share / 2 * (end - before + share * (square + share * cube));
}

/// The lowest curve that is nowhere under `knots`, and from one knot to the next goes up by at most `rise`
/// and down by at most `fall`.
Knots slope_cover(Knots knots, float rise, float fall);

/// A curve with those limits that is midway between the lowest over `knots` and the highest under them, so
/// that it neither leads nor lags.
Knots slope_limited(const Knots& knots, float rise, float fall);

/// A smooth mean of the knots up to twice `reach` away.
Knots blurred(const Knots& knots, int reach);

/// A blur that is nowhere under `knots`.
Knots blurred_cover(const Knots& knots, int reach);

}  // namespace game::ride

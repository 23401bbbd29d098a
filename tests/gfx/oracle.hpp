#pragma once

#include <gtest/gtest.h>

#include <array>
#include <climits>
#include <vector>

#include "rasterbeat/core/random.hpp"
#include "rasterbeat/gfx/surface.hpp"
#include "support/simd.hpp"

// Random scenes, and the plain arithmetic that one pixel must follow.
namespace test {

using rb::Color;
using Wide = std::int64_t;

inline std::array<int, 3> levels(Color color) { return {color >> 11, color >> 5 & 63, color & 31}; }

/// `top` on `below`, where `weight` is out of 256.
inline Color painted(Color below, Color top, int weight, rb::Blend blend) {
  std::array<int, 3> result = levels(below);
  for (int i = 0; i < 3; ++i) {
    const int light = levels(top)[i] * weight;
    result[i] = blend == rb::Blend::add ? std::min(result[i] + light / 256, i == 1 ? 63 : 31)
                                        : (result[i] * (256 - weight) + light) / 256;
  }
  return result[0] << 11 | result[1] << 5 | result[2];
}

inline int opacity(int fade) { return 256 - (std::clamp(fade, 0, 100) * 512 + 100) / 200; }

/// The 4x4 Bayer matrix, from its recursive definition.
inline int threshold(Wide x, Wide y) {
  const auto two_by_two = [](Wide column, Wide row) {
    return static_cast<int>((column + row) % 2 * 2 + row % 2);
  };
  return 4 * two_by_two(x, y) + two_by_two(x / 2, y / 2);
}

inline bool contains(rb::Rect area, Wide x, Wide y) {
  return x >= area.x && y >= area.y && x - area.x < area.width && y - area.y < area.height;
}

/// Mostly small, but now and then wide enough for the paths that long rows take.
inline rb::Size random_size(rb::Random& random) {
  if (random.percent(2)) return {random.between(2000, 4400), random.between(1, 4)};
  return {random.between(1, random.percent(30) ? 300 : 40), random.between(1, 24)};
}

/// On, near or (rarely) as far as can be from a side of this length.
inline int random_place(rb::Random& random, int length) {
  if (random.percent(2)) return random.percent(50) ? INT_MIN + random.below(9) : INT_MAX - random.below(9);
  return random.between(-length / 2 - 4, length / 2 + 4);
}

/// Random pixels with a random pitch, up or down. They end where their memory does, so that ASan sees a stray
/// access.
template <class Pixel>
class Noise {
 public:
  Noise(rb::Random& random, rb::Size size)
      : size_(size), pitch_(size.width + (random.percent(50) ? 0 : random.below(9))) {
    memory_.resize(pitch_ * (size.height - 1) + size.width);
    for (Pixel& pixel : memory_) pixel = static_cast<Pixel>(random.next());
    if (random.percent(10)) pitch_ = -pitch_;
  }

  rb::View<Pixel> view() {
    return {memory_.data() + (pitch_ < 0 ? -pitch_ * (size_.height - 1) : 0), size_.width, size_.height,
            pitch_};
  }

  /// Also compares what lies between the rows.
  testing::AssertionResult equals(const Noise& expected) const {
    const auto [ours, theirs] = std::ranges::mismatch(memory_, expected.memory_);
    if (ours == memory_.end()) return testing::AssertionSuccess();
    const auto index = ours - memory_.begin();
    return testing::AssertionFailure() << "column " << index % pitch_ << " of row " << index / pitch_
                                       << " is " << +*ours << ", not " << +*theirs;
  }

 private:
  rb::Size size_;
  std::ptrdiff_t pitch_;
  std::vector<Pixel> memory_;
};

/// A frame to draw on, with a clip.
struct Scene {
  Noise<Color> frame;
  rb::Rect clip;

  explicit Scene(rb::Random& random) : frame(random, random_size(random)), clip(frame.view().bounds()) {
    if (random.percent(50))
      clip = {random.between(-3, 9), random.between(-3, 5), random.below(clip.width + 9),
              random.below(clip.height + 9)};
  }

  rb::Point place(rb::Random& random) {
    return {random_place(random, frame.view().width), random_place(random, frame.view().height)};
  }

  /// Whether `draw(canvas)` gives `expected(x, y, below)` inside the clip, and changes nothing outside it.
  template <class Draw, class Expected>
  testing::AssertionResult holds(Draw draw, Expected expected) {
    Noise<Color> wanted = frame;
    const rb::SurfaceView view = wanted.view();
    for (int y = 0; y < view.height; ++y) {
      for (int x = 0; x < view.width; ++x) {
        if (contains(clip, x, y)) view.at(x, y) = expected(Wide{x}, Wide{y}, view.at(x, y));
      }
    }
    draw(rb::Canvas(frame.view(), clip));
    return frame.equals(wanted);
  }
};

/// Runs `check(random)`, which gives an AssertionResult, with each seed on each vector target.
template <class Check>
void for_all(int seeds, Check check) {
  on_every_target([&] {
    for (int seed = 0; seed < seeds; ++seed) {
      rb::Random random{rb::scramble(seed)};
      ASSERT_TRUE(check(random)) << "seed " << seed;
    }
  });
}

}  // namespace test

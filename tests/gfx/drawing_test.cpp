#include <cmath>
#include <numbers>

#include "oracle.hpp"
#include "rasterbeat/core/error.hpp"
#include "rasterbeat/gfx/blit.hpp"
#include "rasterbeat/gfx/shapes.hpp"

namespace test {
namespace {

using rb::Blend;
using rb::Canvas;
using rb::Flip;
using rb::Point;
using rb::Random;
using rb::Rect;

constexpr Color key = rb::rgb(128, 0, 128), white = 0xFFFF, red = 0xF800, blue = 0x001F;

/// A random source and random options, and what they do to one pixel.
class Brush {
 public:
  explicit Brush(Random& random) : loose_(random, random_size(random)), view_(loose_.view()) {
    if (random.percent(50)) make_sprite(random);
    if (random.percent(30)) {
      const Point corner = {random.below(view_.pixels.width), random.below(view_.pixels.height)};
      view_ = view_.part({corner.x, corner.y, random.between(1, 400), random.between(1, 30)});
    }
    if (random.percent(25)) options.key = random.percent(50) ? key : view_.pixels.at(0, 0);
    if (random.percent(25)) options.tint = random.next();
    if (random.percent(30)) options.fade = random.between(-5, 105);
    if (random.percent(15)) options.blend = Blend::add;
    if (random.percent(25)) options.flip = static_cast<Flip>(random.below(4));
  }

  const rb::SpriteView& view() const { return view_; }

  Color over(Color below, Wide x, Wide y) const {
    if (!contains(view_.pixels.bounds(), x, y)) return below;
    if (options.flip == Flip::horizontal || options.flip == Flip::both) x = view_.pixels.width - 1 - x;
    if (options.flip == Flip::vertical || options.flip == Flip::both) y = view_.pixels.height - 1 - y;
    const Color source = view_.pixels.at(x, y);
    if (source == (options.key ? options.key : view_.key)) return below;
    int weight = opacity(options.fade);
    if (view_.alpha.pixels) weight = weight * (view_.alpha.at(x, y) + view_.alpha.at(x, y) / 128) / 256;
    if (options.tint) weight = weight * (levels(source)[2] * 265 / 32) / 256;
    return painted(below, options.tint.value_or(source), weight, options.blend);
  }

  rb::BlitOptions options;

 private:
  /// Runs of solid, keyed, clear and translucent pixels, some long enough to part spans.
  void make_sprite(Random& random) {
    rb::Surface pixels(view_.size());
    std::vector<std::uint8_t> alpha;
    const int longest_run = random.percent(50) ? 4 : 150;
    for (int i = 0, run = 0, kind = 0; i < pixels.size().width * pixels.size().height; ++i, --run) {
      if (run == 0) {
        run = random.between(1, longest_run);
        kind = random.below(5);
      }
      pixels.view().pixels[i] = kind == 0 ? key : random.next();
      alpha.push_back(kind == 1 ? 0 : kind == 2 ? random.below(256) : 255);
    }
    if (random.percent(60)) alpha.clear();
    sprite_ = rb::Sprite(pixels, random.percent(70) ? std::optional(key) : std::nullopt, alpha);
    view_ = sprite_;
  }

  Noise<Color> loose_;
  rb::Sprite sprite_;
  rb::SpriteView view_;
};

Rect random_area(Random& random, Scene& scene) {
  const Point at = scene.place(random);
  const rb::Size size = random_size(random);
  return {at.x, at.y, size.width - random.below(3), size.height - random.below(3)};
}

TEST(Color, BlendsWithinOneLevelOfExactPercentages) {
  for (int fade = 0; fade <= 100; ++fade) {
    for (int source = 0; source < 64; ++source) {
      for (int below = 0; below < 64; ++below) {
        const int exact = (source * (100 - fade) + below * fade) / 100;
        const int error = std::abs(levels(rb::blend(source << 5, below << 5, fade))[1] - exact);
        ASSERT_LE(error, fade % 25 == 0 ? 0 : 1);
      }
    }
  }
  EXPECT_EQ(rb::rgb(255, 0, 255), 0xF81F);
  EXPECT_EQ(key, 0x8010);
  EXPECT_EQ(rb::blend(white, 0, 50), 0x7BEF);
  EXPECT_EQ(rb::blend(red, blue, 25), 0xB807);
  EXPECT_EQ(rb::blend(0, white, 100), white);
}

TEST(Blit, TakesATintsCoverageFromBlueAlone) {
  const auto tinted = [](Color mask, Color below, Color tint) {
    rb::Surface target({1, 1}, below);
    rb::blit(target, rb::Surface({1, 1}, mask), {}, {.tint = tint});
    return target.view().at(0, 0);
  };
  EXPECT_EQ(tinted(blue, 0, white), white);
  EXPECT_EQ(tinted(blue, white, 0), 0);
  EXPECT_EQ(tinted(0x0010, 0, red), 0x7800);
  EXPECT_EQ(tinted(0xFFE0, 0x07E0, red), 0x07E0);
}

TEST(Blit, MatchesTheOracle) {
  for_all(6000, [](Random& random) {
    Scene scene(random);
    const Brush brush(random);
    const Point at = scene.place(random);
    return scene.holds([&](const Canvas& target) { rb::blit(target, brush.view(), at, brush.options); },
                       [&](Wide x, Wide y, Color below) { return brush.over(below, x - at.x, y - at.y); });
  });
}

TEST(Blit, ScaledMatchesTheOracle) {
  for_all(6000, [](Random& random) {
    Scene scene(random);
    const Brush brush(random);
    const rb::Size size = brush.view().size();
    Rect area = random_area(random, scene);
    if (random.percent(60)) area.width = std::min(size.width * random.between(30, 300) / 100, 32768);
    return scene.holds(
        [&](const Canvas& target) { rb::blit_scaled(target, brush.view(), area, brush.options); },
        [&](Wide x, Wide y, Color below) {
          if (!contains(area, x, y)) return below;
          return brush.over(below, (2 * (x - area.x) + 1) * size.width / (2 * area.width),
                            (2 * (y - area.y) + 1) * size.height / (2 * area.height));
        });
  });
}

TEST(Blit, StretchesToTheLargestArea) {
  rb::Surface sprite({9, 1}, red), target({40, 2});
  sprite.view().at(8, 0) = blue;
  on_every_target([&] {
    const Rect area = {41 - INT_MAX, 3 - INT_MAX, INT_MAX, INT_MAX};
    rb::blit_scaled(target, sprite, area);
    EXPECT_EQ(target.view().at(39, 1), blue);
    rb::blit_scaled(target, sprite, area, {.flip = Flip::both});
    EXPECT_EQ(target.view().at(39, 1), red);
  });
}

TEST(Blit, StretchesOneRow) {
  rb::Surface tile({100, 100}), target({7, 1});
  for (int x = 0; x < 100; ++x) tile.view().at(x, 42) = x;
  rb::blit_row(target, tile, 42, {}, 7);
  rb::blit_row(target, tile, 100, {}, 7);  // There is no such row.
  EXPECT_EQ(std::vector(target.view().row(0), target.view().row(1)),
            (std::vector<Color>{7, 21, 35, 50, 64, 78, 92}));
}

TEST(Blit, RotatedMatchesTheOracle) {
  for_all(1500, [](Random& random) {
    Scene scene(random);
    const Brush brush(random);
    const Rect area = random_area(random, scene);
    const float degrees = random.percent(30) ? 90.F * random.between(-4, 4) : random.uniform(-720, 720);
    const long double radians = degrees * std::numbers::pi_v<long double> / 180;
    const long double sine = std::sin(radians), cosine = std::cos(radians);
    return scene.holds(
        [&](const Canvas& target) { rb::blit_rotated(target, brush.view(), area, degrees, brush.options); },
        [&](Wide x, Wide y, Color below) {
          if (area.width <= 0 || area.height <= 0) return below;
          const long double right = x - area.x + (1 - area.width) / 2.L,
                            down = y - area.y + (1 - area.height) / 2.L;
          const long double u = (right * cosine + down * sine) / area.width + 0.5L;
          const long double v = (down * cosine - right * sine) / area.height + 0.5L;
          return brush.over(below, std::floor(u * brush.view().size().width + 1e-7L),
                            std::floor(v * brush.view().size().height + 1e-7L));
        });
  });
}

TEST(Blit, TurnsClockwiseAndIgnoresAnAngleThatIsNoNumber) {
  rb::Surface arrow({3, 3}), target({3, 3}, white);
  arrow.view().at(1, 0) = red;
  rb::blit_rotated(target, arrow, {0, 0, 3, 3}, NAN);
  EXPECT_EQ(target.view().at(2, 1), white);
  rb::blit_rotated(target, arrow, {0, 0, 3, 3}, 90);
  EXPECT_EQ(target.view().at(2, 1), red);
}

TEST(Sprite, CutsCellsInReadingOrder) {
  const rb::Sprite sheet(rb::Surface({35, 20}));
  EXPECT_EQ(sheet.cell({10, 10}, 4).pixels.pixels, &sheet.pixels().view().at(10, 10));
  EXPECT_EQ(sheet.cell({10, 10}, 4).size(), (rb::Size{10, 10}));
  for (const int index : {-1, 6}) EXPECT_EQ(sheet.cell({10, 10}, index).size(), rb::Size{});
  EXPECT_EQ(sheet.cell({0, 10}, 0).size(), rb::Size{});
  EXPECT_THROW(rb::Sprite(rb::Surface({2, 2}), {}, {255}), rb::Error);
}

TEST(Sprite, AnEmptyOneDrawsNothing) {
  rb::Surface target({2, 2}, red);
  const rb::Sprite empty;
  rb::blit(target, empty, {});
  rb::blit_scaled(target, empty, {0, 0, 2, 2});
  rb::blit_rotated(target, empty, {0, 0, 2, 2}, 10);
  rb::blit(rb::SurfaceView{}, target, {});
  EXPECT_EQ(target.view().at(0, 0), red);
}

/// Checks that `draw(target, paint)` paints the pixels for which `inside(x, y)`, once each.
template <class Draw, class Inside>
testing::AssertionResult paints(Random& random, Scene& scene, Draw draw, Inside inside) {
  const rb::Paint paint = {static_cast<Color>(random.next()), random.percent(40) ? 0 : random.below(101),
                           random.percent(30) ? Blend::add : Blend::over};
  return scene.holds([&](const Canvas& target) { draw(target, paint); },
                     [&](Wide x, Wide y, Color below) {
                       return inside(x, y) ? painted(below, paint.color, opacity(paint.fade), paint.blend)
                                           : below;
                     });
}

TEST(Shapes, FillsMatchTheOracle) {
  for_all(1000, [](Random& random) {
    Scene scene(random);
    if (random.percent(20)) return paints(random, scene, rb::fill, [](Wide, Wide) { return true; });
    const Rect area = random_area(random, scene);
    return paints(
        random, scene, [&](const Canvas& target, rb::Paint paint) { rb::fill_rect(target, area, paint); },
        [&](Wide x, Wide y) { return contains(area, x, y); });
  });
}

TEST(Shapes, BordersMatchTheOracle) {
  for_all(500, [](Random& random) {
    Scene scene(random);
    const Rect area = random_area(random, scene);
    const int thickness = random.between(-1, 6);
    return paints(
        random, scene,
        [&](const Canvas& target, rb::Paint paint) { rb::draw_rect(target, area, paint, thickness); },
        [&](Wide x, Wide y) {
          const bool deep =
              contains(area, x - thickness, y - thickness) && contains(area, x + thickness, y + thickness);
          return thickness > 0 && contains(area, x, y) && !deep;
        });
  });
}

TEST(Shapes, CirclesMatchTheOracle) {
  for_all(1000, [](Random& random) {
    Scene scene(random);
    Point centre = scene.place(random);
    int radius = random.between(-2, 30);
    if (random.percent(10)) {
      radius = INT_MAX - random.below(1000);
      centre = {5 - radius, 3};
    }
    const int thickness = random.between(-1, 5);
    const bool filled = random.percent(40);
    const auto in_disc = [&](Wide x, Wide y, Wide size) {
      const __int128_t right = x - centre.x, down = y - centre.y, diameter = 2 * size + 1;
      return size >= 0 && 4 * (right * right + down * down) < diameter * diameter;
    };
    return paints(
        random, scene,
        [&](const Canvas& target, rb::Paint paint) {
          filled ? rb::fill_circle(target, centre, radius, paint)
                 : rb::draw_circle(target, centre, radius, paint, thickness);
        },
        [&](Wide x, Wide y) {
          return in_disc(x, y, radius) && (filled || !in_disc(x, y, Wide{radius} - thickness));
        });
  });
}

TEST(Shapes, EllipsesMatchTheOracle) {
  for_all(500, [](Random& random) {
    Scene scene(random);
    const Rect area = random_area(random, scene);
    return paints(
        random, scene, [&](const Canvas& target, rb::Paint paint) { rb::fill_ellipse(target, area, paint); },
        [&](Wide x, Wide y) {
          if (!contains(area, x, y)) return false;
          const Wide right = (2 * (x - area.x) + 1 - area.width) * area.height,
                     down = (2 * (y - area.y) + 1 - area.height) * area.width;
          const Wide reach = area.width * area.height;
          return right * right + down * down <= reach * reach;
        });
  });
}

bool on_line(Point from, Point to, int thickness, Wide x, Wide y) {
  const Wide run = Wide{to.x} - from.x, rise = Wide{to.y} - from.y;
  if (std::abs(rise) > std::abs(run)) return on_line({from.y, from.x}, {to.y, to.x}, thickness, y, x);
  if (run < 0) return on_line(to, from, thickness, x, y);
  if (x < from.x || x > to.x) return false;
  const auto climb =
      run == 0 ? 0 : static_cast<Wide>((2 * __int128_t{x - from.x} * std::abs(rise) + run) / (2 * run));
  const Wide top = from.y + (rise < 0 ? -climb : climb) - thickness / 2;
  return y >= top && y < top + thickness;
}

TEST(Shapes, LinesMatchTheOracle) {
  for_all(1500, [](Random& random) {
    Scene scene(random);
    Point from = scene.place(random), to = scene.place(random);
    if (random.percent(5)) {
      from = {INT_MIN + random.below(9), INT_MIN};
      to = {INT_MAX, INT_MAX - random.below(9)};
    }
    const int thickness = random.between(0, 4);
    return paints(
        random, scene,
        [&](const Canvas& target, rb::Paint paint) { rb::draw_line(target, from, to, paint, thickness); },
        [&](Wide x, Wide y) { return on_line(from, to, thickness, x, y); });
  });
}

TEST(Shapes, GradientsMatchTheOracle) {
  for_all(500, [](Random& random) {
    Scene scene(random);
    const Rect area = random_area(random, scene);
    const Color first = random.next(), last = random.next();
    const bool vertical = random.percent(50);
    return scene.holds(
        [&](const Canvas& target) {
          rb::fill_gradient(target, area, first, last, vertical ? rb::Axis::vertical : rb::Axis::horizontal);
        },
        [&](Wide x, Wide y, Color below) -> Color {
          if (!contains(area, x, y)) return below;
          const Wide steps = std::max((vertical ? area.height : area.width) - 1, 1);
          const Wide weight = (vertical ? y - area.y : x - area.x) * 65536 / steps;
          const double share = static_cast<double>(weight) / 65536;
          const auto level = [&](int i) {
            return static_cast<int>(std::lerp(levels(first)[i], levels(last)[i], share) +
                                    threshold(x, y) / 16.0);
          };
          return level(0) << 11 | level(1) << 5 | level(2);
        });
  });
}

}  // namespace
}  // namespace test

#include "rasterbeat/core/fixed.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace rb {
namespace {

constexpr Fixed step = Fixed::from_raw(1);
constexpr Fixed largest = Fixed::from_raw(INT32_MAX), smallest = Fixed::from_raw(INT32_MIN);

double exact(Fixed value) { return static_cast<double>(value.raw()) / 65536; }
double steps_off(Fixed value, double truth) { return std::abs(exact(value) - truth) * 65536; }

// Of every magnitude, from one step up.
Fixed any_number(Random& random) {
  const auto bits = static_cast<std::int32_t>(random.next());
  return Fixed::from_raw(bits >> random.below(32));
}

TEST(Fixed, RoundsOnBothSidesOfZero) {
  EXPECT_EQ(floor(Fixed(2.75)), 2);
  EXPECT_EQ(floor(Fixed(-2.25)), -3);
  EXPECT_EQ(round(Fixed(2.5)), 3);
  EXPECT_EQ(round(Fixed(-2.5)), -2);
  EXPECT_EQ(round(Fixed(-2.51)), -3);
  EXPECT_EQ(round(largest), 32768);
  EXPECT_EQ(abs(Fixed(-1.5)), Fixed(1.5));
  EXPECT_EQ(fixed_pi.raw(), 205887);
}

TEST(Fixed, StopsAtTheEndsOfItsRange) {
  EXPECT_EQ(largest + 1, largest);
  EXPECT_EQ(smallest - 1, smallest);
  EXPECT_EQ(abs(smallest), largest);
  EXPECT_EQ(Fixed(300) * -300, smallest);
  EXPECT_EQ(Fixed(40'000), largest);
  EXPECT_EQ(step / 0, largest);
  EXPECT_EQ(smallest / 0, smallest);
  EXPECT_EQ(Fixed(0) / 0, Fixed(0));
  EXPECT_EQ(step / 3, Fixed(0));
}

TEST(Fixed, ProductsAndQuotientsAreWithinAStep) {
  Random random{1};
  const auto in_range = [](double value) { return std::clamp(value, exact(smallest), exact(largest)); };
  for (int i = 0; i < 100'000; ++i) {
    const Fixed a = any_number(random), b = any_number(random);
    ASSERT_LT(steps_off(a * b, in_range(exact(a) * exact(b))), 1);
    if (b == 0) continue;
    ASSERT_LT(steps_off(a / b, in_range(exact(a) / exact(b))), 1);
  }
}

TEST(Cordic, SineAndCosineAreWithinAStepInEveryQuadrant) {
  double worst = 0;
  const auto measure = [&](Fixed angle) {
    worst = std::max({worst, steps_off(cos(angle), std::cos(exact(angle))),
                      steps_off(sin(angle), std::sin(exact(angle)))});
  };
  for (Fixed angle = -7; angle < 7; angle += step) measure(angle);
  Random random{2};
  for (int i = 0; i < 100'000; ++i) measure(any_number(random));
  measure(largest);
  measure(smallest);
  EXPECT_LT(worst, 1);
}

TEST(Cordic, ArctangentIsWithinAStepAndLengthWithinTwo) {
  Random random{3};
  for (int i = 0; i < 200'000; ++i) {
    const Fixed x = any_number(random), y = any_number(random);
    ASSERT_LT(steps_off(atan2(y, x), std::atan2(exact(y), exact(x))), 1) << x.raw() << " " << y.raw();
    ASSERT_LT(steps_off(polar({x, y}).length, std::min(std::hypot(exact(x), exact(y)), exact(largest))), 2);
  }
  EXPECT_EQ(polar({smallest, smallest}).length, largest);
  EXPECT_EQ(atan2(0, -1), fixed_pi);
}

TEST(Angle, WrapsToTheNearerWayRound) {
  EXPECT_NEAR(exact(wrap_angle(degrees(350))), exact(degrees(-10)), 1e-4);
  EXPECT_NEAR(exact(wrap_angle(degrees(-910))), exact(degrees(170)), 1e-4);
  EXPECT_EQ(wrap_angle(degrees(-90)), degrees(-90));
}

}  // namespace
}  // namespace rb

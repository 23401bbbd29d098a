#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <limits>

#include "rasterbeat/core/hash.hpp"

namespace rb {

/// A signed 16.16 number, for simulations that must agree on every machine. It runs from -32768 to just
/// under 32768 in steps of 1/65536, and a result outside that range stops at its end.
class Fixed {
 public:
  static constexpr int fraction_bits = 16;
  static constexpr std::int64_t one = 1 << fraction_bits;

  constexpr Fixed() = default;
  constexpr Fixed(int whole) : raw_(saturate(whole * one)) {}
  /// The nearest to a constant. A floating-point variable does not compile.
  consteval Fixed(double value)
      : raw_(saturate(static_cast<std::int64_t>(value * one + (value < 0 ? -0.5 : 0.5)))) {}

  /// From a count of steps.
  static constexpr Fixed from_raw(std::int64_t raw) {
    Fixed result;
    result.raw_ = saturate(raw);
    return result;
  }
  constexpr std::int64_t raw() const { return raw_; }
  constexpr float to_float() const { return static_cast<float>(raw_) / one; }

  constexpr Fixed operator-() const { return from_raw(-raw()); }
  friend constexpr Fixed operator+(Fixed a, Fixed b) { return from_raw(a.raw() + b.raw()); }
  friend constexpr Fixed operator-(Fixed a, Fixed b) { return from_raw(a.raw() - b.raw()); }
  /// Rounds down.
  friend constexpr Fixed operator*(Fixed a, Fixed b) { return from_raw(a.raw() * b.raw() >> fraction_bits); }
  /// Rounds toward zero. Dividing by zero gives the end of the range on `a`'s side, and 0 / 0 is 0.
  friend constexpr Fixed operator/(Fixed a, Fixed b) {
    return from_raw(b.raw_ == 0 ? a.raw() * one * one : a.raw() * one / b.raw());
  }
  constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
  constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
  friend constexpr auto operator<=>(Fixed, Fixed) = default;

  friend constexpr int floor(Fixed value) { return value.raw_ >> fraction_bits; }
  /// A half rounds up.
  friend constexpr int round(Fixed value) {
    return static_cast<int>((value.raw() + one / 2) >> fraction_bits);
  }
  friend constexpr Fixed abs(Fixed value) { return value.raw_ < 0 ? -value : value; }

  constexpr void hash_fields(Hasher& hasher) const { hasher.add(raw_); }

 private:
  static constexpr std::int32_t saturate(std::int64_t raw) {
    using Range = std::numeric_limits<std::int32_t>;
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(raw, Range::min(), Range::max()));
  }

  std::int32_t raw_ = 0;
};

struct FixedVec {
  Fixed x, y;

  friend constexpr FixedVec operator+(FixedVec a, FixedVec b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr FixedVec operator-(FixedVec a, FixedVec b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr FixedVec operator*(FixedVec a, Fixed scale) { return {a.x * scale, a.y * scale}; }
  friend constexpr FixedVec operator/(FixedVec a, Fixed divisor) { return {a.x / divisor, a.y / divisor}; }
  friend constexpr bool operator==(FixedVec, FixedVec) = default;
  friend constexpr Fixed dot(FixedVec a, FixedVec b) { return a.x * b.x + a.y * b.y; }
  /// Positive if `b` lies at a greater angle than `a`.
  friend constexpr Fixed cross(FixedVec a, FixedVec b) { return a.x * b.y - a.y * b.x; }

  constexpr void hash_fields(Hasher& hasher) const { hasher.add(x, y); }
};

// Angles are radians, from the x axis toward the y axis.

inline constexpr Fixed fixed_pi = 3.14159265358979;

constexpr Fixed degrees(int count) { return Fixed::from_raw(fixed_pi.raw() * count / 180); }

/// The same direction, from -fixed_pi up to fixed_pi.
constexpr Fixed wrap_angle(Fixed angle) {
  constexpr std::int64_t half_turn = fixed_pi.raw();
  const std::int64_t shifted = (angle.raw() + half_turn) % (2 * half_turn);
  return Fixed::from_raw(shifted < 0 ? shifted + half_turn : shifted - half_turn);
}

/// The cosine and the sine of any angle, by CORDIC. Each is within one step.
FixedVec direction(Fixed angle);
inline Fixed cos(Fixed angle) { return direction(angle).x; }
inline Fixed sin(Fixed angle) { return direction(angle).y; }

struct Polar {
  Fixed length;  ///< Within two steps.
  Fixed angle;   ///< From -fixed_pi to fixed_pi, within one step. The zero vector's is 0.
};

/// A vector's length and arctangent, by CORDIC.
Polar polar(FixedVec vector);
inline Fixed atan2(Fixed y, Fixed x) { return polar({x, y}).angle; }

}  // namespace rb

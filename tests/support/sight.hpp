#pragma once

#include <array>
#include <cmath>

#include "rasterbeat/gfx/color.hpp"

// How colours look, by the definitions of WCAG and the CIE.
namespace test {

/// Linear red, green and blue from 0 to 1, or else CIE X, Y and Z.
using Light = std::array<double, 3>;
using Matrix = std::array<Light, 3>;

inline Light through(const Matrix& matrix, const Light& light) {
  Light result{};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) result[row] += matrix[row][column] * light[column];
    result[row] = std::max(result[row], 0.0);
  }
  return result;
}

inline Light light_of(rb::Color color) {
  const auto linear = [](int value) {
    return value <= 10 ? value / 255.0 / 12.92 : std::pow((value / 255.0 + 0.055) / 1.055, 2.4);
  };
  const auto [red, green, blue] = rb::channels(color);
  return {linear(red), linear(green), linear(blue)};
}

inline constexpr Matrix to_xyz{
    {{0.4124, 0.3576, 0.1805}, {0.2126, 0.7152, 0.0722}, {0.0193, 0.1192, 0.9505}}};

/// What a viewer sees of a light.
struct Vision {
  const char* name;
  Matrix matrix;

  Light xyz(rb::Color color) const { return through(to_xyz, through(matrix, light_of(color))); }

  /// WCAG's ratio, from 1 to 21.
  double contrast(rb::Color first, rb::Color second) const {
    const double ratio = (xyz(first)[1] + 0.05) / (xyz(second)[1] + 0.05);
    return std::max(ratio, 1 / ratio);
  }

  /// In CIELAB, where about 2 is just noticeable.
  double difference(rb::Color first, rb::Color second) const {
    const auto lab = [&](rb::Color color) {
      const auto bent = [](double share) {
        return share > 0.008856 ? std::cbrt(share) : 7.787 * share + 16.0 / 116;
      };
      const Light seen = xyz(color);
      const double x = bent(seen[0] / 0.9505), y = bent(seen[1]), z = bent(seen[2] / 1.089);
      return Light{116 * y, 500 * (x - y), 200 * (y - z)};
    };
    const Light one = lab(first), other = lab(second);
    return std::hypot(one[0] - other[0], one[1] - other[1], one[2] - other[2]);
  }
};

inline constexpr Vision full_vision{"full vision", {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};

/// The matrices of Machado, Oliveira and Fernandes (2009), at full severity.
inline constexpr std::array<Vision, 3> colour_blindnesses{{
    {"protanopia",
     {{{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}}}},
    {"deuteranopia",
     {{{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}}}},
    {"tritanopia",
     {{{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}}}},
}};

}  // namespace test

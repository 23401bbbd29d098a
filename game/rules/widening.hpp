#pragma once

#include <cmath>

#include "rules/mode.hpp"

namespace game {

/// How much more than usual a chase camera takes in, from about 0.8 to 1.4. It follows the field of view less
/// than a first-person camera does, so that the lanes neither leave the frame nor grow too small to read.
inline float widening(const ViewOptions& options) {
  return std::pow(static_cast<float>(options.field_of_view) / static_cast<float>(ViewOptions{}.field_of_view),
                  0.7F);
}

}  // namespace game

#pragma once

#include <array>
#include <vector>

#include "rasterbeat/gfx/sprite.hpp"
#include "rasterbeat/render/texture.hpp"

namespace game::ride {

/// The rows of palette.png. Nothing but gems is green, and nothing but obstacles is red.
enum class Hue : std::uint8_t { deck, violet, blue, rose, amber, stone, gem, hazard };
inline constexpr int hue_count = 8;

/// From shadow to light.
using Ramp = std::array<rb::Color, 4>;

enum class Prop : std::uint8_t { lighthouse, pagoda, tree, junk, arch, balloon, buoy };

/// A picture on a clear ground.
struct Billboard {
  rb::Texture texture;
  float left = 0, right = 1;  ///< All that is not clear lies between these shares of its width.
};

/// The pictures of Lyre Sound, which tools/art/ride.py makes.
struct Art {
  /// With `few_colours` the ramps are bold ones that survive any small palette.
  explicit Art(bool few_colours);

  const Ramp& operator[](Hue hue) const { return ramps[static_cast<int>(hue)]; }
  const Billboard& operator[](Prop prop) const { return props[static_cast<int>(prop)]; }
  const rb::Texture& paving(Hue hue) const {
    return pavings[static_cast<int>(hue) - static_cast<int>(Hue::violet)];
  }

  std::array<Ramp, hue_count> ramps{};
  rb::Texture deck, masonry, sea;
  std::vector<rb::Texture> pavings;  ///< From violet to amber.
  std::vector<Billboard> props;
  rb::Sprite lyre, planet, mountains, town, clouds;
};

}  // namespace game::ride

#pragma once

#include <array>
#include <vector>

#include "modes/ride/place.hpp"
#include "rasterbeat/gfx/sprite.hpp"
#include "rasterbeat/render/texture.hpp"
#include "rules/mode.hpp"

namespace game::ride {

/// The rows of palette.png. Nothing but prizes is green, and nothing but obstacles is red.
enum class Hue : std::uint8_t { deck, violet, blue, rose, amber, stone, gem, hazard };
inline constexpr int hue_count = 8;

/// From shadow to light.
using Ramp = std::array<rb::Color, 4>;

/// Those before the flyer stand on the banks. A marker stands between the ribbons.
enum class Prop : std::uint8_t { flyer = 5, marker };
inline constexpr int prop_count = 7;

/// A picture on a clear ground.
struct Billboard {
  rb::Texture texture;
  float left = 0, right = 1;  ///< All that is not clear lies between these shares of its width.
};

/// The pictures of a place, which tools/art/ride.py makes.
struct Art {
  /// With few colours the ramps are bold ones that survive any small palette.
  Art(const Place& place, const ViewOptions& options);

  const Ramp& operator[](Hue hue) const { return ramps[static_cast<int>(hue)]; }
  const Billboard& operator[](Prop prop) const { return props[static_cast<int>(prop)]; }
  const rb::Texture& paving(Hue hue) const {
    return pavings[static_cast<int>(hue) - static_cast<int>(Hue::violet)];
  }

  std::array<Ramp, hue_count> ramps{};
  rb::Texture deck, masonry, ground;
  std::vector<rb::Texture> pavings;  ///< From violet to amber.
  std::vector<Billboard> props;
  rb::Sprite landmark, sky, far, near, clouds;  ///< `sky` is what hangs in it.
};

}  // namespace game::ride

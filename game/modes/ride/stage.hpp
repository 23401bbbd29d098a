#pragma once

#include "modes/ride/art.hpp"
#include "modes/ride/flight.hpp"
#include "modes/ride/light.hpp"
#include "rasterbeat/render/triangles.hpp"

namespace game::ride {

using rb::Vec3;

/// The art is drawn for a frame of this height.
inline constexpr float design_height = 360;

/// Nothing further behind the strike line is ever in the frame.
inline constexpr float draw_behind = 6;

/// Paint on a ribbon lies a whole number of these above it, so that layers never fight for a pixel.
inline constexpr float layer_gap = 0.015F;

inline rb::Material solid(rb::Color color) { return {.color = color}; }

inline rb::Material veil(rb::Color color, float opacity) {
  return {.color = color, .blend = rb::Material::Blend::translucent, .opacity = opacity};
}

inline rb::Material glow(rb::Color color, float opacity) {
  return {.color = color, .blend = rb::Material::Blend::additive, .opacity = opacity};
}

/// A rectangle painted on a ribbon. It is measured in that ribbon's lanes, where 0 is the first one's middle.
struct Patch {
  int ribbon = 0;
  float lane = 0, width = 1;
  Distance from = 0, to = 0;
  int layer = 1;
};

/// All that the parts of the view share while they draw one frame.
struct Stage {
  rb::TriangleRenderer& renderer;
  const Level& level;
  const Landscape& landscape;
  const Place& place;
  const Art& art;
  const ViewOptions& options;
  const State& state;
  const Judge& judge;
  std::span<const SongTime> bars;
  SongTime now;
  Space space;
  Light light;
  Vec3 eye;

  /// Seconds for animations. They wrap round after some minutes, to stay exact.
  float clock() const { return seconds(now % 10min); }

  /// How strongly `line` rings, or a steady value where motion is reduced.
  float pulse(const TopLine& line) const { return options.reduced_motion ? 0.4F : ringing(line, now); }

  /// The height of one of the frame's pixels, at `point`.
  float pixel_at(Vec3 point) const;

  /// The point `height` over a lane of a ribbon.
  Vec3 over(int ribbon, float lane, Distance distance, float height) const;

  /// Follows the ribbon's hills, and leaves out what is too far ahead or behind.
  void paint(const Patch& patch, const rb::Material& material) const;

  /// A ring, or a disc if `inner` is 0, in the plane of `across` and `along`, which are its outer radii.
  void ring(Vec3 middle, Vec3 across, Vec3 along, float inner, const rb::Material& material,
            int sides = 12) const;

  /// A disc or ring that lies on a ribbon.
  void spot(int ribbon, float lane, Distance distance, float radius, float inner,
            const rb::Material& material, int layer) const;

  /// An upright shaft of light that narrows to a point.
  void beam(Vec3 foot, float width, float height, const rb::Material& material) const;
};

/// The colour of a ribbon's paving, kerbs and notes.
Hue hue_of_ribbon(const Level& level, int ribbon);

// The parts of a frame. The sky is painted at once; the others add triangles.
void draw_sky(const Stage& stage, rb::SurfaceView target);
void draw_scenery(const Stage& stage);
void draw_track(const Stage& stage);

}  // namespace game::ride

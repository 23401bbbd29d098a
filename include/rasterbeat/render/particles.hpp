#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rasterbeat/core/random.hpp"
#include "rasterbeat/core/vec.hpp"
#include "rasterbeat/gfx/color.hpp"

namespace rb {

class TriangleRenderer;

/// Particles that start together. Lengths are in the scene's units and times in seconds.
struct Burst {
  Vec3 position;
  int count = 12;
  Color color = rgb(0xFFFFFF);
  float size = 0.1F;     ///< The radius at birth. It shrinks to nothing.
  float life = 0.5F;     ///< Each lives between half of this and all of it.
  Vec3 velocity;         ///< What all share.
  Vec3 spread{1, 1, 1};  ///< The radii of the ellipsoid from which each adds a velocity of its own.
  Vec3 gravity;
};

struct Particle {
  Vec3 position, velocity, gravity;
  Color color = 0;
  float birth_size = 0, life = 0, age = 0;

  float size() const { return birth_size * (1 - age / life); }
};

/// Sparks, dust and debris. Only the constructor allocates.
class Particles {
 public:
  /// While `capacity` particles are alive, further ones are dropped.
  explicit Particles(int capacity = 512, std::uint64_t seed = 0);

  /// `age` is how long ago the burst happened.
  void emit(const Burst& burst, float age = 0);

  /// A particle's path is the same however time is divided. Time that is not positive changes nothing.
  void advance(float seconds);

  /// Oldest first. A flat scene draws these itself.
  std::span<const Particle> alive() const { return particles_; }

  /// Adds each to the scene as a diamond that faces the camera.
  void draw(TriangleRenderer& renderer) const;

 private:
  std::vector<Particle> particles_;
  int capacity_;
  Random random_;
};

}  // namespace rb

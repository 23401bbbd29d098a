#include "rasterbeat/render/particles.hpp"

#include <algorithm>

#include "rasterbeat/render/triangles.hpp"

namespace rb {
namespace {

void fly(Particle& particle, float seconds) {
  particle.position = particle.position + (particle.velocity + particle.gravity * (seconds / 2)) * seconds;
  particle.velocity = particle.velocity + particle.gravity * seconds;
  particle.age += seconds;
}

bool is_spent(const Particle& particle) { return !(particle.age < particle.life); }

Vec3 in_unit_ball(Random& random) {
  while (true) {
    const Vec3 point{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
    if (dot(point, point) <= 1) return point;
  }
}

}  // namespace

Particles::Particles(int capacity, std::uint64_t seed) : capacity_(std::max(capacity, 0)), random_{seed} {
  particles_.reserve(capacity_);
}

void Particles::emit(const Burst& burst, float age) {
  const int room = capacity_ - static_cast<int>(particles_.size());
  for (int left = std::min(burst.count, room); left > 0; --left) {
    const Vec3 unit = in_unit_ball(random_);
    const Vec3 own{unit.x * burst.spread.x, unit.y * burst.spread.y, unit.z * burst.spread.z};
    Particle particle{.position = burst.position,
                      .velocity = burst.velocity + own,
                      .gravity = burst.gravity,
                      .color = burst.color,
                      .birth_size = burst.size,
                      .life = burst.life * random_.uniform(0.5F, 1)};
    if (age > 0) fly(particle, age);
    if (!is_spent(particle)) particles_.push_back(particle);
  }
}

void Particles::advance(float seconds) {
  if (!(seconds > 0)) return;
  for (Particle& particle : particles_) fly(particle, seconds);
  std::erase_if(particles_, is_spent);
}

void Particles::draw(TriangleRenderer& renderer) const {
  for (const Particle& particle : particles_) {
    const Vec3 middle = particle.position;
    const Vec3 right = renderer.projection().right() * particle.size();
    const Vec3 up = renderer.projection().up() * particle.size();
    renderer.draw({middle + up}, {middle + right}, {middle - up}, {middle - right},
                  {.color = particle.color});
  }
}

}  // namespace rb

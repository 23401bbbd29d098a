#include "rasterbeat/render/particles.hpp"

#include <gtest/gtest.h>

#include "rasterbeat/render/triangles.hpp"

namespace rb {
namespace {

TEST(Particles, FollowAParabolaHoweverTimeIsDivided) {
  const Burst throw_up{.position = {1, 2, 3},
                       .count = 1,
                       .life = 4,
                       .velocity = {2, 5, 0},
                       .spread = {},
                       .gravity = {0, -10, 0}};
  for (const int steps : {1, 7, 240}) {
    Particles particles;
    particles.emit(throw_up, 0.25F);
    for (int step = 0; step < steps; ++step) particles.advance(0.75F / steps);
    particles.advance(-1);
    ASSERT_EQ(particles.alive().size(), 1U);
    const Vec3 at = particles.alive()[0].position;
    EXPECT_NEAR(at.x, 3, 1e-3);
    EXPECT_NEAR(at.y, 2, 1e-3);
    EXPECT_NEAR(at.z, 3, 1e-3);
  }
}

TEST(Particles, SpreadWithinTheirEllipsoidAndDieInTheSecondHalfOfTheirLife) {
  Particles particles;
  particles.emit({.count = 200, .life = 2, .spread = {4, 1, 0}});
  particles.advance(0.99F);
  ASSERT_EQ(particles.alive().size(), 200U);
  float widest = 0;
  for (const Particle& particle : particles.alive()) {
    EXPECT_LE(std::hypot(particle.position.x / 4, particle.position.y), 1);
    EXPECT_EQ(particle.position.z, 0);
    widest = std::max(widest, particle.position.x);
  }
  EXPECT_GT(widest, 3);
  particles.advance(1.02F);
  EXPECT_TRUE(particles.alive().empty());
}

TEST(Particles, NeverOutgrowTheirFirstMemory) {
  Particles particles(10);
  particles.emit({.count = 1});
  const Particle* memory = particles.alive().data();
  particles.emit({.count = 2'000'000'000});
  EXPECT_EQ(particles.alive().size(), 10U);
  EXPECT_EQ(particles.alive().data(), memory);
}

TEST(Particles, AreDrawnWhereTheyAre) {
  Particles particles;
  particles.emit({.position = {0, 0, 5}, .count = 1, .color = rgb(0xFF0000), .size = 1});
  Surface frame({32, 32});
  TriangleRenderer renderer;
  renderer.begin(frame, {});
  particles.draw(renderer);
  renderer.finish();
  EXPECT_EQ(frame.view().at(16, 16), rgb(0xFF0000));
  EXPECT_EQ(frame.view().at(4, 16), 0);
}

}  // namespace
}  // namespace rb

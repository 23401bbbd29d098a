// Rolling hills of 3,200 textured, fogged, depth-tested triangles over 30% of the frame, with the clear.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdlib>

#include "harness.hpp"
#include "llvmpipe.hpp"
#include "rasterbeat/core/error.hpp"
#include "rasterbeat/core/random.hpp"
#include "rasterbeat/gfx/shapes.hpp"

namespace bench {
namespace {

using rb::rgb;

constexpr int cells = 40;
constexpr int texture_side = 64;

Scene hills() {
  Scene scene{.camera = {.eye = {0, 20, -15.4F}, .target = {0, 0, 20}, .near_plane = 1},
              .fog = {rgb(0x8090B0), 20, 70},
              .sky = rgb(0x102040),
              .image = rb::Surface({texture_side, texture_side})};
  rb::Random random;
  for (int y = 0; y < texture_side; ++y) {
    for (int x = 0; x < texture_side; ++x) scene.image.view().at(x, y) = random.next();
  }
  for (int z = 0; z <= cells; ++z) {
    for (int x = 0; x <= cells; ++x) {
      const float height = 1.5F * std::sin(x * 0.45F) * std::cos(z * 0.35F);
      scene.vertices.push_back({{x - cells * 0.5F, height, z * 1.0F}, x * 0.25F, z * 0.25F});
      if (x == cells || z == cells) continue;
      const int here = z * (cells + 1) + x, beyond = here + cells + 1;
      for (const int index : {here, beyond, beyond + 1, here, beyond + 1, here + 1})
        scene.indices.push_back(index);
    }
  }
  return scene;
}

template <class Test>
double share_of_pixels(rb::Size size, Test test) {
  int count = 0;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) count += test(x, y) ? 1 : 0;
  }
  return static_cast<double>(count) / (size.width * size.height);
}

// We dither, so a channel may be a step away. The texture is noise, so a wrong texel is further than that.
void check_same_picture(rb::ConstSurfaceView ours, rb::ConstSurfaceView theirs, rb::Color sky) {
  const double covered = share_of_pixels(ours.size(), [&](int x, int y) { return ours.at(x, y) != sky; });
  const double different = share_of_pixels(ours.size(), [&](int x, int y) {
    return std::ranges::any_of(
        std::array<int, 3>{rgb(0xFF0000), rgb(0x00FF00), rgb(0x0000FF)}, [&](int channel) {
          return std::abs((ours.at(x, y) & channel) - (theirs.at(x, y) & channel)) > (channel & -channel);
        });
  });
  if (std::abs(covered - 0.3) > 0.01 || different > 0.01 * covered) {
    throw rb::Error(fmt::format("the hills cover {:.1f}% of the frame, and llvmpipe differs on {:.2f}% of it",
                                100 * covered, 100 * different));
  }
}

// Timing all of them in turns would leave each one's buffers out of the cache.
const Llvmpipe::Framebuffer& fastest_of(const Llvmpipe& llvmpipe) {
  using Clock = std::chrono::steady_clock;
  constexpr int rounds = 6, frames = 2;
  const auto& framebuffers = llvmpipe.framebuffers();
  std::vector<Clock::duration> best(framebuffers.size(), Clock::duration::max());
  for (std::size_t trial = 0; trial < rounds * frames * best.size(); ++trial) {
    const std::size_t index = trial / frames % best.size();
    const Clock::time_point start = Clock::now();
    llvmpipe.draw(framebuffers[index]);
    best[index] = std::min(best[index], Clock::now() - start);
  }
  return framebuffers[std::ranges::min_element(best) - best.begin()];
}

void compare(Group& group, const Scene& scene, rb::Size size) {
  // Mipmaps would slow llvmpipe, and the two choose their levels differently.
  const rb::Texture texture(scene.image, {.mipmaps = false});
  const rb::Material material{.texture = &texture, .cull_back = true};
  rb::Surface frame(size);
  rb::TriangleRenderer renderer;
  const auto ours = [&] {
    rb::fill(frame, scene.sky);
    renderer.begin(frame, scene.camera, scene.fog);
    const auto corner = [&](std::size_t i) -> const rb::Vertex& { return scene.vertices[scene.indices[i]]; };
    for (std::size_t i = 0; i < scene.indices.size(); i += 6) {
      renderer.draw(corner(i), corner(i + 1), corner(i + 2), corner(i + 5), material);
    }
    renderer.finish();
  };
  ours();

  const Llvmpipe llvmpipe(scene, size);
  const Llvmpipe::Framebuffer& fastest = fastest_of(llvmpipe);
  llvmpipe.draw(fastest);
  check_same_picture(frame, llvmpipe.picture(), scene.sky);
  group.compare(fmt::format("3200 triangles at {}x{}", size.width, size.height), ours,
                {{fastest.name, [&] { llvmpipe.draw(fastest); }}});
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  bench::Group group("triangles", argc, argv);
  const bench::Scene scene = bench::hills();
  for (const rb::Size size : {rb::Size{640, 360}, rb::Size{1920, 1080}}) bench::compare(group, scene, size);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}

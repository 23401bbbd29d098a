#include "rasterbeat/render/triangles.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <set>

#include "oracle.hpp"
#include "rasterbeat/core/error.hpp"
#include "rasterbeat/core/random.hpp"
#include "support/allocations.hpp"
#include "support/simd.hpp"

namespace {

using namespace rb;
using oracle::Scene;
using Blend = Material::Blend;
using Pixels = std::vector<Color>;

constexpr Color white = rgb(0xFFFFFF), red = rgb(0xFF0000), blue = rgb(0x0000FF), key = rgb(0xFF00FF);

// Adds one to a pixel each time that it is covered.
constexpr Material counter{.color = 1, .blend = Blend::additive};

void paint(TriangleRenderer& renderer, const Scene& scene, SurfaceView target) {
  renderer.begin(target, scene.camera, scene.fog);
  for (const auto& [corners, material] : scene.triangles)
    renderer.draw(corners[0], corners[1], corners[2], material);
  renderer.finish();
}

SurfaceView view_of(Pixels& pixels, Size size) {
  return {pixels.data(), size.width, size.height, size.width};
}

// Also checks that every vector target gives the same pixels.
Pixels picture_of(const Scene& scene) {
  TriangleRenderer renderer;
  Pixels first;
  test::on_every_target([&] {
    Pixels pixels(scene.size.width * scene.size.height, scene.background);
    paint(renderer, scene, view_of(pixels, scene.size));
    if (first.empty()) first = pixels;
    EXPECT_TRUE(pixels == first);
  });
  return first;
}

std::set<Color> colors_of(const Scene& scene) {
  Pixels pixels = picture_of(scene);
  return {pixels.begin(), std::unique(pixels.begin(), pixels.end())};
}

int wrong_pixels(const Scene& scene) {
  Pixels pixels = picture_of(scene);
  return oracle::wrong_pixels(scene, view_of(pixels, scene.size));
}

void add_quad(Scene& scene, const std::array<Vertex, 4>& corners, const Material& material) {
  scene.triangles.push_back({{corners[0], corners[1], corners[2]}, material});
  scene.triangles.push_back({{corners[0], corners[2], corners[3]}, material});
}

// A square scene that shows x and y from -1 to 1 at depth 1.
Scene square_scene(int side) { return {.size = {side, side}, .camera = {.field_of_view_degrees = 90}}; }

// Fills a square scene exactly.
void add_wall(Scene& scene, float depth, const Material& material, float repeats = 1, float u = 0) {
  add_quad(scene,
           {{{{-depth, depth, depth}, u, 0},
             {{depth, depth, depth}, u + repeats, 0},
             {{depth, -depth, depth}, u + repeats, repeats},
             {{-depth, -depth, depth}, u, repeats}}},
           material);
}

Texture noise(Size size, const TextureOptions& options = {}) {
  Random random{7};
  Pixels texels(size.width * size.height);
  for (Color& texel : texels) texel = options.key && random.percent(40) ? *options.key : random.next();
  return Texture(view_of(texels, size), options);
}

Pixels pixels_of(ConstSurfaceView image) { return {image.pixels, image.row(image.height)}; }

std::vector<Texture> assorted_textures(bool mipmaps) {
  return {noise({16, 16}, {.mipmaps = mipmaps}), noise({4, 32}, {.mipmaps = mipmaps}), noise({1, 1}),
          noise({16, 2}, {.key = key, .mipmaps = mipmaps}), noise({8, 8}, {.key = 0, .mipmaps = mipmaps})};
}

Vec3 point_within(Random& random, float reach) {
  return {random.uniform(-reach, reach), random.uniform(-reach, reach), random.uniform(-reach, reach)};
}

// Every sort of material, on triangles that cut through each other and through the near plane.
Scene random_scene(std::uint64_t seed, Size size, int count, const std::vector<Texture>& textures) {
  Random random{seed};
  Scene scene{.size = size,
              .camera = {.eye = point_within(random, 4),
                         .target = point_within(random, 1),
                         .roll_degrees = random.uniform(-180, 180),
                         .field_of_view_degrees = random.uniform(30, 110),
                         .pixel_aspect = random.uniform(0.5F, 2),
                         .near_plane = random.uniform(0.05F, 1)},
              .fog = {static_cast<Color>(random.next()), random.uniform(-1, 4), random.uniform(4, 12)},
              .background = static_cast<Color>(random.next())};
  scene.triangles.resize(count);
  for (auto& [corners, material] : scene.triangles) {
    const Vec3 middle = point_within(random, 3);
    const float reach = random.percent(25) ? 6 : 1;
    for (Vertex& corner : corners)
      corner = {middle + point_within(random, reach), random.uniform(-2, 2), random.uniform(-2, 2)};
    material = {
        .texture = random.percent(70) ? &textures[random.below(static_cast<int>(textures.size()))] : nullptr,
        .color = random.percent(50) ? white : static_cast<Color>(random.next()),
        .light = random.uniform(0.2F, 2),
        .blend = random.percent(70) ? Blend::opaque : static_cast<Blend>(random.between(1, 2)),
        .opacity = random.uniform(0, 1),
        .fog = random.percent(70),
        .cull_back = random.percent(30)};
  }
  return scene;
}

TEST(Triangles, MatchARayCasterAtAnyFrameSize) {
  const auto textures = assorted_textures(false);
  std::uint64_t seed = 0;
  for (const Size size : {Size{1, 1}, {2, 7}, {5, 3}, {63, 65}, {64, 64}, {129, 67}, {260, 70}, {3, 200}}) {
    for (int i = 0; i < 4; ++i) EXPECT_EQ(wrong_pixels(random_scene(++seed, size, 40, textures)), 0) << seed;
  }
}

TEST(Triangles, MatchARayCasterUnderManyLayers) {
  EXPECT_EQ(wrong_pixels(random_scene(1, {70, 66}, 700, assorted_textures(false))), 0);
}

TEST(Triangles, MatchARayCasterOnAFloorFromBehindTheEyeToTheHorizon) {
  const Texture texture = noise({4, 4}, {.mipmaps = false});
  Scene scene{.size = {160, 90}, .camera = {.eye = {0, 2, 0}, .target = {1, 1, 5}}, .fog = {blue, 5, 60}};
  add_quad(scene,
           {{{{-500, 0, -500}, 0, 0},
             {{-500, 0, 500}, 0, 100},
             {{500, 0, 500}, 100, 100},
             {{500, 0, -500}, 100, 0}}},
           {.texture = &texture});
  EXPECT_EQ(wrong_pixels(scene), 0);
}

TEST(Triangles, MipmapsAreTheSameOnEveryTarget) {
  const auto textures = assorted_textures(true);
  for (int seed = 0; seed < 8; ++seed)
    EXPECT_GT(colors_of(random_scene(seed, {200, 150}, 200, textures)).size(), 100);
}

TEST(Triangles, TheMipmapShownHasOneTexelAPixel) {
  const Texture texture = noise({128, 128});
  for (int level = 0; level < texture.level_count(); ++level) {
    Scene scene = square_scene(128 >> level);
    add_wall(scene, 3 + level * 40, {.texture = &texture});
    EXPECT_EQ(picture_of(scene), pixels_of(texture.level(level))) << level;
  }
}

TEST(Triangles, AFloorUsesSmallerMipmapsTowardsTheHorizon) {
  Pixels checks(64 * 64);
  for (int i = 0; i < 64 * 64; ++i) checks[i] = (i + i / 64) % 2 == 0 ? white : 0;
  const Texture texture(view_of(checks, {64, 64}));
  Scene scene = square_scene(128);
  add_quad(scene,
           {{{{-99, -1, 0}, 0, 0}, {{-99, -1, 99}, 0, 10}, {{99, -1, 99}, 20, 10}, {{99, -1, 0}, 20, 0}}},
           {.texture = &texture});
  Pixels pixels = picture_of(scene);
  const SurfaceView picture = view_of(pixels, scene.size);
  EXPECT_EQ(std::set(picture.row(120), picture.row(128)), (std::set<Color>{0, white}));
  EXPECT_EQ(std::set(picture.row(66), picture.row(72)), std::set{rgb(0x808080)});
}

TEST(Triangles, TexturesStayExactFarAlongATrack) {
  const Texture texture = noise({64, 64});
  Scene scene = square_scene(64);
  add_wall(scene, 2, {.texture = &texture}, 1, -1'000'000);
  EXPECT_EQ(picture_of(scene), pixels_of(texture.level(0)));
}

TEST(Triangles, APixelCentreOnAnEdgeGoesToTheFaceRightOfItOrBelowIt) {
  Scene scene = square_scene(4);
  // From the centre of pixel (0, 0) to that of (3, 2).
  add_quad(scene, {{{{-0.75F, 0.75F, 1}}, {{0.75F, 0.75F, 1}}, {{0.75F, -0.25F, 1}}, {{-0.75F, -0.25F, 1}}}},
           counter);
  EXPECT_EQ(picture_of(scene), (Pixels{1, 1, 1, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0}));
}

TEST(Triangles, AMeshWhoseEdgesCrossPixelCentresCoversEachPixelOnce) {
  Scene scene = square_scene(128);
  const auto corner = [](int x, int y) {
    Random random{static_cast<std::uint64_t>(x * 100 + y)};
    return Vertex{{(x * 8 + random.below(3) + 0.5F) / 64, (y * 8 + random.below(3) + 0.5F) / 64, 1}};
  };
  for (int y = -9; y < 9; ++y) {
    for (int x = -9; x < 9; ++x)
      add_quad(scene, {corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)}, counter);
  }
  EXPECT_EQ(colors_of(scene), std::set<Color>{1});
}

// Every ray from inside a closed surface leaves it once.
void add_globe(Scene& scene, int bands, float radius) {
  const auto corner = [&](int band, int slice) {
    const float latitude = std::numbers::pi_v<float> * band / bands;
    const float longitude = std::numbers::pi_v<float> * (slice % (2 * bands)) / bands;
    const float ring = band == bands ? 0 : std::sin(latitude);
    return Vertex{Vec3{ring * std::cos(longitude), std::cos(latitude), ring * std::sin(longitude)} * radius};
  };
  for (int i = 0; i < bands; ++i) {
    for (int j = 0; j < 2 * bands; ++j)
      add_quad(scene, {corner(i, j), corner(i, j + 1), corner(i + 1, j + 1), corner(i + 1, j)}, counter);
  }
}

TEST(Triangles, ClippedFacesAroundTheEyeCoverEachPixelOnce) {
  Random random{3};
  for (int i = 0; i < 120; ++i) {
    const float radius = std::pow(10.0F, random.uniform(0.5F, 12));
    Scene scene{.size = {random.between(1, 300), random.between(1, 200)},
                .camera = {.eye = point_within(random, 0.2F * radius),
                           .target = point_within(random, radius),
                           .field_of_view_degrees = random.uniform(1, 130),
                           .near_plane = 0.001F}};
    add_globe(scene, random.percent(70) ? random.between(2, 4) : 20, radius);
    EXPECT_EQ(colors_of(scene), std::set<Color>{1}) << i;
  }
}

TEST(Triangles, TheLargestFramesHaveNoCracks) {
  for (const Size size : {Size{7680, 4320}, {16384, 9}, {9, 16384}}) {
    Scene scene{.size = size,
                .camera = {.target = {3, 1, 2}, .pixel_aspect = 2.0F * size.height / size.width}};
    add_globe(scene, 3, 50);
    Pixels pixels(size.width * size.height);
    TriangleRenderer renderer;
    paint(renderer, scene, view_of(pixels, size));
    EXPECT_EQ(std::ranges::count(pixels, 1), std::ssize(pixels));
  }
}

TEST(Triangles, TheLaterOfTwoEqualFacesShows) {
  Scene scene = square_scene(70);
  for (int i = 0; i < 30; ++i) add_wall(scene, 5, {.color = red});
  add_wall(scene, 5, {.color = blue});
  add_wall(scene, 6, {.color = white});
  EXPECT_EQ(colors_of(scene), std::set{blue});
}

TEST(Triangles, BlendedFacesWriteNoDepthAndMayComeFirst) {
  Scene scene = square_scene(9);
  add_wall(scene, 1, counter);
  add_wall(scene, 2, counter);
  add_wall(scene, 4, counter);
  add_wall(scene, 3, {.color = red});
  EXPECT_EQ(colors_of(scene), std::set<Color>{red + 2});
}

TEST(Triangles, BeyondTheFogIsExactlyItsColour) {
  Scene scene = square_scene(9);
  scene.fog = {rgb(0x4080C0), 1, 2};
  add_wall(scene, 1e20F, {.color = red});
  add_wall(scene, 3, {.blend = Blend::additive});
  EXPECT_EQ(colors_of(scene), std::set{scene.fog.color});
}

TEST(Triangles, AQuadIsTwoTriangles) {
  const Texture texture = noise({8, 8});
  const std::array<Vertex, 4> corners{
      {{{-1, 1, 2}, 0, 0}, {{1, 2, 3}, 1, 0}, {{1, -1, 2}, 1, 1}, {{-1, -1, -1}, 0, 1}}};
  Scene scene = square_scene(40);
  add_quad(scene, corners, {.texture = &texture});
  Pixels pixels(40 * 40);
  TriangleRenderer renderer;
  renderer.begin(view_of(pixels, scene.size), scene.camera);
  renderer.draw(corners[0], corners[1], corners[2], corners[3], {.texture = &texture});
  renderer.finish();
  EXPECT_EQ(pixels, picture_of(scene));
}

TEST(Triangles, StayInsideAViewOfALargerSurface) {
  for (const Size size : {Size{0, 0}, {1, 1}, {67, 5}, {128, 64}, {131, 70}}) {
    Scene scene{.size = size};
    add_globe(scene, 3, 50);
    Pixels pixels(141 * 80);
    TriangleRenderer renderer;
    paint(renderer, scene, {&pixels[141 * 3 + 5], size.width, size.height, 141});
    renderer.finish();  // The scene is empty by now.
    for (int i = 0; i < 141 * 80; ++i) {
      const int x = i % 141 - 5, y = i / 141 - 3;
      ASSERT_EQ(pixels[i], x >= 0 && x < size.width && y >= 0 && y < size.height ? 1 : 0) << x << ' ' << y;
    }
  }
}

TEST(Triangles, AnyNumbersAreSafeAndTheSameOnEveryTarget) {
  using Limits = std::numeric_limits<float>;
  const std::array extremes{0.0F,  Limits::denorm_min(), 1e-30F,   1e7F, 3e9F,
                            1e20F, Limits::max(),        INFINITY, NAN};
  const auto textures = assorted_textures(true);
  Random random{5};
  const auto spoil = [&](std::initializer_list<float*> numbers) {
    for (float* number : numbers) {
      if (random.percent(8))
        *number = extremes[random.below(extremes.size())] * (random.percent(50) ? 1 : -1);
    }
  };
  int painted = 0;
  for (int seed = 0; seed < 400; ++seed) {
    Scene scene = random_scene(seed, {70, 37}, 30, textures);
    Camera& camera = scene.camera;
    spoil({&camera.eye.x, &camera.target.z, &camera.up.y, &camera.field_of_view_degrees, &camera.pixel_aspect,
           &camera.near_plane, &scene.fog.start, &scene.fog.end});
    for (auto& [corners, material] : scene.triangles) {
      spoil({&material.light, &material.opacity});
      for (auto& [position, u, v] : corners) spoil({&position.x, &position.y, &position.z, &u, &v});
    }
    painted += colors_of(scene).size() > 1 ? 1 : 0;
  }
  EXPECT_GT(painted, 200);
}

TEST(Triangles, APositionThatIsNotFiniteIsSkipped) {
  for (const float bad : {NAN, INFINITY, -INFINITY}) {
    for (const Vec3 position : {Vec3{bad, 0, 1}, Vec3{0, bad, 1}, Vec3{0, 0, bad}}) {
      Scene scene = square_scene(16);
      scene.triangles.push_back({{{{{-1, -1, 1}}, {{1, -1, 1}}, {position}}}});
      EXPECT_EQ(colors_of(scene), std::set<Color>{0});
    }
  }
}

TEST(Triangles, AllocateNothingAfterTheFirstFrame) {
  const auto textures = assorted_textures(true);
  const Scene busy = random_scene(1, {200, 100}, 3000, textures);
  Surface frame(busy.size);
  TriangleRenderer renderer;
  paint(renderer, {}, frame);
  EXPECT_EQ(test::count_allocations([&] { paint(renderer, busy, frame); }), 0);
}

TEST(Triangles, OneFrameLeavesNothingBehindForTheNext) {
  const auto textures = assorted_textures(true);
  TriangleRenderer renderer;
  Random random{2};
  for (int seed = 0; seed < 20; ++seed) {
    const Scene scene = random_scene(seed, {random.between(1, 300), random.between(1, 150)}, 50, textures);
    Pixels pixels(scene.size.width * scene.size.height, scene.background);
    renderer.begin(view_of(pixels, scene.size), {});
    renderer.draw({{-9, -9, 1}}, {{0, 9, 1}}, {{9, -9, 1}}, {});  // The next begin() abandons this.
    paint(renderer, scene, view_of(pixels, scene.size));
    EXPECT_TRUE(pixels == picture_of(scene)) << seed;
  }
}

TEST(Triangles, MatchARayCasterAllOverAnEightKFrame) {
  const auto textures = assorted_textures(false);
  for (int seed = 0; seed < 3; ++seed) {
    const Scene scene = random_scene(seed, {7680, 4320}, 20, textures);
    Surface frame(scene.size, scene.background);
    TriangleRenderer renderer;
    paint(renderer, scene, frame);
    Random random;
    for (int i = 0; i < 3000; ++i) {
      const int x = random.below(7680), y = random.below(4320);
      EXPECT_TRUE(oracle::is_right(scene, x, y, frame.view().at(x, y))) << seed << ' ' << x << ' ' << y;
    }
  }
}

TEST(Triangles, RefuseAFramePastTheLimit) {
  Surface wide({TriangleRenderer::longest_side + 1, 1});
  EXPECT_THROW(TriangleRenderer().begin(wide, {}), Error);
}

TEST(Texture, RefusesSidesThatAreNotPowersOfTwo) {
  for (const Size size : {Size{0, 0}, {3, 4}, {4, 6}, {8192, 1}}) EXPECT_THROW(Texture{Surface(size)}, Error);
}

TEST(Texture, MipmapsAverageUntilOneSideIsATexel) {
  Pixels texels{rgb(0xF80000), rgb(0x080000), red, red, rgb(0x00FC20), rgb(0x000420), red, red};
  const Texture texture(view_of(texels, {4, 2}));
  ASSERT_EQ(texture.level_count(), 2);
  EXPECT_EQ(pixels_of(texture.level(1)), (Pixels{rgb(0x404010), red}));
}

TEST(Texture, MipmapsNeitherSpreadTheKeyNorMakeItByChance) {
  Pixels texels{key, red, key, key, 2, 2, 2, 2, red, key, key, red, 2, 2, 2, 2};
  EXPECT_EQ(pixels_of(Texture(view_of(texels, {8, 2}), {.key = key}).level(1)), (Pixels{red, key, 2, 2}));
  texels = {1, 3, 3, 1};
  EXPECT_EQ(pixels_of(Texture(view_of(texels, {2, 2}), {.key = 2}).level(1)), Pixels{3});
}

TEST(Projection, PutsXRightAndYUp) {
  const Projection projection({.eye = {0, 0, -1}, .field_of_view_degrees = 90, .pixel_aspect = 2},
                              {200, 100});
  const Projected seen = projection.project({2, 1, 4}).value();
  EXPECT_FLOAT_EQ(seen.x, 110);
  EXPECT_FLOAT_EQ(seen.y, 40);
  EXPECT_FLOAT_EQ(seen.depth, 5);
  EXPECT_FLOAT_EQ(seen.pixels_per_unit, 10);
  EXPECT_FALSE(projection.project({0, 0, -0.95F}));
  EXPECT_FALSE(projection.project({NAN, 0, 4}));
}

TEST(Projection, BankingRightRaisesTheHorizonsRightEnd) {
  EXPECT_LT(Projection({.roll_degrees = 20}, {100, 100}).project({1, 0, 4}).value().y, 45);
}

TEST(Projection, CanLookStraightDownButNotAtItsOwnEye) {
  const Projected seen = Projection({.eye = {0, 5, 0}, .target = {}}, {100, 100}).project({1, 0, 1}).value();
  EXPECT_GT(seen.x, 60);
  EXPECT_LT(seen.y, 40);
  EXPECT_FALSE(Projection({.target = {}}, {100, 100}).project({0, 0, 1}));
}

}  // namespace

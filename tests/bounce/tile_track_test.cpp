#include "rasterbeat/render/tile_track.hpp"

#include <gtest/gtest.h>

#include "rasterbeat/core/error.hpp"
#include "rasterbeat/core/random.hpp"
#include "rasterbeat/gfx/shapes.hpp"
#include "support/simd.hpp"

namespace rb {
namespace {

constexpr Color behind = 0x1234, wall = 0x4321;
constexpr int side = 4, kinds = 3;

// Every texel has a colour of its own.
Surface numbered(Size size) {
  Surface image(size);
  for (int texel = 0; texel < size.width * size.height; ++texel) image.view().pixels[texel] = 0x8000 + texel;
  return image;
}

std::vector<TrackRow> random_rows(Random& random) {
  std::vector<TrackRow> rows(12);
  for (TrackRow& row : rows) std::ranges::generate(row, [&] { return random.below(kinds); });
  return rows;
}

/// Where the ray through a pixel's centre meets the level plane at `height`.
std::pair<double, double> ray_hit(const TrackCamera& camera, int x, int y, double height) {
  const double distance = (camera.eye.y - height) * camera.focal_y / (y + 0.5 - camera.horizon);
  const double bent = std::max(distance - camera.straight, 0.0);
  return {camera.eye.x + (x + 0.5 - camera.centre) * distance / camera.focal_x - camera.bend * bent * bent,
          camera.eye.z + distance};
}

bool is_on_a_seam(double texels) { return std::abs(texels - std::round(texels)) < 0.01; }
int wrapped(double texels, int count) { return static_cast<int>(std::floor(texels)) & (count - 1); }

TEST(TileTrack, EachPixelShowsTheTexelThatItsRayMeets) {
  const Surface sheet = numbered({kinds * side, 2 * side});
  TileTrack track(sheet, side);
  test::on_every_target([&] {
    Random random{1};
    int compared = 0;
    for (const Size size : {Size{240, 320}, Size{333, 187}, Size{7, 150}}) {
      const std::vector<TrackRow> rows = random_rows(random);
      const TrackCamera camera{{random.uniform(2, 14), 5, -3}, size.width / 2.0F, 20.3F, 170, 190, 0.01F, 6};
      Surface frame(size, behind);
      track.draw(frame, camera, rows, {.phase = 1, .thickness = 0});
      for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
          const auto [across, ahead] = ray_hit(camera, x, y, 0);
          if (is_on_a_seam(across * side) || is_on_a_seam(ahead * side)) continue;
          const bool on_track = y > 20 && across >= 0 && across < track_width && ahead >= 0 && ahead < 12;
          const int kind = on_track ? rows[static_cast<int>(ahead)][static_cast<int>(across)] : 0;
          const Color texel = sheet.view().at(kind * side + wrapped(across * side, side),
                                              side + wrapped(-ahead * side, side));
          ASSERT_EQ(frame.view().at(x, y), kind == 0 ? behind : texel) << x << ", " << y;
          compared += static_cast<int>(kind != 0);
        }
      }
    }
    EXPECT_GT(compared, 30'000);
  });
}

TEST(TileTrack, TheFloorRepeatsAroundItsGaps) {
  const Surface image = numbered({8, 8});
  TileTrack track(numbered({side, side}), side);
  const TrackCamera camera{{-2, 5, -3}, 100, -80, 170, 170};
  const std::array<FloorGap, 2> gaps{{{-3, 0}, {-2, -1}}};
  test::on_every_target([&] {
    Surface frame({201, 100}, behind);
    track.draw_floor(
        frame, camera, Texture(image),
        {.depth = 1, .repeat = 8, .scroll_x = 3, .scroll_z = 2, .gaps = gaps, .gap_start = 4, .gap_step = 2});
    for (int y = 0; y < 100; ++y) {
      for (int x = 0; x < 201; ++x) {
        const auto [across, ahead] = ray_hit(camera, x, y, -1);
        if (is_on_a_seam(across) || is_on_a_seam(ahead)) continue;
        const double inside = 1.5 - (ahead - 4) / 2 - std::abs(across + 1.5);
        if (std::abs(inside) < 0.01) continue;
        const bool open = ahead > 4 && ahead < 6 && inside > 0;
        ASSERT_EQ(frame.view().at(x, y),
                  open ? behind : image.view().at(wrapped(across + 3, 8), wrapped(-ahead - 2, 8)));
      }
    }
  });
}

TEST(TileTrack, ASlabHasFacesGlowsAndFadesIntoTheBackdrop) {
  constexpr Color face = rgb(0x0000FF), top = rgb(0xFF0000);
  Surface sheet({2 * side, side}, top);
  fill_rect(sheet, {0, 0, side, side}, face);
  TileTrack track(sheet, side);
  std::vector<TrackRow> rows(1);
  rows[0][11] = 1;
  const TrackCamera camera{{8, 3, -5}, 20, 0, 200, 200};
  const auto color_at = [&](Vec3 point, const TrackOptions& options) {
    Surface frame({240, 200}, behind);
    track.draw(frame, camera, rows, options);
    const TrackCamera::Projection pixel = camera.project(point);
    return frame.view().at(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
  };
  EXPECT_EQ(color_at({11.5, 0, 0.5}, {}), top);
  EXPECT_EQ(color_at({11.5, -0.25, 0}, {}), face);
  EXPECT_EQ(color_at({11.5, -0.6, 0}, {}), behind);
  EXPECT_EQ(color_at({11, -0.25, 0.5}, {.wall = wall}), wall);
  EXPECT_EQ(color_at({12.2, 0, 0.5}, {}), behind);
  EXPECT_GT(channels(color_at({12.2, 0, 0.5}, {.glow = top})).red, channels(behind).red);
  EXPECT_NEAR(channels(color_at({11.5, 0, 0.5}, {.fog_start = 0, .fog_end = 11})).red, (255 + 16) / 2.0, 12);
  EXPECT_EQ(color_at({11.5, 0, 0.5}, {.fog_start = 1, .fog_end = 5}), behind);
}

TEST(TileTrack, AnyCameraStaysInsideTheFrame) {
  TileTrack track(numbered({kinds * side, side}), side);
  const Texture floor(numbered({64, 16}));
  Random random{2};
  for (int trial = 0; trial < 300; ++trial) {
    const float scale = std::pow(10.0F, random.uniform(-2, 4));
    const auto any = [&] { return random.uniform(-scale, scale); };
    const TrackCamera camera{{any(), any(), any()},     any(), any(), random.uniform(0.1F, 900),
                             random.uniform(0.1F, 900), any()};
    const std::vector<TrackRow> rows = random_rows(random);
    Surface whole({60, 40}, behind);
    const Rect inner{9, 2, random.below(43), random.below(37)};
    const std::array<FloorGap, 2> gaps{{{any(), any()}, {any(), any()}}};
    track.draw_floor(whole.view().part(inner), camera, floor,
                     {.haze_end = 1e6, .gaps = gaps, .gap_start = any(), .gap_step = any()});
    track.draw(whole.view().part(inner), camera, rows, {.glow = wall, .fog_end = 1e6});
    fill_rect(whole, inner, behind);
    ASSERT_EQ(std::count(whole.view().pixels, whole.view().row(40), behind), 60 * 40);
  }
}

TEST(TileTrack, RefusesASheetThatIsNotWholeTiles) {
  EXPECT_THROW(TileTrack(Surface({10, 4}), 4), Error);
  EXPECT_THROW(TileTrack(Surface({12, 6}), 6), Error);
  EXPECT_THROW(TileTrack(Surface({8, 8}), 0), Error);
}

}  // namespace
}  // namespace rb

#include "modes/bounce/gorge.hpp"

#include <cmath>
#include <numbers>

#include "rasterbeat/core/random.hpp"
#include "rasterbeat/gfx/shapes.hpp"

namespace game::bounce {
namespace {

constexpr int cut_spacing = 3, cuts_per_repeat = 8;
constexpr float middle = rb::track_width / 2.0F;
constexpr float gloom_start = 18, gloom_end = 150, haze_start = 44;

// A line along a wall, from the rim down to the middle of the river.
struct Ledge {
  float inset, roughness, depth;
  float v;  // In the rock's picture.
};

// The first is a little over the land, so that no crack shows between them.
constexpr std::array<Ledge, 6> ledges{{{0, 0, -0.1F, 0.002F},
                                       {0.2F, 0.7F, 2.5F, 0.14F},
                                       {1.2F, 1.6F, 6, 0.36F},
                                       {3, 2, 10.5F, 0.62F},
                                       {6.5F, 1.5F, 15, 0.88F},
                                       {0, 0, 15, 0.998F}}};

// How far each ledge is from the middle, on one side of a cut across the gorge.
std::array<float, ledges.size()> wall_at(std::int64_t cut, int side) {
  rb::Random random{rb::scramble(2 * cut + (side > 0 ? 1 : 0))};
  const auto winding = static_cast<float>(std::sin(0.37 * static_cast<double>(cut) + 2 * side));
  const float rim = gorge_reach - 1 + winding - random.uniform(0, 1.3F);
  std::array<float, ledges.size()> reaches{};
  for (std::size_t ledge = 0; ledge + 1 < ledges.size(); ++ledge)
    reaches[ledge] = rim - ledges[ledge].inset - ledges[ledge].roughness * random.uniform(0, 1);
  return reaches;
}

void draw_haze(rb::SurfaceView frame, const rb::TrackCamera& camera, const rb::FloorOptions& floor) {
  for (int y = static_cast<int>(camera.horizon); y < frame.height; ++y) {
    const float distance = (camera.eye.y + land_depth) * camera.focal_y / (y + 0.5F - camera.horizon);
    if (distance <= haze_start) break;
    const float clear = std::max(floor.haze_end - distance, 0.0F) / (floor.haze_end - haze_start);
    rb::fill_rect(frame, {0, y, frame.width, 1}, {floor.haze, static_cast<int>(100 * clear)});
  }
}

}  // namespace

void Gorge::draw(rb::SurfaceView frame, const rb::TrackCamera& camera, std::int64_t first_row,
                 const rb::Material& rock, rb::Color gloom, rb::FloorOptions& floor) {
  const std::int64_t first_cut = first_row / cut_spacing + 2;
  floor.gaps = rims_;
  floor.gap_start = static_cast<float>(first_cut * cut_spacing - first_row);
  floor.gap_step = cut_spacing;
  for (int cut = 0; cut < std::ssize(rims_); ++cut)
    rims_[cut] = {middle - wall_at(first_cut + cut, -1)[0], middle + wall_at(first_cut + cut, 1)[0]};

  rb::fill_rect(frame, {0, static_cast<int>(camera.horizon), frame.width, frame.height}, gloom);
  renderer_.begin(frame,
                  {.field_of_view_degrees =
                       std::atan(frame.height / 2.0F / camera.focal_y) * 360 / std::numbers::pi_v<float>,
                   .pixel_aspect = camera.focal_y / camera.focal_x},
                  {gloom, gloom_start, gloom_end});
  // The track's camera bends the world and looks off its axis, so each point is put where that one shows it.
  const auto corner = [&](int cut, float x, const Ledge& ledge) {
    const float z = floor.gap_start + cut * cut_spacing;
    const rb::TrackCamera::Projection seen = camera.project({middle + x, -land_depth - ledge.depth, z});
    return rb::Vertex{{(seen.x - frame.width / 2.0F) / seen.scale_x,
                       (frame.height / 2.0F - seen.y) / seen.scale_y, z - camera.eye.z},
                      static_cast<float>(first_cut % cuts_per_repeat + cut) / cuts_per_repeat,
                      ledge.v};
  };
  for (const int side : {-1, 1}) {
    auto near = wall_at(first_cut, side);
    for (int cut = 0; cut * cut_spacing < gloom_end; ++cut) {
      const auto far = wall_at(first_cut + cut + 1, side);
      for (std::size_t top = 0, foot = 1; foot < ledges.size(); top = foot++) {
        // The light comes from the left, and catches what juts out towards the eye.
        rb::Material facet = rock;
        const float jut = near[top] + near[foot] - far[top] - far[foot];
        if (foot + 1 < ledges.size()) facet.light = 0.92F + 0.08F * side + 0.07F * jut;
        renderer_.draw(corner(cut, side * near[top], ledges[top]),
                       corner(cut + 1, side * far[top], ledges[top]),
                       corner(cut + 1, side * far[foot], ledges[foot]),
                       corner(cut, side * near[foot], ledges[foot]), facet);
      }
      near = far;
    }
  }
  renderer_.finish();
  draw_haze(frame, camera, floor);
}

}  // namespace game::bounce

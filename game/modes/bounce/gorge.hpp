#pragma once

#include "rasterbeat/render/tile_track.hpp"
#include "rasterbeat/render/triangles.hpp"

namespace game::bounce {

/// How far the land on each side lies below the track.
inline constexpr float land_depth = 1;

/// No part of the gorge is further than this from the track's middle.
inline constexpr float gorge_reach = 13.6F;

/// The chasm that the track floats over. It is dark, so that pads stand out in any place and light.
class Gorge {
 public:
  /// Covers the frame below the horizon, and opens `floor` over itself. The camera's z counts from
  /// `first_row`. The rock fades into `gloom` with distance.
  void draw(rb::SurfaceView frame, const rb::TrackCamera& camera, std::int64_t first_row,
            const rb::Material& rock, rb::Color gloom, rb::FloorOptions& floor);

 private:
  rb::TriangleRenderer renderer_;
  std::array<rb::FloorGap, 66> rims_;
};

}  // namespace game::bounce

#pragma once

#include "modes/bounce/art.hpp"
#include "modes/bounce/gorge.hpp"

namespace game::bounce {

/// The sky, the horizon, the gorge, and the land and props on each side of it.
class Backdrop {
 public:
  /// `art` must outlive the backdrop.
  Backdrop(Art& art, const ViewOptions& options) : art_(art), options_(options) {}

  /// Covers the whole frame. The camera's z counts from `first_row`.
  void draw(rb::SurfaceView frame, const rb::TrackCamera& camera, std::int64_t first_row, Daytime time,
            SongTime now);

 private:
  /// Calls `draw(scenery, fade)` for the hour that is passing, and then for the one that is coming.
  void in_each_light(rb::Percent fade, const auto& draw) const;

  rb::Size zoomed(rb::Size size) const;
  void draw_layer(rb::SurfaceView sky, rb::Sprite Scenery::*layer, double shift, int bottom) const;
  void draw_heavens(rb::SurfaceView sky, const Light& light, float turn) const;
  void draw_sky(rb::SurfaceView sky, const Light& light) const;
  void draw_land(rb::SurfaceView frame, std::int64_t first_row, const Light& light);
  void draw_prop(rb::SurfaceView frame, float z, std::int64_t number) const;

  Art& art_;
  ViewOptions options_;
  Gorge gorge_;

  rb::TrackCamera camera_;
  Daytime time_;
  SongTime now_{};
};

/// The pixels that something `width` by `height` tiles covers, if it stands upright on `foot`.
rb::Rect standing_on(rb::TrackCamera::Projection foot, float width, float height);

}  // namespace game::bounce

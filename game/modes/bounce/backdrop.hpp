#pragma once

#include "modes/bounce/art.hpp"
#include "rules/mode.hpp"

namespace game::bounce {

enum class Hour : std::uint8_t { day, sunset, night, dawn };
inline constexpr int hour_count = 4;

/// The time of day. It colours all but the track, which stays bright.
struct Light {
  rb::Color zenith = 0, horizon = 0;
  rb::Color wash = 0;  ///< Laid over the scenery,
  int wash_share = 0;  ///< this many percent strong.
  int stars = 0;       ///< Percent.

  /// `progress` of the way, from 0 to 1, between two hours.
  static Light between(Hour from, Hour to, float progress, const Colors& colors);
};

/// The sky, the horizon, the floor and the props beside the track.
class Backdrop {
 public:
  /// `art` must outlive the backdrop.
  Backdrop(Art& art, const ViewOptions& options) : art_(art), options_(options) {}

  /// Covers the whole frame. The camera's z counts from `first_row`, where `rows` start.
  void draw(rb::SurfaceView frame, const rb::TrackCamera& camera, std::int64_t first_row,
            std::span<const rb::TrackRow> rows, const Light& light, SongTime now);

  float floor_depth() const { return art_.airborne ? 11 : 2.6F; }

 private:
  void fit_layers(float zoom);
  void draw_sky(rb::SurfaceView sky, const Light& light, float turn, SongTime now) const;
  void draw_prop(rb::SurfaceView frame, const rb::TrackCamera& camera, float z, std::int64_t number,
                 SongTime now) const;

  Art& art_;
  ViewOptions options_;
  float zoom_ = 0;
  rb::Sprite clouds_, far_, near_, landmark_;  // At that zoom.
};

/// The pixels that something `width` by `height` tiles covers, if it stands upright on `foot`.
rb::Rect standing_on(rb::TrackCamera::Projection foot, float width, float height);

}  // namespace game::bounce

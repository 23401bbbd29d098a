#pragma once

#include "modes/ride/curves.hpp"
#include "modes/ride/level.hpp"
#include "modes/ride/top_line.hpp"

// Lengths are in lanes: the ribbon that carries the chart is five wide. x is right and y is up.
namespace game::ride {

/// How far along the song a place is. It is exact to a hair even after hours.
using Distance = double;

inline constexpr float look_ahead_distance = 24;
inline constexpr float draw_distance = 150;
inline constexpr float ground_level = -7;
inline constexpr float ribbon_spacing = 5.6F;

/// Ribbons are flat between rows, and every few rows pass through a knot of their spline.
inline constexpr float row_spacing = 0.8F;
inline constexpr int rows_per_knot = 3;
inline constexpr float knot_spacing = row_spacing * rows_per_knot;

/// The eye is at least this far over the course, and at most this far behind the strike line.
inline constexpr float lowest_eye = 4.1F, furthest_eye = 8.5F;

/// A gem's middle is this far over its ribbon.
inline constexpr float gem_hover = 0.5F;

/// A cut across a ribbon.
struct Profile {
  float x = 0, y = 0;    ///< The middle of its top.
  float prominence = 0;  ///< 1 while it carries the chart, and 0 well away from that.

  /// The other ribbons are narrow, so that the ground shows between them.
  float lane_width() const { return std::lerp(0.5F, 1.0F, prominence); }
  float half_width() const { return lane_width() * lane_count / 2; }

  /// The middle of one of its own lanes, or a place between two.
  float lane_x(float lane) const { return x + (lane - (lane_count - 1) / 2.0F) * lane_width(); }
};

/// The shape of a level. The *course* is the line of the tune. Whichever ribbon carries the chart rises to
/// it and swings into line with it, and no ribbon is ever above it.
class Landscape {
 public:
  /// `level` must outlive the landscape.
  Landscape(const rb::Song& song, const Level& level, SongTime look_ahead);

  Distance distance_at(SongTime time) const { return rb::to_seconds(time - origin_) * speed_; }
  SongTime time_at(Distance distance) const { return origin_ + rb::from_seconds(distance / speed_); }
  float speed() const { return speed_; }

  Profile row(int ribbon, std::int64_t index) const;
  Profile profile(int ribbon, Distance distance) const;

  /// The course, as the ribbon that carries the chart on `leg` would have it.
  Profile course(int leg, Distance distance) const;

  /// The leg whose leap has begun by `time`.
  int leg_at(SongTime time) const;

  /// Where the leftmost ribbon runs when it has no part in the course.
  float left_bank(Distance distance) const;

  /// The course's height without its small bumps.
  float glide_height(Distance distance) const;

  /// From this height no crest hides a gem in its last second, and those on a hilltop are seen from above.
  float eye_height(Distance distance) const;

  const TopLine& tune() const { return tune_; }
  const TopLine& notes(int ribbon) const { return ribbons_[ribbon].notes; }

 private:
  struct Ribbon {
    TopLine notes;
    Knots x, y, prominence;
  };

  Knots levels(const TopLine& line, SongTime sustain) const;
  Knots own_heights(const rb::Song& song, int index, const TopLine& notes) const;
  void lay_out_legs();
  Ribbon shape_ribbon(const rb::Song& song, int index) const;
  void raise_eye();

  const Level& level_;
  float speed_;
  SongTime origin_;
  int knot_count_;
  TopLine tune_;
  std::vector<float> leg_x_;
  Knots course_, left_bank_, glide_, eye_;
  std::vector<Ribbon> ribbons_;
};

}  // namespace game::ride

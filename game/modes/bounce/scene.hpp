#pragma once

#include "modes/bounce/backdrop.hpp"
#include "rasterbeat/gfx/blit.hpp"
#include "rasterbeat/render/particles.hpp"

namespace game::bounce {

/// A point in tiles: right of the track's left edge, above its surface, and along it from the start.
struct Position {
  float x = 0, height = 0;
  double z = 0;
};

inline constexpr float ball_size = 1.3F;

/// How the ball looks in one frame.
struct Pose {
  Position at;        ///< Of its lowest point.
  float stretch = 1;  ///< Above 1 it is tall, and below 1 squashed.
  rb::Percent fade = 0;
};

/// A ball's stretch `age` after a landing, at a vertical speed of `rise` tiles a second.
float stretch_of(SongTime age, float rise);

/// What both views draw with. A frame is `begin`, filling `rows`, `draw_world`, and then things from far to
/// near.
class Scene {
 public:
  static constexpr int row_count = 96;

  Scene(int theme, const ViewOptions& options);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  /// Empties the rows and moves the camera after the ball. `follow` is how much of the ball's way from the
  /// middle it goes along, from 0 to 1.
  void begin(rb::SurfaceView frame, SongTime now, const Pose& ball, float follow);

  rb::Color target_color() const { return art_.target; }
  std::int64_t first_row() const { return first_row_; }
  std::int64_t end_row() const { return first_row_ + row_count; }

  /// Tiles outside the rows in sight are dropped.
  void lay(int column, std::int64_t row, int kind);
  void lay_deck(int column, std::int64_t row);

  /// The scenery, the track as far as `sight` rows ahead of the ball, and the ball's shadow.
  /// `pulse`, from 0 to 1, swells the glow of the edges.
  void draw_world(const Daytime& time, float sight, float pulse);

  /// An ellipse on the track's surface, and only where there is some.
  void draw_shadow(Position at, float width, rb::Color color, rb::Percent fade) const;
  void draw_posts(double z) const;
  void draw_ring(Position centre, rb::Percent fade) const;
  /// A bold shadow that shows over holes too, for where the ball will land.
  void draw_marker(Position at) const;
  void draw_ghost(Position at) const;
  /// The ball, its trail and the particles.
  void draw_ball();

  void burst(Position at, rb::Color color, int count, rb::Vec3 velocity, rb::Vec3 spread);

 private:
  struct Footprint {
    Position at;
    SongTime time = -1h;
  };

  rb::Vec3 local(Position at) const { return {at.x, at.height, static_cast<float>(at.z - first_row_)}; }
  bool in_sight(Position at) const;
  rb::Percent fog_at(Position at) const;
  void aim_camera(float follow, float elapsed);
  void draw_sphere(const Pose& pose, const rb::BlitOptions& options) const;
  void draw_sunken_ball() const;

  ViewOptions options_;
  Art art_;
  Backdrop backdrop_{art_, options_};
  rb::Particles particles_;
  std::array<Footprint, 12> trail_;  // The newest is last.

  rb::SurfaceView frame_;
  SongTime now_ = -1h;
  Pose ball_;
  rb::TrackCamera camera_;
  float followed_x_ = 0;  // The ball's, a moment late.
  float fog_start_ = 0, fog_end_ = 0;
  std::int64_t first_row_ = 0;
  std::array<rb::TrackRow, row_count> rows_{};
};

}  // namespace game::bounce

#pragma once

#include "modes/hop/art.hpp"
#include "modes/hop/sim.hpp"
#include "rasterbeat/render/particles.hpp"
#include "rules/mode.hpp"

namespace game::hop {

/// Draws a scene of 160x200 wide pixels, and scales it to the frame.
class View {
 public:
  /// `level` must outlive the view.
  View(const rb::Song& song, const Level& level, const ViewOptions& options);

  void draw(rb::SurfaceView frame, const State& state, const Moment& moment);

  /// The colours of the scenery that was drawn last.
  const rb::Palette* palette() const { return &art_.sceneries[scenery_].palette; }

 private:
  /// Time runs along x: pixels since the song began, and columns of the scene.
  int way_to(SongTime time) const;
  int x_of(SongTime time) const;
  SongTime time_at(int x) const;
  int ground_y(int x) const;

  void react(const Moment& moment);
  void draw_scenery(const rb::Canvas& canvas, const Scenery& scenery) const;
  void draw_sceneries();
  void draw_token(int token, rb::Point centre);
  void draw_shadow(int centre_x, int width);
  void draw_balls();
  void draw_marker(const State& state);
  void draw_trail(int index, const State& state, const Judge& judge);
  void draw_hazard(const Action& action, Grade grade);
  void draw_targets(const State& state, const Judge& judge);
  int hero_frame(const State& state) const;
  void draw_runners(const State& state);
  void present(rb::SurfaceView frame) const;

  const Level& level_;
  ViewOptions options_;
  Art art_;
  rb::Surface scene_;
  rb::Particles sparks_{256};
  SongTime now_, stumbled_ = -1h, sprayed_ = -1h;
  int scenery_ = 0;
  bool airborne_ = false;
  float chaser_gain_ = 0;  ///< From 0 at full health to 1 with none.
};

}  // namespace game::hop

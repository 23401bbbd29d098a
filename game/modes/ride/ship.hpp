#pragma once

#include "modes/ride/models.hpp"
#include "rasterbeat/render/particles.hpp"

namespace game::ride {

/// The player's ship, its trail, and how it answers what happens. All of it is small, so nothing flashes.
class Ship {
 public:
  /// Takes in the judge's events, and moves everything on by the `elapsed` seconds since the last frame.
  void update(const Stage& stage, const Flight& flight, float elapsed);

  void draw(const Stage& stage, const Flight& flight, const Model& model) const;

  /// For Flight::camera.
  float shake(SongTime now) const;

 private:
  // A ring that spreads from a point of the strike line.
  struct Ripple {
    SongTime time = -1h;
    float x = 0;
    rb::Color color = 0;
    float size = 0;
  };

  // Where the nozzles have been.
  struct Wake {
    SongTime time = -1h;
    std::array<Vec3, 2> nozzles;
  };

  void answer(const Stage& stage, const Event& event, Vec3 ground);
  void spray(const Stage& stage, SongTime time, Vec3 from, rb::Color color, int count, float force);
  Pose pose(const Stage& stage, const Flight& flight) const;
  void draw_trail(const Stage& stage, const Pose& pose) const;
  void draw_ripples(const Stage& stage, const Flight& flight) const;

  rb::Particles particles_;
  std::array<Ripple, 6> ripples_;  // Newest first, like the wake.
  std::array<Wake, 12> wake_;
  SongTime squashed_ = -1h, wobbled_ = -1h, crashed_ = -1h, sparked_ = -1h;
  bool airborne_ = false;
};

}  // namespace game::ride

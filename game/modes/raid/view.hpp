#pragma once

#include "modes/raid/flash_guard.hpp"
#include "modes/raid/halls.hpp"
#include "rasterbeat/render/particles.hpp"
#include "rules/mode.hpp"

namespace game::raid {

/// As RayCamera::zoom.
float zoom_for(rb::Size frame, const ViewOptions& options);

class View {
 public:
  View(const rb::Song& song, const Level& level, const ViewOptions& options);
  void draw(rb::SurfaceView frame, const State& state, const Moment& moment);
  const rb::Palette* palette() const;

 private:
  struct Blast {
    Place place;
    SongTime time = long_ago;
  };

  struct Pose {
    int frame = 0;
    bool squashed = false;
    SongTime since = long_ago;
  };

  float pulse(SongTime now) const;
  void spray(Place place, float height, rb::Burst burst, SongTime age);
  void answer(const Event& event, const State& state, SongTime now);
  void add(Place place, const rb::RaySprite& sprite);
  void add_item(const Item& item, SongTime now);
  void add_enemy(const Enemy& enemy, Pose& pose, SongTime now, SongTime next_target);
  void add_effects(const State& state, SongTime now);

  const Level& level_;
  ViewOptions options_;
  Art art_;
  rb::Raycaster raycaster_;
  Halls halls_;
  FlashGuard flash_guard_;
  std::vector<int> thing_images_, enemy_images_;
  std::vector<SongTime> bass_notes_;
  SongTime song_length_;

  std::vector<Pose> poses_;  // Of each enemy.
  Place eye_;
  std::vector<rb::RaySprite> sprites_;
  rb::Particles particles_{384};
  std::array<Blast, 8> blasts_;
  SongTime drawn_ = long_ago, hurt_ = long_ago;
};

}  // namespace game::raid

#pragma once

#include "modes/bounce/scene.hpp"
#include "modes/bounce/sim.hpp"

namespace game::bounce {

/// Turns a level's times into rows, at a speed that suits the look-ahead.
class SongView {
 public:
  SongView(const rb::Song& song, const Level& level, const ViewOptions& options);

  void draw(rb::SurfaceView frame, const State& state, const Moment& moment);

 private:
  // When an hour starts to come.
  struct Dawn {
    SongTime time = -1h;
    Hour hour = Hour::day;
  };

  double z_at(SongTime time) const;
  std::int64_t row_at(SongTime time) const;
  float height_at(SongTime time) const;
  Pose pose_of(const State& state, SongTime now) const;

  void lay_kerbs(SongTime now);
  void lay_deck(int landing);
  void lay_pad(int landing, const Judge& judge);
  void lay_track(const Moment& moment);
  void draw_world(SongTime now);
  void draw_rings(const State& state, SongTime now) const;
  void answer(const Event& event, const Pose& ball);

  const Level& level_;
  SongTime look_ahead_;
  float speed_;  // Rows a second, give or take what puts each landing in the middle of a row.
  std::vector<std::int64_t> rows_;                  // For each landing.
  std::vector<Dawn> dawns_ = std::vector<Dawn>(2);  // The first two lie before the song.
  SongTime last_spark_ = -1h;
  Scene scene_;
};

}  // namespace game::bounce

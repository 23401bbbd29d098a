#pragma once

#include "modes/bounce/scene.hpp"
#include "modes/bounce/trial.hpp"

namespace game::bounce {

/// Shows a time trial, with its row counter, its clock, and the ghost of the best run.
class TrialView {
 public:
  TrialView(const rb::Song& song, const Course& course, const ViewOptions& options);

  void draw(rb::SurfaceView frame, const Trial& trial, const Moment& moment);

 private:
  Position position_of(const Trial& trial, SongTime now) const;
  void run_ghost(SongTime until);
  void lay_track();
  void answer(const Event& event, const Trial& trial, Position ball);
  void draw_readouts(const Pen& pen, const Trial& trial) const;

  const Course& course_;
  std::span<const rb::Input> ghost_inputs_;  // Those still to come.
  std::optional<Trial> ghost_;
  SongTime landed_ = -1h;
  float hours_ = 0;  // The day goes by with the furthest row reached.
  Scene scene_;
};

}  // namespace game::bounce

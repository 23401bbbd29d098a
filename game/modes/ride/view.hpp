#pragma once

#include "modes/ride/sim.hpp"
#include "rules/mode.hpp"

namespace game::ride {

class View {
 public:
  /// `song` and `level` must outlive the view.
  View(const rb::Song& song, const Level& level, const ViewOptions& options);

  void draw(rb::SurfaceView frame, const State& state, const Moment& moment);

 private:
  const Level& level_;
  ViewOptions options_;
};

}  // namespace game::ride

#pragma once

#include <memory>

#include "modes/ride/sim.hpp"
#include "rules/mode.hpp"

namespace game::ride {

/// Draws the ride over the song's place.
class View {
 public:
  /// `song` and `level` must outlive the view. Throws if its art is missing.
  View(const rb::Song& song, const Level& level, const ViewOptions& options);
  ~View();

  /// Paints all of `frame`. It allocates only for a frame larger than any before.
  void draw(rb::SurfaceView frame, const State& state, const Moment& moment);

 private:
  struct Scene;
  std::unique_ptr<Scene> scene_;
};

}  // namespace game::ride

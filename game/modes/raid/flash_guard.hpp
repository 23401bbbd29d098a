#pragma once

#include <array>

#include "modes/raid/state.hpp"
#include "rasterbeat/gfx/surface.hpp"

namespace game::raid {

/// Keeps any film to three large flashes a second (WCAG 2.3.1). It looks at each frame before the player
/// does, and dims the picture for a moment when some part of it is about to flash once too often.
class FlashGuard {
 public:
  void protect(rb::SurfaceView frame, SongTime now);

 private:
  static constexpr int block = 3, blocks_across = 30, blocks_down = 18;  // Of probes.
  static constexpr int columns = block * blocks_across, rows = block * blocks_down;
  // The rule's field of 10 degrees is a third of the frame each way.
  static constexpr int field_width = blocks_across / 3, field_height = blocks_down / 3;

  // The times of a field's last turns from dark to light or back, newest first.
  struct Turns {
    std::array<SongTime, 5> times{long_ago, long_ago, long_ago, long_ago, long_ago};
    bool rises = true;  // The next one.
  };

  // It turns abruptly when many probes do so on one frame, and gradually when their balance swings.
  struct Field {
    Turns abrupt, gradual;
    int swing = 0;
  };

  struct Watch {
    std::array<std::int16_t, std::size_t{columns} * rows> peaks{}, rising{};
    std::array<Field, std::size_t{2 * field_width + 1} * (2 * field_height + 1)> fields;

    // Takes in a frame as it would be with `dimming`. False if that makes a flash too many.
    bool allows(rb::ConstSurfaceView frame, int dimming, SongTime now);
  };

  Watch watch_;
  rb::Size size_;
  SongTime dimmed_{}, seen_{};
  int depth_ = 0;  // In percent, at `dimmed_`.
};

}  // namespace game::raid

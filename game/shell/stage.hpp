#pragma once

#include "hud/hud.hpp"
#include "rasterbeat/runtime/program.hpp"
#include "rules/playthrough.hpp"

namespace game {

struct StageOptions {
  rb::Size size{640, 360};  ///< Unless the display has its own.
  rb::Display display = rb::Display::rgb565;
  SongTime look_ahead = ViewOptions{}.look_ahead;
  bool reduced_motion = false;
};

/// A frame for a display: draw on it with `pen`, then `finish` it.
class Frame {
 public:
  explicit Frame(const StageOptions& options)
      : display_(options.display), surface_(rb::frame_size(display_).value_or(options.size)) {}

  Pen pen() { return {surface_, display_}; }
  rb::Picture finish(const rb::Palette* cpc_palette = nullptr);

 private:
  rb::Display display_;
  rb::Surface surface_;
};

/// What a game looks like: its mode's view, under the HUD or the results.
class Stage {
 public:
  /// `song` and `game` must outlive the stage.
  Stage(const rb::Song& song, Playthrough& game, const StageOptions& options,
        std::span<const rb::Input> ghost = {});

  /// Call it once for each advance of the game.
  void draw(const Pen& pen, SongTime now);

 private:
  std::string_view title_;
  Playthrough& game_;
  Hud hud_;
};

}  // namespace game

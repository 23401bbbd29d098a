#pragma once

#include "hud/choices.hpp"
#include "hud/hud.hpp"
#include "rasterbeat/runtime/program.hpp"
#include "rules/playthrough.hpp"
#include "store/bindings.hpp"

namespace game {

struct StageOptions {
  rb::Size size{640, 360};  ///< Unless the display has its own.
  rb::Display display = rb::Display::rgb565;
  Settings settings;
  Device device = Device::keyboard;  ///< Whose controls the hints name.
  bool follows_window = false;
  Typesetter typesetter = nullptr;  ///< Without one, a letter that the fonts lack is a box.
  Keycaps keycaps = nullptr;
  bool hints = true;
};

/// The display that the settings ask for, or else `usual`.
rb::Display display_for(const Settings& settings, rb::Display usual);

/// A frame of about 360 lines that fills a window at a whole zoom, so that its pixels are even and sharp.
rb::Size frame_for_window(rb::Size window);

ViewOptions view_options(const StageOptions& options);

/// A frame for a display: draw on it with `pen`, then `finish` it.
class Frame {
 public:
  explicit Frame(const StageOptions& options);

  /// Heeds a change of the window's size, if it is to.
  void follow(const rb::HostEvent& event);

  void set_colour_blind(bool colour_blind) { colour_blind_ = colour_blind; }

  Pen pen() { return {surface_, display_, colour_blind_, &lettering_}; }
  rb::Picture finish(const rb::Palette* cpc_palette = nullptr);

 private:
  rb::Display display_;
  bool follows_window_, colour_blind_;
  rb::Surface surface_;
  Lettering lettering_;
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
  StageOptions options_;
  std::optional<Hud> hud_;  // Made at the first frame, when the keyboard's layout is known.
};

}  // namespace game

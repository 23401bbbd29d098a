#pragma once

#include "modes/modes.hpp"
#include "shell/stage.hpp"

namespace game {

/// A bot's game being drawn, frame by frame. The bot cannot fail.
struct Filming {
  Playthrough game;
  Frame frame;
  Stage stage;

  Filming(const Mode& mode, const rb::Song& song, Outline outline, const StageOptions& options,
          BotKind bot = BotKind::human)
      : game(mode, std::move(outline), bot), frame(options), stage(song, game, options) {
    game.forgive();
  }

  rb::ConstSurfaceView at(SongTime time) {
    game.advance_to(time);
    stage.draw(frame.pen(), time);
    return frame.finish(game.world().palette()).pixels;
  }
};

inline std::vector<std::string_view> mode_names() {
  std::vector<std::string_view> names;
  for (const Mode* mode : all_modes()) names.push_back(mode->name);
  return names;
}

}  // namespace game

#include "shell/stage.hpp"

#include "hud/panels.hpp"

namespace game {

rb::Picture Frame::finish(const rb::Palette* cpc_palette) {
  rb::quantise(surface_, display_, display_ == rb::Display::cpc ? cpc_palette : nullptr);
  return {surface_.view(), rb::pixel_shape(display_)};
}

Stage::Stage(const rb::Song& song, Playthrough& game, const StageOptions& options,
             std::span<const rb::Input> ghost)
    : title_(game.outline().is_map() ? game.outline().map.title : song.title), game_(game) {
  const rb::Size pixel = rb::pixel_shape(options.display);
  const bool few_colours = options.display != rb::Display::rgb565 && options.display != rb::Display::rgb333;
  game.world().open_view(song,
                         {.look_ahead = options.look_ahead,
                          .reduced_motion = options.reduced_motion,
                          .pixel_aspect = static_cast<float>(pixel.width) / static_cast<float>(pixel.height),
                          .few_colours = few_colours,
                          .ghost = ghost});
}

void Stage::draw(const Pen& pen, SongTime now) {
  game_.world().draw(pen.frame, {game_.over() ? game_.now() : now, game_.judge(), pen});
  if (game_.over()) {
    draw_results(pen, game_, title_);
  } else {
    hud_.draw(pen, game_, title_, now);
  }
}

}  // namespace game

#include "shell/stage.hpp"

#include "hud/panels.hpp"

namespace game {
namespace {

// A mode's hints, with the player's own keys.
std::vector<Hint> hints_for(const Playthrough& game, const StageOptions& options) {
  const Mode& mode = game.mode();
  std::vector<Hint> shown;
  if (!options.hints) return shown;
  for (const KeyHint& hint : game.outline().is_map() ? mode.maps.hints : mode.hints) {
    std::string keys;
    for (std::string_view rest = hint.keys; !rest.empty();) {
      std::string word(rest.substr(0, rest.find(' ')));
      rest.remove_prefix(std::min(word.size() + 1, rest.size()));
      if (const auto action = std::ranges::find(mode.actions, word, &Action::name);
          action != mode.actions.end()) {
        word = label_of(key_for(mode, *action, options.device, options.settings), options.keycaps);
      } else if (options.device == Device::pad && rb::key_named(word)) {
        continue;
      }
      keys.append(keys.empty() ? "" : " ").append(word);
    }
    shown.push_back({std::move(keys), hint.action});
  }
  return shown;
}

}  // namespace

rb::Display display_for(const Settings& settings, rb::Display usual) {
  return settings.display == Settings{}.display ? usual : rb::display_named(settings.display);
}

rb::Size frame_for_window(rb::Size window) {
  constexpr int lines = 360, widest = 4 * lines;
  const int zoom = std::max(1, (std::min(window.width, window.height) + lines / 2) / lines);
  return {std::clamp(window.width / zoom, 320, widest), std::clamp(window.height / zoom, 240, widest)};
}

ViewOptions view_options(const StageOptions& options) {
  const rb::Size pixel = rb::pixel_shape(options.display);
  return {.look_ahead = options.settings.look_ahead_ms * 1ms,
          .reduced_motion = options.settings.reduced_motion,
          .pixel_aspect = static_cast<float>(pixel.width) / static_cast<float>(pixel.height),
          .few_colours = options.display != rb::Display::rgb565 && options.display != rb::Display::rgb333,
          .field_of_view = options.settings.field_of_view,
          .colour_blind = options.settings.colour_blind};
}

Frame::Frame(const StageOptions& options)
    : display_(options.display),
      follows_window_(options.follows_window && !rb::frame_size(display_)),
      colour_blind_(options.settings.colour_blind),
      surface_(rb::frame_size(display_).value_or(options.size)),
      lettering_(options.typesetter) {}

void Frame::follow(const rb::HostEvent& event) {
  if (follows_window_ && event.kind == rb::HostEvent::Kind::resize)
    surface_ = rb::Surface(frame_for_window(event.size));
}

rb::Picture Frame::finish(const rb::Palette* cpc_palette) {
  rb::quantise(surface_, display_, display_ == rb::Display::cpc ? cpc_palette : nullptr);
  return {surface_.view(), rb::pixel_shape(display_)};
}

Stage::Stage(const rb::Song& song, Playthrough& game, const StageOptions& options,
             std::span<const rb::Input> ghost)
    : title_(game.outline().is_map() ? game.outline().map.title : song.title),
      game_(game),
      options_(options) {
  ViewOptions view = view_options(options);
  view.ghost = ghost;
  game.world().open_view(song, view);
}

void Stage::draw(const Pen& pen, SongTime now) {
  game_.world().draw(pen.frame, {game_.over() ? game_.now() : now, game_.judge(), pen});
  if (game_.over() && !game_.forgiving()) {
    draw_results(pen, game_, title_);
  } else {
    if (!hud_) hud_.emplace(hints_for(game_, options_), options_.device == Device::pad ? "Back" : "Enter");
    hud_->draw(pen, game_, title_, now);
  }
}

}  // namespace game

#include "menu/backdrop.hpp"

#include <utility>

#include "modes/modes.hpp"

namespace game {

void Backdrop::show(Source source, rb::HostTime when) {
  next_ = std::move(source);
  due_ = when;
  first_of_next_.reset();
}

void Backdrop::follow_with(Source source) {
  source_ = std::move(source);
  due_.reset();
  first_of_next_.reset();
}

void Backdrop::restart() {
  game_.reset();
  volume_ = -1;
}

void Backdrop::start(Level level) {
  const bool plays_on = game_ && !game_->over() && !game_->outline().is_map() && !level.outline.is_map() &&
                        level.song->hash == song_->hash && clock_.time() < level.outline.end();
  auto game = std::make_unique<Playthrough>(*level.mode, std::move(level.outline), BotKind::perfect);
  game->world().open_view(*level.song, view_options({.settings = settings_}));
  if (plays_on) {
    game->advance_to(clock_.time());
  } else {
    const SongTime from = std::max<SongTime>(game->now(), -500ms);
    mixer_.play(*level.song,
                {.from = from, .loop = game->outline().is_map(), .soundfont = settings_.soundfont});
    mixer_.set_group_gain(0, 0);
    mixer_.set_group_gain(0, 1, 400ms);
    clock_ = rb::SongClock(from);
  }
  game_ = std::move(game);
  song_ = std::move(level.song);
}

void Backdrop::advance(rb::HostTime now) {
  if (std::exchange(volume_, settings_.music_volume) != settings_.music_volume)
    mixer_.set_music_volume(share(volume_));
  if (due_ && now >= *due_) {
    due_.reset();
    first_of_next_ = next_();
  }
  if (first_of_next_ && (first_of_next_->song->format != "midi" || has_instruments_())) {
    start(*std::exchange(first_of_next_, std::nullopt));
    source_ = next_;
  } else if (source_ && (!game_ || game_->over())) {
    // A source that throws is not asked again.
    Source source = std::exchange(source_, nullptr);
    start(source());
    source_ = std::move(source);
  }
  if (game_) game_->advance_to(clock_.advance(now, mixer_.position()));
}

void Backdrop::draw(rb::SurfaceView frame) {
  if (!game_) return rb::fill_gradient(frame, frame.bounds(), rb::rgb(0x1A1433), rb::rgb(0x4A2A78));
  // A mode's readouts would be clutter here, so their pen gets no pixels.
  const Pen dry(frame.part({}), rb::Display::rgb565);
  game_->world().draw(frame, {game_->now(), game_->judge(), dry});
}

float Backdrop::pulse() const {
  if (!song_ || settings_.reduced_motion) return 0;
  const auto phase = rb::beat_position(*song_, std::max<SongTime>(clock_.time(), 0s)) % rb::beat_parts;
  return 1 - static_cast<float>(std::abs(phase)) / rb::beat_parts;
}

Backdrop::Source parade() {
  return [turn = std::size_t{0}]() mutable {
    const Mode* mode = all_modes()[turn % all_modes().size()];
    return song_level(*mode, open_background_music(turn++), Difficulty::normal);
  };
}

Level highlight_of(Level level) {
  const std::vector<rb::Section>& sections = level.outline.sections;
  const auto peak = std::ranges::max_element(sections, {}, &rb::Section::energy);
  if (peak != sections.end() && has_targets(level.outline, peak->start, peak->end))
    level.outline = excerpt(std::move(level.outline), peak->start, SongTime::max());
  return level;
}

}  // namespace game

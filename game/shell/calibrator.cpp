#include "shell/calibrator.hpp"

#include "rules/calibration.hpp"
#include "shell/level.hpp"

namespace game {
namespace {

// A tap belongs to the beat that is at most 200 ms after it, since devices lag and never lead.
constexpr SongTime beat = 700ms;
constexpr SongTime earliest_tap = 200ms;

void draw_falling_mark(const Pen& pen, SongTime now) {
  const int floor = pen.frame.height * 3 / 4;
  const int radius = pen.frame.height / 30;
  const double phase = rb::to_seconds(now % beat) / rb::to_seconds(beat);
  const int height = static_cast<int>(phase * (1 - phase) * pen.frame.height);
  rb::fill_rect(pen.frame, {pen.frame.width / 3, floor, pen.frame.width / 3, 2 * pen.unit}, pen.inks.text);
  rb::fill_circle(pen.frame, {pen.frame.width / 2, floor - radius - height}, radius, pen.inks.gold);
}

// How the taps lie about the first. It has no beat of its own, which the eye would follow instead of the ear.
void draw_taps(const Pen& pen, std::span<const SongTime> errors) {
  const int y = pen.frame.height / 2, width = pen.frame.width / 2;
  rb::fill_rect(pen.frame, {width / 2, y, width, pen.unit}, pen.inks.dim);
  pen.write_centred("Each tap leaves a mark: keep them close together", y + 20 * pen.unit, Type::small,
                    pen.inks.dim);
  for (const SongTime& error : errors) {
    const int x = width + static_cast<int>(width * (error - errors.front()) / beat);
    const bool newest = &error == &errors.back();
    const int reach = (newest ? 14 : 8) * pen.unit;
    rb::fill_rect(pen.frame, {x, y - reach, 2 * pen.unit, 2 * reach}, newest ? pen.inks.gold : pen.inks.cool);
  }
}

}  // namespace

// A song plays unheard, so that the ticks and the clock take the same path as in a game.
Calibrator::Calibrator(Speakers& speakers, const StageOptions& options,
                       std::function<void(const Settings&)> on_done)
    : frame_(options),
      settings_(options.settings),
      on_done_(std::move(on_done)),
      tick_(speakers.sound("count")),
      mixer_(speakers.mixer),
      next_tick_(beat),
      pad_(options.device == Device::pad) {
  mixer_.set_music_volume(0);
  mixer_.play(*open_background_music(0), {.loop = true});
  errors_.reserve(calibration_taps);
  choices_.set({{rb::Key::escape, rb::Key::pad_b, "Give up", [this] { leaving_ = true; }}});
}

void Calibrator::tap(SongTime time) {
  errors_.push_back((time + earliest_tap) % beat - earliest_tap);
  if (errors_.size() < calibration_taps) return;
  const std::optional<SongTime> offset = calibrated_offset(errors_);
  errors_.clear();
  refused_ = !offset;
  if (refused_) return;
  (step_ == Step::audio ? settings_.audio_offset_ms : settings_.video_offset_ms) =
      static_cast<int>(*offset / 1ms);
  step_ = step_ == Step::audio ? Step::video : Step::done;
  if (step_ != Step::done) return;
  on_done_(settings_);
  choices_.set({{rb::Key::enter, rb::Key::pad_b, "Done", [this] { leaving_ = true; }}});
}

void Calibrator::draw(const Pen& pen) const {
  rb::fill_gradient(pen.frame, pen.frame.bounds(), pen.inks.shade,
                    pen.compact ? pen.inks.shade : rb::rgb(0x4A2A78));
  int y = pen.frame.height / 8;
  if (step_ == Step::done) {
    y += pen.write_centred("Calibrated", y, Type::large, pen.inks.gold) + pen.margin;
    y += pen.write_centred(Line("Sound {} ms", settings_.audio_offset_ms), y, Type::large, pen.inks.text);
    pen.write_centred(Line("Picture {} ms", settings_.video_offset_ms), y, Type::large, pen.inks.text);
    return;
  }
  const bool listening = step_ == Step::audio;
  y += pen.write_centred(listening ? "1 of 2: listen" : "2 of 2: watch", y, Type::large, pen.inks.gold);
  y += pen.write_centred(Line("Tap {} {}", pad_ ? "A" : "Space", listening ? "on each tick" : "as it lands"),
                         y, Type::small, pen.inks.text);
  if (refused_) pen.write_centred("Too uneven: once more", y, Type::small, pen.inks.danger);
  if (listening) {
    draw_taps(pen, errors_);
  } else {
    draw_falling_mark(pen, clock_.time());
  }
  pen.bar({pen.frame.width / 4, pen.frame.height * 13 / 16, pen.frame.width / 2, 8 * pen.unit},
          std::ssize(errors_), calibration_taps, pen.inks.cool);
}

std::optional<rb::Picture> Calibrator::frame(rb::HostTime now, std::span<const rb::HostEvent> events) {
  clock_.advance(now, mixer_.position());
  for (const rb::HostEvent& event : events) {
    using rb::Key;
    frame_.follow(event);
    if (event.kind == rb::HostEvent::Kind::key_down) pad_ = rb::is_pad(event.key);
    choices_.handle(event);
    if (leaving_ || event.kind == rb::HostEvent::Kind::quit || event.presses(Key::escape))
      return std::nullopt;
    const bool taps =
        event.presses(Key::space) || event.presses(Key::pad_a) || event.presses(Key::mouse_left);
    if (taps && step_ != Step::done) tap(clock_.at(event.time));
  }
  for (; step_ == Step::audio && next_tick_ < clock_.time() + beat / 2; next_tick_ += beat) {
    mixer_.play_effect(tick_, 1, next_tick_);
  }
  draw(frame_.pen());
  choices_.draw(frame_.pen(), pad_, nullptr);
  rb::Picture picture = frame_.finish();
  picture.caption = step_ == Step::done    ? "Calibrated"
                    : step_ == Step::audio ? "Calibration: listen"
                                           : "Calibration: watch";
  return picture;
}

}  // namespace game

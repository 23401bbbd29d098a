#include "shell/calibrator.hpp"

#include "rasterbeat/io/assets.hpp"
#include "rasterbeat/io/file.hpp"
#include "rasterbeat/io/wav.hpp"
#include "rules/calibration.hpp"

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

}  // namespace

// A song plays unheard, so that the ticks and the clock take the same path as in a game.
Calibrator::Calibrator(const StageOptions& options, Settings settings)
    : frame_(options),
      settings_(std::move(settings)),
      tick_(rb::load_wav(rb::asset_path("sounds/count.wav"))),
      next_tick_(beat) {
  const std::filesystem::path song = rb::asset_path("songs/copper-run.mod");
  mixer_.set_music_volume(0);
  mixer_.play(rb::read_song(rb::read_file(song, rb::max_song_bytes), song.string()), {.loop = true});
  errors_.reserve(calibration_taps);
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
}

void Calibrator::draw(const Pen& pen) const {
  rb::fill(pen.frame, pen.inks.shade);
  int y = pen.frame.height / 8;
  if (step_ == Step::done) {
    y += pen.write_centred("Calibrated", y, Type::large, pen.inks.gold) + pen.margin;
    y += pen.write_centred(Line("Sound {} ms", settings_.audio_offset_ms), y, Type::large, pen.inks.text);
    y += pen.write_centred(Line("Picture {} ms", settings_.video_offset_ms), y, Type::large, pen.inks.text);
    pen.write_centred("Enter saves and leaves", y + pen.margin, Type::small, pen.inks.cool);
    return;
  }
  const bool listening = step_ == Step::audio;
  y += pen.write_centred(listening ? "1 of 2: listen" : "2 of 2: watch", y, Type::large, pen.inks.gold);
  y += pen.write_centred(listening ? "Tap Space on each tick" : "Tap Space as it lands", y, Type::small,
                         pen.inks.text);
  if (refused_) pen.write_centred("Too uneven: once more", y, Type::small, pen.inks.danger);
  if (!listening) draw_falling_mark(pen, clock_.time());
  pen.bar({pen.frame.width / 4, pen.frame.height * 7 / 8, pen.frame.width / 2, 8 * pen.unit},
          std::ssize(errors_), calibration_taps, pen.inks.cool);
}

std::optional<rb::Picture> Calibrator::frame(rb::HostTime now, std::span<const rb::HostEvent> events) {
  clock_.advance(now, mixer_.position());
  for (const rb::HostEvent& event : events) {
    if (event.kind == rb::HostEvent::Kind::quit || event.presses(rb::Key::escape)) return std::nullopt;
    if (step_ == Step::done && event.presses(rb::Key::enter)) return std::nullopt;
    if (step_ != Step::done && event.presses(rb::Key::space)) tap(clock_.at(event.time));
  }
  for (; step_ == Step::audio && next_tick_ < clock_.time() + beat / 2; next_tick_ += beat) {
    mixer_.play_effect(tick_, 1, next_tick_);
  }
  draw(frame_.pen());
  return frame_.finish();
}

}  // namespace game

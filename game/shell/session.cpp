#include "shell/session.hpp"

#include <utility>

#include "hud/panels.hpp"

namespace game {
namespace {

using rb::HostEvent;
using rb::Key;

constexpr rb::HostTime retry_hold = 300ms;
constexpr rb::HostTime count_step = 500ms;
constexpr int count_from = 3;
// A hit sound that is later than this is heard as lag.
constexpr SongTime noticeable_latency = 40ms;

bool hits_on_notes(const Settings& settings) {
  return SongTime(settings.audio_offset_ms * 1ms) + SongTime{settings.audio_buffer} > noticeable_latency;
}

}  // namespace

Session::Session(const Mode& mode, SessionOptions options)
    : options_(std::move(options)),
      audio_offset_(options_.settings.audio_offset_ms * 1ms),
      video_offset_(options_.settings.video_offset_ms * 1ms),
      frame_(options_.stage),
      soundtrack_(mode, options_.settings, hits_on_notes(options_.settings)) {
  start_attempt();
}

void Session::start_attempt() {
  end_attempt();
  stage_.reset();
  attempt_ = options_.new_attempt();
  stage_.emplace(*attempt_.song, game(), options_.stage, attempt_.ghost);
  soundtrack_.start(*attempt_.song, game(), game().now());
  clock_ = rb::SongClock(game().now());
  phase_ = Phase::playing;
  retry_pressed_.reset();
  ended_ = false;
}

void Session::end_attempt() {
  if (!std::exchange(ended_, true) && options_.on_end) options_.on_end(game());
}

void Session::pause() {
  soundtrack_.mixer().pause();
  clock_ = rb::SongClock(clock_.time());
  phase_ = Phase::paused;
}

void Session::count_back(rb::HostTime now) {
  const int count = static_cast<int>((resume_time_ - now + count_step - rb::HostTime{1}) / count_step);
  if (count <= 0) {
    soundtrack_.mixer().resume();
    phase_ = Phase::playing;
  } else if (std::exchange(count_, count) != count) {
    soundtrack_.tick();
  }
}

// While the song stands still only releases count, so that no key stays down in the game.
void Session::feed(const HostEvent& event) {
  const int value = event.kind == HostEvent::Kind::key_down ? 1 : event.amount;
  const bool playing = phase_ == Phase::playing;
  if (options_.watching || game().over() || (value != 0 && !playing)) return;
  for (const Binding& binding : game().mode().bindings) {
    if (binding.key != event.key) continue;
    game().feed({playing ? clock_.at(event.time) - audio_offset_ : game().now(), binding.control, value});
  }
}

// Returns false to leave.
bool Session::handle(const HostEvent& event) {
  const bool stopped = game().over() || phase_ == Phase::paused;
  if (event.kind == HostEvent::Kind::quit || (stopped && event.presses(Key::q))) return false;
  if (game().over() && event.presses(Key::escape)) return false;

  if (event.presses(Key::r) && stopped) {
    start_attempt();
  } else if (event.key == Key::r) {
    retry_pressed_ = event.presses(Key::r) ? std::optional(event.time) : std::nullopt;
  } else if (phase_ == Phase::paused && (event.presses(Key::escape) || event.presses(Key::enter))) {
    phase_ = Phase::counting_back;
    resume_time_ = event.time + count_from * count_step;
    count_ = 0;
  } else if (event.presses(Key::escape) ||
             (event.kind == HostEvent::Kind::focus_lost && !options_.watching)) {
    if (!stopped) pause();
  } else if (event.presses(Key::enter) && phase_ == Phase::playing) {
    if (const std::optional<SongTime> end = end_of_long_rest(game(), game_time())) {
      soundtrack_.skip_to(*end);
      clock_ = rb::SongClock(*end);
    }
  } else {
    feed(event);
  }
  return true;
}

std::optional<rb::Picture> Session::frame(rb::HostTime now, std::span<const HostEvent> events) {
  if (phase_ == Phase::playing) clock_.advance(now, soundtrack_.mixer().position());
  for (const HostEvent& event : events) {
    if (!handle(event)) {
      end_attempt();
      return std::nullopt;
    }
    // A clock that was just replaced has yet to learn the host's time.
    clock_.advance(now, std::nullopt);
  }
  if (retry_pressed_ && now - *retry_pressed_ >= retry_hold) start_attempt();
  if (phase_ == Phase::counting_back) count_back(now);

  game().advance_to(game_time());
  soundtrack_.follow(game(), clock_.time());
  if (game().over()) {
    phase_ = Phase::playing;
    end_attempt();
  }

  const Pen pen = frame_.pen();
  stage_->draw(pen, game_time() + video_offset_);
  if (phase_ == Phase::paused) draw_pause(pen);
  if (phase_ == Phase::counting_back) {
    pen.write_centred(rb::ZeroPadded(count_), pen.frame.height * 2 / 5, Type::huge, pen.inks.gold);
  }
  rb::Picture picture = frame_.finish(game().world().palette());
  picture.wants_mouse = phase_ != Phase::paused && !game().over() && !options_.watching &&
                        std::ranges::count(game().mode().bindings, Key::mouse_sideways, &Binding::key) > 0;
  return picture;
}

}  // namespace game

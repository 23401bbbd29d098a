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
// Someone who has just failed is still pressing the game's keys.
constexpr rb::HostTime results_guard = 600ms;
// A hit sound that is later than this is heard as lag.
constexpr SongTime noticeable_latency = 40ms;

bool hits_on_notes(const Settings& settings) {
  return SongTime(settings.audio_offset_ms * 1ms) + SongTime{settings.audio_buffer} > noticeable_latency;
}

}  // namespace

Session::Session(Speakers& speakers, SessionOptions options)
    : speakers_(speakers), options_(std::move(options)) {
  start_attempt();
}

void Session::start_attempt() {
  end_attempt();
  Attempt next = options_.new_attempt();
  stage_.reset();
  attempt_ = std::move(next);
  frame_.emplace(attempt_.stage);
  attempt_.stage.hints = !options_.watching;
  stage_.emplace(*attempt_.song, game(), attempt_.stage, attempt_.ghost);
  soundtrack_.emplace(speakers_, game().mode(), settings(), hits_on_notes(settings()));
  soundtrack_->start(*attempt_.song, game(), game().now(), attempt_.speed_percent);
  bindings_ = bindings_for(game().mode(), settings());
  clock_ = rb::SongClock(as_heard(game().now()));
  phase_ = Phase::playing;
  retry_pressed_.reset();
  waiting_.clear();
  ended_ = false;
  pad_ = attempt_.stage.device == Device::pad;

  // The setting goes in as a press of its switch, so that a replay needs no more than its inputs.
  const auto jump = std::ranges::find(game().mode().actions, "auto-jump", &Action::name);
  if (!settings().auto_jump && !options_.watching && jump != game().mode().actions.end())
    game().feed({game().now(), jump->control, 1});
}

void Session::end_attempt() {
  if (!std::exchange(ended_, true) && options_.on_end) options_.on_end(game());
}

void Session::offer_choices() {
  const Choice retry{Key::r, Key::pad_x, "Retry", [this] { start_attempt(); }};
  const auto leave = [this] { leaving_ = true; };
  if (phase_ == Phase::paused) {
    return choices_.set({{Key::escape, Key::pad_a, "Go on", [this] { resume(now_); }},
                         retry,
                         {Key::q, Key::pad_b, options_.leave_label, leave}});
  }
  std::vector<Choice> choices = options_.more_choices ? options_.more_choices() : std::vector<Choice>();
  choices.insert(choices.begin(), {retry, {Key::escape, Key::pad_b, options_.leave_label, leave}});
  choices_.set(std::move(choices));
}

void Session::pause() {
  speakers_.mixer.pause();
  clock_ = rb::SongClock(clock_.time());
  phase_ = Phase::paused;
  offer_choices();
}

void Session::resume(rb::HostTime now) {
  phase_ = Phase::counting_back;
  phase_start_ = now;
  count_ = 0;
}

void Session::count_back() {
  const int count = count_from - static_cast<int>((now_ - phase_start_) / count_step);
  if (count <= 0) {
    speakers_.mixer.resume();
    phase_ = Phase::playing;
    clock_.advance(now_, std::nullopt);
    for (const Key key : std::exchange(waiting_, {})) feed({now_, HostEvent::Kind::key_down, key});
  } else if (std::exchange(count_, count) != count) {
    soundtrack_->tick();
  }
}

// While the song stands still releases count at once, and presses wait until it goes on.
void Session::feed(const HostEvent& event) {
  const bool playing = phase_ == Phase::playing;
  const auto binding = std::ranges::find(bindings_, event.key, &Binding::key);
  if (options_.watching || binding == bindings_.end()) return;
  std::erase(waiting_, event.key);
  if (!playing && event.kind == HostEvent::Kind::key_down) waiting_.push_back(event.key);
  if (!playing && event.kind != HostEvent::Kind::key_up) return;
  int value = event.kind == HostEvent::Kind::key_down ? 1 : 0;
  if (event.kind == HostEvent::Kind::motion) {
    mouse_hundredths_ += event.amount * settings().mouse_sensitivity;
    value = mouse_hundredths_ / 100;
    mouse_hundredths_ %= 100;
    if (value == 0) return;
  }
  game().feed({playing ? game_time(clock_.at(event.time)) : game().now(), binding->control, value});
}

void Session::handle_playing(const HostEvent& event) {
  if (event.key == Key::r) {
    retry_pressed_ = event.presses(Key::r) ? std::optional(event.time) : std::nullopt;
  } else if (event.presses(Key::escape) || event.presses(Key::pad_start) ||
             (event.kind == HostEvent::Kind::focus_lost && !options_.watching)) {
    pause();
  } else if ((event.presses(Key::enter) || event.presses(Key::pad_back)) && phase_ == Phase::playing) {
    if (const std::optional<SongTime> end = end_of_long_rest(game(), game_time(clock_.time()))) {
      soundtrack_->skip_to(*end);
      clock_ = rb::SongClock(as_heard(*end));
    }
  } else {
    feed(event);
  }
}

void Session::handle(const HostEvent& event) {
  frame_->follow(event);
  if (event.kind == HostEvent::Kind::key_down) pad_ = rb::is_pad(event.key);
  const bool confirms =
      event.presses(Key::enter) || event.presses(Key::pad_start) || event.presses(Key::mouse_right);
  if (event.kind == HostEvent::Kind::quit) {
    leaving_ = true;
  } else if (phase_ == Phase::paused) {
    feed(event);
    if (confirms) return resume(event.time);
    choices_.handle(event);
  } else if (phase_ != Phase::results) {
    handle_playing(event);
  } else if (event.time - phase_start_ >= results_guard || event.key == Key::r) {
    if (confirms || event.presses(Key::q)) leaving_ = true;
    if (choices_.handle(event) && phase_ == Phase::results) offer_choices();
  }
}

void Session::advance() {
  if (retry_pressed_ && now_ - *retry_pressed_ >= retry_hold) start_attempt();
  if (game().over() && game().forgiving()) start_attempt();
  if (phase_ == Phase::counting_back) count_back();
  game().advance_to(game_time(clock_.time()));
  soundtrack_->follow(game(), in_song(clock_.time()));
  if (!game().over() || game().forgiving() || phase_ == Phase::results) return;
  phase_ = Phase::results;
  phase_start_ = now_;
  end_attempt();
  offer_choices();
}

rb::Picture Session::draw() {
  const Pen pen = frame_->pen();
  stage_->draw(pen, game_time(clock_.time() + settings().video_offset_ms * 1ms));
  const bool stopped = phase_ == Phase::paused || phase_ == Phase::results;
  if (phase_ == Phase::paused) draw_pause(pen);
  if (phase_ == Phase::counting_back)
    pen.write_centred(rb::ZeroPadded(count_), pen.frame.height * 2 / 5, Type::huge, pen.inks.gold);
  if (stopped) choices_.draw(pen, pad_, attempt_.stage.keycaps);
  if (options_.draw_over) options_.draw_over(pen);

  rb::Picture picture = frame_->finish(game().world().palette());
  picture.wants_mouse =
      !stopped && !options_.watching && std::ranges::count(bindings_, Key::mouse_sideways, &Binding::key) > 0;
  const std::string_view state = phase_ == Phase::results ? outcome_of(game())
                                 : stopped                ? "Paused"
                                                          : "Playing";
  picture.caption = caption_ =
      Line("{}: {}, score {}", state, game().mode().name, game().judge().tally().score);
  return picture;
}

std::optional<rb::Picture> Session::frame(rb::HostTime now, std::span<const HostEvent> events) {
  now_ = now;
  if (std::optional<rb::AudioPosition> position = speakers_.mixer.position()) {
    position->song = as_heard(position->song);
    clock_.advance(now, position);
  }
  for (const HostEvent& event : events) {
    // A clock that was just replaced has yet to learn the host's time.
    clock_.advance(now, std::nullopt);
    handle(event);
    if (!leaving_) continue;
    end_attempt();
    return std::nullopt;
  }
  advance();
  return draw();
}

}  // namespace game

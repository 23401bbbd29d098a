#include "rasterbeat/app/app.hpp"

#include <fmt/core.h>

#include <bitset>
#include <cmath>
#include <cstdlib>
#include <exception>
#include <utility>

#include "app/offline.hpp"
#include "app/session.hpp"
#include "rasterbeat/core/text.hpp"
#include "rasterbeat/host/window.hpp"
#include "rasterbeat/io/image.hpp"
#include "rasterbeat/io/interrupt.hpp"

namespace rb {
namespace {

using Kind = HostEvent::Kind;

constexpr HostTime usual_length = 10s;

// Anything but an exception is a fault of the program's, for which a core dump is of use.
[[noreturn]] void report_and_end() {
  try {
    if (std::current_exception()) throw;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "%s\n", printable(error.what()).c_str());
    std::_Exit(1);
  } catch (...) {
    std::fputs("an unknown exception was thrown\n", stderr);
  }
  std::abort();
}

const HostEvent* first_of(std::span<const HostEvent> events, Kind kind, Key key = Key::none) {
  const auto found = std::ranges::find_if(events, [=](auto& it) { return it.kind == kind && it.key == key; });
  return found == events.end() ? nullptr : &*found;
}

}  // namespace

struct App::State {
  AppOptions options;
  CommandLine line;
  std::optional<TapeReader> replay;
  Opening opening;
  SoundSource* sound = nullptr;

  Surface screen;
  WindowOptions window;
  Random random;
  HostTime time{}, time_before{};
  std::vector<HostEvent> events;
  std::bitset<key_count> held;
  Point mouse;
  bool running = false, quitting = false;

  Surface& sized_screen() {
    const Size size = frame_size(options.display).value_or(options.size);
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_image_side) {
      throw Error(fmt::format("each side of the screen must be from 1 to {} pixels", max_image_side));
    }
    if (size != screen.size()) screen = Surface(size);
    return screen;
  }

  void follow_window_options() {
    window.title = options.title;
    window.frame_cap = options.frame_cap;
    window.full_screen = options.full_screen;
  }

  void take_in(const Moment& moment) {
    time_before = time;
    time += moment.elapsed;
    events = moment.events;
    for (HostEvent& event : events) {
      event.time += time;
      const auto key = static_cast<std::size_t>(event.key);
      if (key < held.size() && (event.kind == Kind::key_down || event.kind == Kind::key_up)) {
        held[key] = event.kind == Kind::key_down;
      }
      if (event.key >= Key::mouse_left && event.key <= Key::mouse_wheel) mouse = event.pointer;
      if (event.kind == Kind::quit || (options.escape_quits && event.presses(Key::escape))) quitting = true;
    }
  }

  std::optional<Picture> step(const Moment& moment, const std::function<void()>& frame) {
    take_in(moment);
    if (quitting) return std::nullopt;
    frame();
    quantise(sized_screen(), options.display, options.palette);
    follow_window_options();
    return Picture{
        screen, pixel_shape(options.display), options.wants_mouse, options.wants_text, window.title, &window};
  }

  void run(const std::function<void()>& frame) {
    // A window takes Ctrl-C as a wish to quit.
    std::optional<InterruptGuard> guard;
    const std::string& output = line.record.empty() ? line.save_replay : line.record;
    if (!line.has_window() && !output.empty()) guard.emplace(output);
    Session session(line, opening, replay ? &*replay : nullptr, sound,
                    [&](const Moment& moment) { return step(moment, frame); });
    if (line.has_window()) {
      follow_window_options();
      run_in_window(session, window);
    } else {
      run_offline(session, line.record, [&] {
        if (guard) guard->check();
      });
    }
    session.finish();
  }
};

App::App(int argc, const char* const* argv, AppOptions options) : state_(std::make_unique<State>()) {
  std::set_terminate(report_and_end);
  State& state = *state_;
  CommandLine& line = state.line;
  line = read_command_line(std::span(argv, argc));
  if (line.help) {
    fmt::print("Usage: {} [OPTION]... [ARGUMENT]...\n\n{}", printable(argv[0]), command_line_help);
    std::exit(0);
  }
  if (!line.replay.empty()) {
    state.opening = state.replay.emplace(line.replay).opening();
  } else if (line.has_window()) {
    state.opening.seed = line.seed.value_or(std::chrono::system_clock::now().time_since_epoch().count());
  } else {
    state.opening.seed = line.seed.value_or(0);
    line.length = line.length.value_or(usual_length);
  }
  if (!line.arguments.empty()) state.opening.arguments = line.arguments;
  state.random.state = state.opening.seed;
  state.options = std::move(options);
}

App::~App() = default;

void App::run(const std::function<void()>& frame) {
  State& state = *state_;
  if (std::exchange(state.running, true)) throw Error("an App runs only once");
  // An exception that nothing catches unwinds nothing, which would leave the window and unfinished files.
  try {
    state.run(frame);
  } catch (...) {
    throw;
  }
}

void App::quit() { state_->quitting = true; }
AppOptions& App::options() { return state_->options; }

std::string App::argument(int index) const {
  const std::vector<std::string>& arguments = state_->opening.arguments;
  return static_cast<std::size_t>(index) < arguments.size() ? arguments[index] : "";
}

Surface& App::screen() { return state_->sized_screen(); }
int App::width() const { return state_->sized_screen().size().width; }
int App::height() const { return state_->sized_screen().size().height; }

double App::time() const { return to_seconds(state_->time); }
double App::delta() const { return to_seconds(state_->time - state_->time_before); }

std::chrono::milliseconds App::milliseconds() const {
  return std::chrono::floor<std::chrono::milliseconds>(state_->time);
}

int App::ticks(double per_second) const {
  // Half a microsecond's grace keeps rounding from moving a tick that falls on a frame into the next.
  const auto count = [=](HostTime until) {
    return std::floor(to_seconds(until + HostTime(500)) * per_second);
  };
  const double ticks = count(state_->time) - count(state_->time_before);
  return ticks > 0 ? static_cast<int>(std::min(ticks, 1e9)) : 0;
}

Random& App::random() { return state_->random; }

bool App::down(Key key) const {
  return pressed(key) || (static_cast<int>(key) < key_count && state_->held[static_cast<int>(key)]);
}

bool App::pressed(Key key) const { return first_of(events(), Kind::key_down, key) != nullptr; }
bool App::released(Key key) const { return first_of(events(), Kind::key_up, key) != nullptr; }

std::optional<HostTime> App::press_age(Key key) const {
  const HostEvent* press = first_of(events(), Kind::key_down, key);
  return press != nullptr ? std::optional(state_->time - press->time) : std::nullopt;
}

Point App::direction() const {
  const auto any = [this](auto... keys) { return (down(keys) || ...) ? 1 : 0; };
  return {any(Key::right, Key::d, Key::pad_right) - any(Key::left, Key::a, Key::pad_left),
          any(Key::down, Key::s, Key::pad_down) - any(Key::up, Key::w, Key::pad_up)};
}

Point App::mouse() const { return state_->mouse; }

int App::motion(Key axis) const {
  unsigned sum = 0;
  for (const HostEvent& event : events())
    sum += event.kind == Kind::motion && event.key == axis ? event.amount : 0;
  return static_cast<int>(sum);
}

std::string App::typed() const {
  std::string text;
  for (const HostEvent& event : events()) {
    if (event.kind == Kind::text) text += event.text;
  }
  return text;
}

std::optional<std::string> App::dropped() const {
  const HostEvent* drop = first_of(events(), Kind::drop);
  return drop != nullptr ? std::optional(drop->text) : std::nullopt;
}

std::span<const HostEvent> App::events() const { return state_->events; }

void App::attach(SoundSource& source) {
  if (state_->sound != nullptr || state_->running) throw Error("an App takes one Music, made before `run`");
  state_->sound = &source;
}

void App::detach() { state_->sound = nullptr; }

}  // namespace rb

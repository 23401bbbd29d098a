#include <fmt/core.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "host/sdl_events.hpp"
#include "host/sdl_pads.hpp"
#include "host/sdl_speaker.hpp"
#include "host/sdl_timer.hpp"
#include "host/suspension.hpp"
#include "rasterbeat/core/error.hpp"
#include "rasterbeat/host/window.hpp"

namespace rb {
namespace {

using Kind = HostEvent::Kind;

// A window that nobody sees still gets frames, since its song may be playing on.
constexpr HostTime unseen_interval = 40ms;

struct Video {
  Video() {
#ifdef __linux__
    // Without this folder Wayland cannot work, and trying it only prints a complaint.
    if (SDL_getenv("XDG_RUNTIME_DIR") == nullptr)
      SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11,kmsdrm", SDL_HINT_DEFAULT);
#endif
    // Otherwise a mere window turns off the whole desktop's compositor.
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0", SDL_HINT_DEFAULT);
    const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    // With no display SDL settles for a driver that shows nothing, which is of use only if it was asked for.
    const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "";
    const bool blind =
        (driver == "offscreen" || driver == "dummy") && SDL_GetHint(SDL_HINT_VIDEODRIVER) == nullptr;
    if (started && !blind) return;
    SDL_Quit();
    throw Error("there is no display: start this from a desktop, or set DISPLAY");
  }
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video() {
    // Audio is still up only if a device has stalled, and SDL_Quit would wait for that for ever.
    if (SDL_WasInit(SDL_INIT_AUDIO) != 0) {
      SDL_QuitSubSystem(SDL_INIT_VIDEO);
    } else {
      SDL_Quit();
    }
  }
};

class Host {
 public:
  Host(Program& program, const WindowOptions& options)
      : program_(program), options_(options), screen_(options), speaker_(program) {
    events_.reserve(256);
  }

  void run() {
    std::optional<Picture> picture = next_picture();
    if (!picture) return;
    screen_.open(*picture, options_);
    show(*picture);
    // The picture and the sound come first, since finding gamepads can be slow.
    speaker_.tend(host_now(), options_.audio_buffer, events_);
    pads_.start();
    for (wait(); (picture = next_picture()); wait()) show(*picture);
  }

 private:
  std::optional<Picture> next_picture() {
    const HostTime now = host_now();
    if (suspension_.woke()) events_.push_back({now, Kind::focus_lost});
    if (const Size size = screen_.size(); std::exchange(size_, size) != size) {
      events_.push_back({.time = now, .kind = Kind::resize, .size = size});
    }
    for (const HostEvent& event : events_) {
      if (event.kind == Kind::notice) fmt::print(stderr, "{}\n", event.text);
    }
    std::optional<Picture> picture = program_.frame(now, events_);
    events_.clear();
    if (picture && picture->window != nullptr && *picture->window != options_) options_ = *picture->window;
    return picture;
  }

  void show(const Picture& picture) {
    screen_.follow(options_);
    SDL_SetRelativeMouseMode(picture.wants_mouse ? SDL_TRUE : SDL_FALSE);
    // Text is off unless wanted, because an input method would keep the keys for itself.
    if (picture.wants_text != (SDL_IsTextInputActive() == SDL_TRUE)) {
      (picture.wants_text ? SDL_StartTextInput : SDL_StopTextInput)();
    }
    HostTime interval = unseen_interval;
    if (screen_.visible()) {
      screen_.draw(picture);
      const HostTime drawn = host_now();
      screen_.present();
      interval = frame_interval(host_now() - drawn);
    }
    due_ = std::max(due_ + interval, host_now());
  }

  // Events cannot be stamped while vsync blocks. So frames are paced a little fast, and start later whenever
  // vsync held one up: they settle where it blocks only briefly.
  HostTime frame_interval(HostTime blocked) const {
    const int refresh = screen_.refresh_rate(), cap = options_.frame_cap > 0 ? options_.frame_cap : refresh;
    if (!screen_.has_vsync() || cap < refresh) return HostTime(1s) / cap;
    const HostTime period = HostTime(1s) / refresh;
    return blocked > 2ms ? period + period / 32 : period - period / 32;
  }

  // SDL2 keeps no time for an event but when it was fetched, so fetch them often while waiting.
  void wait() {
    const HostTime nap = screen_.visible() ? 1ms : unseen_interval;
    for (fetch_events(); host_now() < due_; fetch_events()) {
      std::this_thread::sleep_for(std::min(due_ - host_now(), nap));
    }
    speaker_.tend(host_now(), options_.audio_buffer, events_);
  }

  void fetch_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      const HostTime now = host_now();
      translate(event, now, screen_, events_);
      pads_.translate(event, now, events_);
      if (event.type == SDL_RENDER_DEVICE_RESET) screen_.drop_textures();
      if (event.type == SDL_AUDIODEVICEADDED && event.adevice.iscapture == 0) speaker_.device_appeared();
      if (event.type == SDL_KEYDOWN && event.key.repeat == 0 &&
          event.key.keysym.scancode == SDL_SCANCODE_F11) {
        screen_.toggle_full_screen();
      }
    }
  }

  Program& program_;
  WindowOptions options_;
  Video video_;
  Screen screen_;
  Speaker speaker_;
  Pads pads_;
  SuspensionWatch suspension_;
  std::vector<HostEvent> events_;
  Size size_;
  HostTime due_{};
};

}  // namespace

void run_in_window(Program& program, const WindowOptions& options) { Host(program, options).run(); }

}  // namespace rb

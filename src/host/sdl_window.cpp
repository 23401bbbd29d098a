#include <algorithm>
#include <thread>

#include "host/sdl_screen.hpp"
#include "host/sdl_speaker.hpp"
#include "host/sdl_timer.hpp"
#include "rasterbeat/core/error.hpp"

namespace rb {
namespace {

struct Video {
  Video() {
#ifdef __linux__
    // Without this folder Wayland cannot work, and trying it only prints a complaint.
    if (SDL_getenv("XDG_RUNTIME_DIR") == nullptr)
      SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11,kmsdrm", SDL_HINT_DEFAULT);
#endif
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
  ~Video() { SDL_Quit(); }
};

void collect_events(Screen& screen, std::vector<HostEvent>& events) {
  using Kind = HostEvent::Kind;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT) {
      events.push_back({host_now(), Kind::quit});
    } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
      events.push_back({host_now(), Kind::focus_lost});
    } else if (event.type == SDL_MOUSEMOTION && event.motion.xrel != 0) {
      events.push_back({host_now(), Kind::motion, Key::mouse_sideways, event.motion.xrel});
    } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
      events.push_back({host_now(), event.type == SDL_MOUSEBUTTONDOWN ? Kind::key_down : Kind::key_up,
                        event.button.button == SDL_BUTTON_LEFT ? Key::mouse_left : Key::mouse_right});
    } else if ((event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) && event.key.repeat == 0) {
      const bool down = event.type == SDL_KEYDOWN;
      if (down && event.key.keysym.scancode == SDL_SCANCODE_F11) screen.toggle_full_screen();
      events.push_back(
          {host_now(), down ? Kind::key_down : Kind::key_up, static_cast<Key>(event.key.keysym.scancode)});
    }
  }
}

// Events cannot be stamped while vsync blocks. So frames are paced a little fast, and start later whenever
// vsync held one up: they settle where it blocks only briefly.
HostTime frame_interval(const Screen& screen, int frame_cap, HostTime blocked) {
  const HostTime period = HostTime(1s) / (frame_cap > 0 ? frame_cap : screen.refresh_rate());
  if (!screen.has_vsync()) return period;
  return blocked > 2ms ? period + period / 32 : period - period / 32;
}

}  // namespace

void run_in_window(Program& program, const WindowOptions& options) {
  const Video video;
  std::optional<Picture> picture = program.frame(host_now(), {});
  if (!picture) return;
  Screen screen(*picture, options);
  SDL_StopTextInput();  // An input method would keep the keys for itself.
  Speaker speaker(program, options.audio_buffer);
  std::vector<HostEvent> events;
  events.reserve(256);

  for (HostTime due = host_now(); picture; events.clear()) {
    SDL_SetRelativeMouseMode(picture->wants_mouse ? SDL_TRUE : SDL_FALSE);
    screen.draw(*picture);
    const HostTime drawn = host_now();
    screen.present();
    due = std::max(due + frame_interval(screen, options.frame_cap, host_now() - drawn), host_now());

    // SDL2 keeps no time for an event but when it was fetched, so fetch them often while waiting.
    for (collect_events(screen, events); host_now() < due; collect_events(screen, events)) {
      std::this_thread::sleep_for(std::min<HostTime>(due - host_now(), 1ms));
    }
    const HostTime now = host_now();
    speaker.keep_time(now);
    picture = program.frame(now, events);
  }
}

}  // namespace rb

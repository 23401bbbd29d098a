#include "host/sdl_events.hpp"

#include <algorithm>
#include <memory>

#include "rasterbeat/core/text.hpp"

namespace rb {
namespace {

using Kind = HostEvent::Kind;
using SdlText = std::unique_ptr<char, decltype(&SDL_free)>;

bool asks_to_paste(const SDL_Keysym& key) {
  // Some keyboards type a letter with AltGr, which Windows reports as Ctrl and Alt.
  const bool command = (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0 && (key.mod & KMOD_ALT) == 0;
  return (key.sym == SDLK_v && command) || (key.sym == SDLK_INSERT && (key.mod & KMOD_SHIFT) != 0);
}

void add_text(HostTime now, Kind kind, std::string text, std::vector<HostEvent>& events) {
  if (!text.empty()) events.push_back({.time = now, .kind = kind, .text = std::move(text)});
}

void add_key(const SDL_KeyboardEvent& key, HostTime now, std::vector<HostEvent>& events) {
  if (key.repeat != 0) return;
  const bool down = key.state == SDL_PRESSED;
  if (key.keysym.scancode != SDL_SCANCODE_UNKNOWN) {
    events.push_back({now, down ? Kind::key_down : Kind::key_up, static_cast<Key>(key.keysym.scancode)});
  }
  if (down && SDL_IsTextInputActive() == SDL_TRUE && asks_to_paste(key.keysym)) {
    const SdlText clipboard(SDL_GetClipboardText(), SDL_free);
    if (clipboard) add_text(now, Kind::text, printable(trimmed(clipboard.get())), events);
  }
}

}  // namespace

void translate(const SDL_Event& event, HostTime now, const Screen& screen, std::vector<HostEvent>& events) {
  switch (event.type) {
    case SDL_QUIT: events.push_back({now, Kind::quit}); break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
          event.window.event == SDL_WINDOWEVENT_MINIMIZED) {
        events.push_back({now, Kind::focus_lost});
      }
      break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: add_key(event.key, now, events); break;
    case SDL_TEXTINPUT: add_text(now, Kind::text, printable(event.text.text), events); break;
    case SDL_DROPFILE: add_text(now, Kind::drop, SdlText(event.drop.file, SDL_free).get(), events); break;
    case SDL_DROPTEXT:
      add_text(now, Kind::drop, trimmed(SdlText(event.drop.file, SDL_free).get()), events);
      break;
    case SDL_MOUSEMOTION:
      events.push_back({now, Kind::motion, Key::mouse_sideways, event.motion.xrel,
                        screen.pixel_at({event.motion.x, event.motion.y})});
      break;
    case SDL_MOUSEWHEEL:
      if (event.wheel.y == 0) break;
      events.push_back({now, Kind::motion, Key::mouse_wheel, -event.wheel.y,
                        screen.pixel_at({event.wheel.mouseX, event.wheel.mouseY})});
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      if (event.button.button != SDL_BUTTON_LEFT && event.button.button != SDL_BUTTON_RIGHT) break;
      events.push_back({now, event.button.state == SDL_PRESSED ? Kind::key_down : Kind::key_up,
                        event.button.button == SDL_BUTTON_LEFT ? Key::mouse_left : Key::mouse_right, 0,
                        screen.pixel_at({event.button.x, event.button.y})});
      break;
    default: break;
  }
}

}  // namespace rb

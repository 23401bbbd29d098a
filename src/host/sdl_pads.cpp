#include "host/sdl_pads.hpp"

#include <algorithm>
#include <array>

namespace rb {
namespace {

// The gap between the two keeps a trembling thumb from pressing again and again.
constexpr int press_travel = SDL_JOYSTICK_AXIS_MAX * 50 / 100;
constexpr int release_travel = SDL_JOYSTICK_AXIS_MAX * 35 / 100;

struct Button {
  SDL_GameControllerButton button;
  Key key;
};

constexpr std::array buttons{Button{SDL_CONTROLLER_BUTTON_A, Key::pad_a},
                             Button{SDL_CONTROLLER_BUTTON_B, Key::pad_b},
                             Button{SDL_CONTROLLER_BUTTON_X, Key::pad_x},
                             Button{SDL_CONTROLLER_BUTTON_Y, Key::pad_y},
                             Button{SDL_CONTROLLER_BUTTON_BACK, Key::pad_back},
                             Button{SDL_CONTROLLER_BUTTON_START, Key::pad_start},
                             Button{SDL_CONTROLLER_BUTTON_LEFTSHOULDER, Key::pad_left_shoulder},
                             Button{SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Key::pad_right_shoulder},
                             Button{SDL_CONTROLLER_BUTTON_DPAD_UP, Key::pad_up},
                             Button{SDL_CONTROLLER_BUTTON_DPAD_DOWN, Key::pad_down},
                             Button{SDL_CONTROLLER_BUTTON_DPAD_LEFT, Key::pad_left},
                             Button{SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Key::pad_right}};

struct HalfAxis {
  SDL_GameControllerAxis axis;
  int sign;
  Key key;
};

constexpr std::array half_axes{HalfAxis{SDL_CONTROLLER_AXIS_LEFTX, -1, Key::pad_left},
                               HalfAxis{SDL_CONTROLLER_AXIS_LEFTX, 1, Key::pad_right},
                               HalfAxis{SDL_CONTROLLER_AXIS_LEFTY, -1, Key::pad_up},
                               HalfAxis{SDL_CONTROLLER_AXIS_LEFTY, 1, Key::pad_down},
                               HalfAxis{SDL_CONTROLLER_AXIS_RIGHTX, -1, Key::pad_look_left},
                               HalfAxis{SDL_CONTROLLER_AXIS_RIGHTX, 1, Key::pad_look_right},
                               HalfAxis{SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1, Key::pad_left_trigger},
                               HalfAxis{SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1, Key::pad_right_trigger}};

constexpr std::size_t place_of(Key key) { return static_cast<int>(key) - static_cast<int>(Key::pad_a); }

}  // namespace

void Pads::start() {
  // Keys are named by position, though a Nintendo pad's labels are the other way round.
  SDL_SetHintWithPriority(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0", SDL_HINT_DEFAULT);
  started_ = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

Pads::~Pads() {
  for (const Pad& pad : pads_) SDL_GameControllerClose(pad.handle);
  if (started_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Pads::plug_in(int device_index) {
  const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device_index);
  if (std::ranges::count(pads_, id, &Pad::id) > 0) return;
  if (SDL_GameController* handle = SDL_GameControllerOpen(device_index)) pads_.push_back({handle, id});
}

void Pads::update(const SDL_Event& event) {
  // Every gamepad event begins alike, with a device's index for one that was added and its id otherwise.
  if (event.type == SDL_CONTROLLERDEVICEADDED) return plug_in(event.cdevice.which);
  const auto pad = std::ranges::find(pads_, event.cdevice.which, &Pad::id);
  if (pad == pads_.end()) return;
  if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
    SDL_GameControllerClose(pad->handle);
    pads_.erase(pad);
  } else if (event.type == SDL_CONTROLLERAXISMOTION) {
    for (const HalfAxis& half : half_axes) {
      if (half.axis != event.caxis.axis) continue;
      auto held = pad->axes[place_of(half.key)];
      held = half.sign * event.caxis.value > (held ? release_travel : press_travel);
    }
  } else {
    for (const Button& button : buttons) {
      if (button.button != event.cbutton.button) continue;
      pad->buttons[place_of(button.key)] = event.type == SDL_CONTROLLERBUTTONDOWN;
    }
  }
}

void Pads::translate(const SDL_Event& event, HostTime now, std::vector<HostEvent>& events) {
  if (event.type < SDL_CONTROLLERAXISMOTION || event.type > SDL_CONTROLLERDEVICEREMOVED) return;
  update(event);
  Keys down;
  for (const Pad& pad : pads_) down |= pad.buttons | pad.axes;
  for (std::size_t place = 0; place < down.size(); ++place) {
    if (down[place] == down_[place]) continue;
    events.push_back({now, down[place] ? HostEvent::Kind::key_down : HostEvent::Kind::key_up,
                      static_cast<Key>(static_cast<int>(Key::pad_a) + place)});
  }
  down_ = down;
}

}  // namespace rb

#include "store/bindings.hpp"

namespace game {

using rb::Key;

std::string bindings_name(const Mode& mode, Device device) {
  return std::string(mode.name) + (device == Device::pad ? "_buttons" : "_keys");
}

Key key_for(const Mode& mode, const Action& action, Device device, const Settings& settings) {
  if (const auto chosen = settings.bindings.find(bindings_name(mode, device));
      chosen != settings.bindings.end()) {
    if (const auto key = chosen->second.find(action.name); key != chosen->second.end()) return key->second;
  }
  if (device == Device::pad) return action.button;
  return std::ranges::find(mode.bindings, action.control, &Binding::control)->key;
}

std::vector<Binding> bindings_for(const Mode& mode, const Settings& settings) {
  std::vector<Binding> bindings;
  const auto add = [&](Key key, int control) {
    if (key != Key::none && std::ranges::count(bindings, key, &Binding::key) == 0)
      bindings.push_back({key, control});
  };
  for (const Action& action : mode.actions) {
    for (const Device device : {Device::keyboard, Device::pad})
      add(key_for(mode, action, device, settings), action.control);
  }
  for (const Action& action : mode.actions) add(action.spare_button, action.control);
  for (const Binding& binding : mode.bindings) {
    const bool is_first = &binding == &*std::ranges::find(mode.bindings, binding.control, &Binding::control);
    if (!is_first || binding.key == Key::mouse_sideways) add(binding.key, binding.control);
  }
  return bindings;
}

std::string objection_to(Key key, Device device, const ChosenKeys& taken) {
  if (key == Key::none) return {};
  if (rb::name_of(key).empty() || key == Key::mouse_sideways || key == Key::mouse_wheel)
    return "cannot be used";
  if (rb::is_pad(key) != (device == Device::pad))
    return device == Device::pad ? "is not on a gamepad" : "is not on a keyboard or mouse";
  constexpr std::array kept{Key::escape, Key::enter, Key::r, Key::f11, Key::pad_start, Key::pad_back};
  if (std::ranges::count(kept, key) > 0) return "is needed by the game";
  for (const auto& [action, its_key] : taken) {
    if (its_key == key) return "is already for " + action;
  }
  return {};
}

}  // namespace game

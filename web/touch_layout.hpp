#pragma once

#include <string>
#include <vector>

#include "rules/playthrough.hpp"
#include "store/settings.hpp"

namespace game {

struct TouchButton {
  std::string_view name;
  std::string label;
  rb::Key key;  ///< Key::mouse_sideways makes a pad to drag on.
};

struct TouchLayout {
  std::string_view rows;  ///< Of the buttons' names, as in CSS's grid-template-areas.
  std::vector<TouchButton> buttons;
  bool spare = false;  ///< The picture takes taps instead, so the buttons must not lie over it.
};

TouchLayout menu_layout();

/// Each button presses the key that the player has for its action.
TouchLayout layout_for(const Playthrough& game, const Settings& settings);

}  // namespace game

#include "touch_layout.hpp"

#include <algorithm>
#include <array>

#include "hud/choices.hpp"
#include "menu/screen.hpp"
#include "rasterbeat/host/window.hpp"
#include "store/bindings.hpp"

namespace game {
namespace {

struct Rows {
  std::string_view mode, for_song, for_map;
};

// Beside the mode's actions, `drag` stands for the mouse.
constexpr std::array layouts{Rows{"ride",
                                  "'left right . . strike'"
                                  "'lane-1 lane-2 lane-3 lane-4 lane-5'"
                                  "'lane-1 lane-2 lane-3 lane-4 lane-5'"},
                             Rows{"bounce", "'left drag drag drag right'",
                                  "'left right . jump faster'"
                                  "'left right . jump slower'"},
                             Rows{"raid",
                                  "'. forward . drag drag select'"
                                  "'step-left forward step-right drag drag fire'"
                                  "'step-left back step-right drag drag fire'",
                                  "'heal forward grenade drag drag select'"
                                  "'step-left forward step-right drag drag fire'"
                                  "'step-left back step-right drag drag fire'"},
                             Rows{"hop",
                                  "'jump . strike'"
                                  "'duck . strike'"}};

bool has_area(std::string_view rows, std::string_view name) {
  for (std::size_t at = rows.find(name); at != std::string_view::npos; at = rows.find(name, at + 1)) {
    if (rows[at - 1] != '-' && rows[at + name.size()] != '-') return true;
  }
  return false;
}

std::string label_for(const Action& action, rb::Key key) {
  // The lanes have no better names than the keys that the help shows.
  if (action.name.starts_with("lane-")) return label_of(key, rb::keycap_of);
  std::string label = capitalised(action.name);
  std::ranges::replace(label, '-', ' ');
  return label;
}

}  // namespace

TouchLayout menu_layout() {
  return {"'. up .' 'left choose right' '. down .'",
          {{"up", "▲", rb::Key::up},
           {"down", "▼", rb::Key::down},
           {"left", "◀", rb::Key::left},
           {"right", "▶", rb::Key::right},
           {"choose", "OK", rb::Key::enter}},
          true};
}

TouchLayout layout_for(const Playthrough& game, const Settings& settings) {
  const Mode& mode = game.mode();
  const auto rows = std::ranges::find(layouts, mode.name, &Rows::mode);
  if (rows == layouts.end()) return {};
  TouchLayout layout{game.outline().is_map() ? rows->for_map : rows->for_song};
  if (has_area(layout.rows, "drag")) layout.buttons.push_back({"drag", "◀ Drag ▶", rb::Key::mouse_sideways});
  for (const Action& action : mode.actions) {
    const rb::Key key = key_for(mode, action, Device::keyboard, settings);
    if (has_area(layout.rows, action.name))
      layout.buttons.push_back({action.name, label_for(action, key), key});
  }
  return layout;
}

}  // namespace game

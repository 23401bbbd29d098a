#include "cli/system_fonts.hpp"

#include "rasterbeat/core/error.hpp"

namespace game {

rb::Surface set_in_system_fonts(const TextBox& box) {
  throw rb::Error(box.text, "the web build's commands have no font for these letters");
}

}  // namespace game

#include "store/fold.hpp"

#include <emscripten/val.h>

namespace game {

std::string fold(std::string_view text) {
  return emscripten::val::module_property("host").call<std::string>("fold", std::string(text));
}

}  // namespace game

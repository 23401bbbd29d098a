#include "cli/json.hpp"

#include <nlohmann/json.hpp>

namespace game {

std::string json_string(std::string_view text) {
  constexpr bool ascii_only = true;  // So that no control character reaches a terminal.
  return nlohmann::json(text).dump(-1, ' ', ascii_only, nlohmann::json::error_handler_t::replace);
}

}  // namespace game

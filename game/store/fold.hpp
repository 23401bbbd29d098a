#pragma once

#include <string>
#include <string_view>

namespace game {

/// Printable text without case, accents or width, for searching and sorting.
std::string fold(std::string_view text);

}  // namespace game

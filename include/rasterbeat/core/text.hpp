#pragma once

#include <string>
#include <string_view>

namespace rb {

/// Valid UTF-8 that a terminal shows as it is: other bytes become U+FFFD, and control characters spaces.
std::string printable(std::string_view bytes);

}  // namespace rb

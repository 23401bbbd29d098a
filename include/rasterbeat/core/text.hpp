#pragma once

#include <string>
#include <string_view>

namespace rb {

/// Valid UTF-8 that a terminal shows as it is: other bytes become U+FFFD, and control characters spaces.
std::string printable(std::string_view bytes);

/// Without spaces, tabs and line ends at either end.
std::string trimmed(std::string_view text);

/// What follows the last slash of a path or URL.
constexpr std::string_view without_folder(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace rb

#pragma once

#include <string>
#include <string_view>

namespace game {

/// A JSON string, quotes and all. The rest is printed as it goes, since a song may list millions of notes.
std::string json_string(std::string_view text);

}  // namespace game

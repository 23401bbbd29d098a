#include "rasterbeat/core/text.hpp"

#include <utf8.h>

#include <algorithm>

namespace rb {

std::string printable(std::string_view bytes) {
  std::u32string text = utf8::utf8to32(utf8::replace_invalid(bytes));
  for (char32_t& letter : text) {
    const bool control = letter < U' ' || (letter >= 0x7F && letter < 0xA0);
    if (control) letter = U' ';
  }
  return utf8::utf32to8(text);
}

std::string trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(blanks) + 1));
}

}  // namespace rb

#include "rasterbeat/core/text.hpp"

#include <utf8.h>

namespace rb {

std::string printable(std::string_view bytes) {
  std::u32string text = utf8::utf8to32(utf8::replace_invalid(bytes));
  for (char32_t& letter : text) {
    const bool control = letter < U' ' || (letter >= 0x7F && letter < 0xA0);
    if (control) letter = U' ';
  }
  return utf8::utf32to8(text);
}

}  // namespace rb

#pragma once

#include <utf8.h>

#include <algorithm>
#include <string_view>

namespace rb {

/// Removes the first character from UTF-8 that is not empty. A byte that starts no character is U+FFFD.
inline char32_t take_character(std::string_view& text) {
  // The library's checked reader would throw, and so allocate, for each bad byte of each frame.
  const char* next = text.data();
  if (utf8::find_invalid(next, next + std::min<std::size_t>(text.size(), 4)) == next) {
    text.remove_prefix(1);
    return U'\uFFFD';
  }
  const char32_t character = utf8::unchecked::next(next);
  text.remove_prefix(next - text.data());
  return character;
}

}  // namespace rb

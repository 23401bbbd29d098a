#include "store/fold.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "rasterbeat/core/bytes.hpp"

namespace game {

std::string fold(std::string_view text) {
  constexpr int options = UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK;
  utf8proc_uint8_t* folded = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(rb::as_bytes(text).data(), std::ssize(text), &folded,
                                             static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(folded, std::free);
  if (size < 0) throw rb::Error(utf8proc_errmsg(size));
  return {folded, folded + size};
}

}  // namespace game

#include "music/built_in_song.hpp"

namespace rb {

Song built_in_song() {
  static constexpr std::uint8_t bytes[] = {
#include "built_in_song.inc"
  };
  return read_song(bytes, "built-in.mod");
}

}  // namespace rb

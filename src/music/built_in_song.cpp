#include "music/built_in_song.hpp"

namespace rb {

Song built_in_song() {
  static constexpr char bytes[] =
#include "built_in_song.inc"
      ;
  return read_song(as_bytes({bytes, sizeof bytes - 1}), "built-in.mod");
}

}  // namespace rb

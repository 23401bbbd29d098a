#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "rasterbeat/song/song.hpp"
#include "song/module_notes.hpp"

namespace rb {

/// A module that libxmp plays.
struct ForeignModule {
  std::vector<std::uint8_t> bytes;
  std::size_t padding = 0;    ///< Zeros that stand in for the rest of a file that is cut short.
  std::vector<int> channels;  ///< Those that the song has not switched off.
  tracker::Pass pass;
  std::vector<int> tick_frames;  ///< The length of each tick of the pass.
};

/// libxmp with a module loaded.
struct Xmp {
  struct Free {
    void operator()(char* handle) const;
  };

  /// Reads the module's `bytes` and `padding`.
  explicit Xmp(const ForeignModule& module);

  std::unique_ptr<char, Free> context;  ///< An xmp_context. Null if the module did not load.
  bool read_past_end = false;           ///< The loader wanted more than `bytes` holds.
};

}  // namespace rb

#include "rasterbeat/io/wav.hpp"

#include <emscripten/val.h>

#include "rasterbeat/core/error.hpp"

namespace rb {

// A browser decodes sound only in the background, so the host does all of the assets' before the program
// starts.
Sound load_wav(const std::filesystem::path& path) {
  using emscripten::val;
  const val stereo = val::module_property("host").call<val>("sound", path.lexically_normal().string());
  if (stereo.isUndefined())
    throw Error(path.string(), "the web build plays only the sounds of a page's assets");
  return {emscripten::convertJSArrayToNumberVector<float>(stereo)};
}

void write_wav(const std::filesystem::path& path, SongTime, int,
               const std::function<void(std::span<std::int16_t>)>&) {
  throw Error(path.string(), "the web build does not write WAV files");
}

}  // namespace rb

// web/src/archives.ts does the unpacking.
#include "rasterbeat/io/archive.hpp"

#include <emscripten/val.h>

namespace rb {

using emscripten::val;

struct Archive::State {
  val archive;
  std::vector<std::string> names;
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): the desktop keeps the name.
Archive::Archive(std::vector<std::uint8_t> bytes, std::string name, const ArchiveLimits& limits) {
  const val archive = val::module_property("host").call<val>(
      is_gzip(bytes) ? "openGzip" : "openZip", emscripten::typed_memory_view(bytes.size(), bytes.data()),
      limits.member_bytes, limits.total_bytes, limits.members);
  if (archive.isString()) throw Error(name, archive.as<std::string>());
  state_ = std::make_unique<State>(archive, emscripten::vecFromJSArray<std::string>(archive["names"]));
}

Archive::~Archive() = default;

const std::vector<std::string>& Archive::members() const { return state_->names; }

std::vector<std::uint8_t> Archive::read(std::size_t member) {
  const val result = state_->archive.call<val>("read", member);
  if (result.isString()) throw Error(result.as<std::string>());
  std::vector<std::uint8_t> bytes = emscripten::convertJSArrayToNumberVector<std::uint8_t>(result);
  if (is_archive(bytes)) throw Error("it is an archive inside an archive: unpack the outer one first");
  return bytes;
}

}  // namespace rb

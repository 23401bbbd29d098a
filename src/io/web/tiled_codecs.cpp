#include "io/tiled_codecs.hpp"

#include <cstdlib>

namespace rb {

// Emscripten's C library has no other decimal point.
double strtod_in_c_locale(const char* text, char** end) { return std::strtod(text, end); }

nlohmann::json tree_of_xml(Bytes, const std::string& file) {
  throw Error(file, "the web build does not read Tiled's XML: save it as JSON");
}

std::vector<std::uint8_t> unpack_layer(const std::string&, const std::string&, std::size_t) {
  throw Error("the web build does not read Base64 layers: set the tile layer format to CSV");
}

}  // namespace rb

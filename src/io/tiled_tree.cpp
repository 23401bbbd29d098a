#include "io/tiled_tree.hpp"

#include "io/tiled_codecs.hpp"
#include "rasterbeat/io/file.hpp"

namespace rb {
namespace {

using nlohmann::json;

constexpr std::size_t max_file_bytes = std::size_t{64} << 20;

}  // namespace

json read_tiled_tree(const std::filesystem::path& path) {
  const std::vector<std::uint8_t> bytes = read_file(path, max_file_bytes);
  // Tiled tells its formats by name too: .tmj, .tsj, .tj and .json.
  const std::string extension = path.extension().string();
  if (extension.find_first_of("jJ") != std::string::npos) {
    return json::parse(bytes, [&](int depth, json::parse_event_t, const json&) {
      if (depth > max_tiled_depth) throw Error(path.string(), tiled_too_deep);
      return true;
    });
  }
  return tree_of_xml(bytes, path.string());
}

}  // namespace rb

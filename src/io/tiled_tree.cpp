#include "io/tiled_tree.hpp"

#include "io/tiled_codecs.hpp"
#include "rasterbeat/io/file.hpp"

namespace rb {
namespace {

using nlohmann::json;

constexpr std::size_t max_file_bytes = std::size_t{64} << 20;

// The JSON library has no limit of its own, and with a callback to impose one it takes quadratic time.
bool is_too_deep(std::string_view text) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size() && depth <= max_tiled_depth; ++at) {
    const char letter = text[at];
    if (letter == '\\') ++at;
    if (letter == '"') quoted = !quoted;
    if (!quoted) depth += int{letter == '[' || letter == '{'} - int{letter == ']' || letter == '}'};
  }
  return depth > max_tiled_depth;
}

}  // namespace

std::string cause_of(const json::exception& error) {
  const std::string_view text = error.what();
  return std::string(text.substr(text.find("] ") + 2));
}

json read_tiled_tree(const std::filesystem::path& path) {
  const std::vector<std::uint8_t> bytes = read_file(path, max_file_bytes);
  // Tiled tells its formats by name too: .tmj, .tsj, .tj and .json.
  const std::string extension = path.extension().string();
  if (extension.find_first_of("jJ") != std::string::npos) {
    if (is_too_deep(as_text(bytes))) throw Error(path.string(), tiled_too_deep);
    try {
      return json::parse(bytes);
    } catch (const json::exception& error) {
      throw Error(path.string(), "this is not Tiled's JSON: " + cause_of(error));
    }
  }
  return tree_of_xml(bytes, path.string());
}

}  // namespace rb

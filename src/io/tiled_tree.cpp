#include "io/tiled_tree.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>

#include "rasterbeat/io/file.hpp"

namespace rb {
namespace {

using nlohmann::json;

constexpr std::size_t max_file_bytes = std::size_t{64} << 20;
constexpr int max_depth = 64;
constexpr std::string_view too_deep = "its elements are nested past the limit of 64";

json tree_of(pugi::xml_node element, const std::string& file, int depth);

void add_data(json& layer, pugi::xml_node data) {
  layer["encoding"] = data.attribute("encoding").value();
  layer["compression"] = data.attribute("compression").value();
  layer["data"] = data.attribute("encoding").empty() ? json::array() : json(data.child_value());
  if (!layer["data"].is_array()) return;
  for (const pugi::xml_node tile : data.children("tile"))
    layer["data"].push_back(tile.attribute("gid").as_uint());
}

void add_child(json& tree, pugi::xml_node child, const std::string& file, int depth) {
  const std::string name = child.name();
  if (name == "data") return add_data(tree, child);
  json subtree = tree_of(child, file, depth);
  if (name == "image") {
    tree["image"] = subtree.value("source", "");
  } else if (name == "properties" || name == "animation") {
    tree[name] = subtree.empty() ? json::array() : subtree.front();  // Its one list.
  } else if (name == "layer" || name == "objectgroup" || name == "group") {
    subtree["type"] = name == "layer" ? "tilelayer" : name;
    tree["layers"].push_back(std::move(subtree));
  } else if (std::string_view(child.parent().name()) == "template") {
    tree[name] = std::move(subtree);
  } else {
    if (name == "property" && !subtree.contains("value")) subtree["value"] = child.child_value();
    tree[name + "s"].push_back(std::move(subtree));
  }
}

json tree_of(pugi::xml_node element, const std::string& file, int depth) {
  if (depth > max_depth) throw Error(file, too_deep);
  json tree = json::object();
  for (const pugi::xml_attribute attribute : element.attributes()) tree[attribute.name()] = attribute.value();
  for (const pugi::xml_node child : element.children()) {
    if (child.type() == pugi::node_element) add_child(tree, child, file, depth + 1);
  }
  return tree;
}

}  // namespace

json read_tiled_tree(const std::filesystem::path& path) {
  const std::vector<std::uint8_t> bytes = read_file(path, max_file_bytes);
  // Tiled tells its formats by name too: .tmj, .tsj, .tj and .json.
  const std::string extension = path.extension().string();
  if (extension.find_first_of("jJ") != std::string::npos) {
    return json::parse(bytes, [&](int depth, json::parse_event_t, const json&) {
      if (depth > max_depth) throw Error(path.string(), too_deep);
      return true;
    });
  }
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size());
  if (!result)
    throw Error(path.string(), fmt::format("this is not Tiled's XML: {}", result.description()),
                result.offset);
  return tree_of(document.document_element(), path.string(), 0);
}

}  // namespace rb

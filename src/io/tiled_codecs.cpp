#include "io/tiled_codecs.hpp"

#include <fmt/core.h>
#include <glib.h>
#include <zlib.h>

#include <pugixml.hpp>

namespace rb {
namespace {

using nlohmann::json;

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
  if (depth > max_tiled_depth) throw Error(file, tiled_too_deep);
  json tree = json::object();
  for (const pugi::xml_attribute attribute : element.attributes()) tree[attribute.name()] = attribute.value();
  for (const pugi::xml_node child : element.children()) {
    if (child.type() == pugi::node_element) add_child(tree, child, file, depth + 1);
  }
  return tree;
}

// Yields at most one byte more than `size`, however far the data would inflate.
std::vector<std::uint8_t> inflated(std::vector<std::uint8_t> packed, std::size_t size) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  std::vector<std::uint8_t> bytes(size + 1);
  z_stream stream{.next_in = packed.data(),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = bytes.data(),
                  .avail_out = static_cast<uInt>(bytes.size())};
  const bool ended =
      inflateInit2(&stream, zlib_or_gzip) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  bytes.resize(stream.total_out);
  inflateEnd(&stream);
  if (!ended && bytes.size() <= size) throw Error("a layer's compressed data is damaged");
  return bytes;
}

}  // namespace

double strtod_in_c_locale(const char* text, char** end) { return g_ascii_strtod(text, end); }

json tree_of_xml(Bytes bytes, const std::string& file) {
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size());
  if (!result)
    throw Error(file, fmt::format("this is not Tiled's XML: {}", result.description()), result.offset);
  return tree_of(document.document_element(), file, 0);
}

std::vector<std::uint8_t> unpack_layer(const std::string& encoded, const std::string& compression,
                                       std::size_t size) {
  std::vector<std::uint8_t> bytes(encoded.size() / 4 * 3 + 3);
  gint state = 0;
  guint saved = 0;
  bytes.resize(g_base64_decode_step(encoded.data(), encoded.size(), bytes.data(), &state, &saved));
  if (compression.empty()) return bytes;
  if (compression == "zlib" || compression == "gzip") return inflated(std::move(bytes), size);
  throw Error(
      fmt::format("{} compression is not supported: set the tile layer format to CSV or zlib", compression));
}

}  // namespace rb

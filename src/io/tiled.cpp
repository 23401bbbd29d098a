#include "rasterbeat/io/tiled.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <numbers>

#include "io/tiled_codecs.hpp"
#include "io/tiled_tree.hpp"
#include "rasterbeat/core/bytes.hpp"
#include "rasterbeat/core/text.hpp"

namespace rb {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

const json& list(const json& tree, const char* key) {
  static const json none = json::array();
  return tree.contains(key) ? tree.at(key) : none;
}

std::string text(const json& tree, const char* key) {
  if (!tree.contains(key)) return {};
  return tree.at(key).is_string() ? tree.at(key).get<std::string>() : tree.at(key).dump();
}

double number(const json& tree, const char* key, double otherwise = 0) {
  if (!tree.contains(key)) return otherwise;
  const std::string digits = text(tree, key);
  char* end = nullptr;
  const double value = strtod_in_c_locale(digits.c_str(), &end);
  const bool in_range = std::abs(value) <= UINT32_MAX;  // Never so for NaN.
  if (digits.empty() || *end != '\0' || !in_range) throw Error(fmt::format("'{}' is no {}", digits, key));
  return value;
}

int whole(const json& tree, const char* key) {
  return static_cast<int>(std::clamp<double>(number(tree, key), 0, INT_MAX));
}

// Tiled 1.9 alone wrote "class".
std::string class_of(const json& tree) { return text(tree, tree.contains("class") ? "class" : "type"); }

TiledProperties properties_of(const json& tree) {
  TiledProperties properties;
  for (const json& property : list(tree, "properties"))
    properties[text(property, "name")] = text(property, "value");
  return properties;
}

// Each use of a tileset, a template or a tile's properties is a copy, so a small file could ask for endless
// work.
class Budget {
 public:
  void spend(std::uintmax_t bytes) {
    if (bytes > left_) throw Error("with each use of what it names, the map is past the limit of 256 MiB");
    left_ -= bytes;
  }

  void spend_on_file(const fs::path& file) {
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(file, missing);
    if (!missing) spend(size);
  }

  void spend_on(const TiledObject& object) {
    spend(object.layer.size() + object.type.size());
    for (const auto& property : object.properties)
      spend(sizeof(property) + property.first.size() + property.second.size());
  }

 private:
  std::uintmax_t left_ = std::uintmax_t{256} << 20;
};

TiledTileset read_tileset(const json& reference, const fs::path& folder, Budget& budget) {
  const fs::path file = folder / text(reference, "source");
  budget.spend_on_file(file);
  const json tree = reference.contains("source") ? read_tiled_tree(file) : reference;
  TiledTileset tileset{text(tree, "name"),
                       static_cast<std::uint32_t>(whole(reference, "firstgid")),
                       {whole(tree, "tilewidth"), whole(tree, "tileheight")},
                       whole(tree, "margin"),
                       whole(tree, "spacing")};
  if (text(tree, "objectalignment") != "unspecified")
    tileset.object_alignment = text(tree, "objectalignment");
  if (tree.contains("image")) tileset.image = (file.parent_path() / text(tree, "image")).lexically_normal();
  for (const json& entry : list(tree, "tiles")) {
    TiledTile& tile = tileset.tiles[whole(entry, "id")] = {class_of(entry), properties_of(entry)};
    for (const json& frame : list(entry, "animation"))
      tile.animation.push_back({whole(frame, "tileid"), whole(frame, "duration")});
  }
  return tileset;
}

TileGid gid_of(const json& cell) {
  const double value = cell.is_number() ? cell.get<double>() : -1;
  if (value < 0 || value > UINT32_MAX || value != std::floor(value))
    throw Error(fmt::format("'{}' is no tile's number", cell.dump().substr(0, 20)));
  return {static_cast<std::uint32_t>(value)};
}

std::vector<TileGid> read_csv(std::string_view text) {
  constexpr std::string_view separators = ", \t\r\n";
  std::vector<TileGid> cells;
  for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;) {
    const std::string_view word = text.substr(at, text.find_first_of(separators, at) - at);
    const auto [end, failure] =
        std::from_chars(word.data(), word.data() + word.size(), cells.emplace_back().raw);
    if (failure != std::errc() || end != word.data() + word.size())
      throw Error(fmt::format("'{}' is no tile's number", word.substr(0, 20)));
    at += word.size();
  }
  return cells;
}

std::vector<TileGid> read_cells(const json& layer, std::size_t count) {
  std::vector<TileGid> cells;
  const json& data = list(layer, "data");
  if (text(layer, "encoding") != "base64") {
    if (data.is_string()) return read_csv(data.get_ref<const std::string&>());
    for (const json& cell : data) cells.push_back(gid_of(cell));
    return cells;
  }
  const std::vector<std::uint8_t> bytes =
      unpack_layer(data.get_ref<const std::string&>(), text(layer, "compression"), 4 * count);
  for (ByteReader reader(bytes, "a layer"); reader.remaining() > 0;)
    cells.push_back({reader.little_endian(4)});
  return cells;
}

class MapReader {
 public:
  explicit MapReader(const fs::path& path) : folder_(path.parent_path()) {}

  TiledMap read(const json& tree) && {
    const std::string orientation = text(tree, "orientation");
    if (orientation.empty()) throw Error("this is not a Tiled map");
    if (orientation != "orthogonal")
      throw Error(fmt::format("{} maps are not supported, only orthogonal ones", orientation));
    if (const std::string infinite = text(tree, "infinite"); infinite == "1" || infinite == "true") {
      throw Error("infinite maps are not supported: untick Infinite in the map's properties");
    }
    map_ = {{whole(tree, "width"), whole(tree, "height")},
            {whole(tree, "tilewidth"), whole(tree, "tileheight")},
            properties_of(tree)};
    if (std::min({map_.size.width, map_.size.height, map_.tile_size.width, map_.tile_size.height}) == 0) {
      throw Error("the map or its tiles have no size");
    }
    for (const json& tileset : list(tree, "tilesets"))
      map_.tilesets.push_back(read_tileset(tileset, folder_, budget_));
    std::ranges::stable_sort(map_.tilesets, {}, &TiledTileset::first_gid);
    add_layers(tree, 0, 0);
    return std::move(map_);
  }

 private:
  void add_layers(const json& group, double x, double y) {
    for (const json& layer : list(group, "layers")) {
      const double left = x + number(layer, "offsetx");
      const double top = y + number(layer, "offsety");
      const std::string type = text(layer, "type");
      if (type == "tilelayer") {
        add_tiles(layer);
      } else if (type != "objectgroup" && type != "group" && type != "imagelayer") {
        throw Error(fmt::format("'{}' is no type of layer", type));
      }
      const std::string name = text(layer, "name");
      for (const json& object : list(layer, "objects")) add_object(object, name, left, top);
      add_layers(layer, left, top);
    }
  }

  void add_tiles(const json& tree) {
    const std::uint64_t count = std::uint64_t{1} * map_.size.width * map_.size.height;
    if (count > max_tiled_cells / (map_.layers.size() + 1))
      throw Error("the map is past the limit of 16 million cells");
    TiledLayer layer{text(tree, "name"), read_cells(tree, count), number(tree, "parallaxx", 1),
                     properties_of(tree)};
    if (layer.cells.size() != count)
      throw Error(fmt::format("layer '{}' does not have the map's {} cells", layer.name, count));
    map_.layers.push_back(std::move(layer));
  }

  // A template numbers its tile by a tileset of its own, which the map has too, under another first number.
  json read_template(const fs::path& file) {
    const json tree = read_tiled_tree(file);
    json object = tree.at("object");
    if (!object.contains("gid")) return object;
    const TiledTileset own = read_tileset(tree.at("tileset"), file.parent_path(), budget_);
    const auto same = std::ranges::find(map_.tilesets, own.name, &TiledTileset::name);
    if (same == map_.tilesets.end()) throw Error(fmt::format("the map lacks tileset '{}'", own.name));
    object["gid"] = number(object, "gid") - own.first_gid + same->first_gid;
    return object;
  }

  void add_object(json tree, const std::string& layer, double left, double top) {
    TiledProperties properties = properties_of(tree);
    if (const std::string file = text(tree, "template"); !file.empty()) {
      budget_.spend_on_file(folder_ / file);
      if (!templates_.contains(file)) templates_[file] = read_template(folder_ / file);
      properties.merge(properties_of(templates_[file]));
      tree.insert(templates_[file].begin(), templates_[file].end());
    }
    TiledObject object{.name = text(tree, "name"),
                       .layer = layer,
                       .type = class_of(tree),
                       .gid = {static_cast<std::uint32_t>(std::abs(number(tree, "gid")))},
                       .width = number(tree, "width"),
                       .height = number(tree, "height"),
                       .rotation = number(tree, "rotation"),
                       .properties = std::move(properties)};
    if (const TiledTile* tile = map_.tile_of(object.gid)) {
      if (object.type.empty()) object.type = tile->type;
      object.properties.insert(tile->properties.begin(), tile->properties.end());
    }
    // An object turns about its origin, which its tileset may choose.
    const TiledTileset* tileset = map_.tileset_of(object.gid);
    std::string origin = tileset == nullptr ? "topleft" : tileset->object_alignment;
    if (origin.empty()) origin = "bottomleft";
    const double across = object.width * (origin.ends_with("left")    ? 0.5
                                          : origin.ends_with("right") ? -0.5
                                                                      : 0);
    const double down = object.height * (origin.starts_with("top")      ? 0.5
                                         : origin.starts_with("bottom") ? -0.5
                                                                        : 0);
    const double angle = object.rotation * std::numbers::pi / 180;
    object.centre_x = left + number(tree, "x") + across * std::cos(angle) - down * std::sin(angle);
    object.centre_y = top + number(tree, "y") + across * std::sin(angle) + down * std::cos(angle);
    budget_.spend_on(object);
    map_.objects.push_back(std::move(object));
  }

  fs::path folder_;
  Budget budget_;
  TiledMap map_;
  std::map<std::string, json> templates_;
};

}  // namespace

const TiledTileset* TiledMap::tileset_of(TileGid gid) const {
  const auto after = std::ranges::upper_bound(tilesets, gid.number(), {}, &TiledTileset::first_gid);
  return gid.number() == 0 || after == tilesets.begin() ? nullptr : &after[-1];
}

int TiledMap::id_of(TileGid gid) const {
  const TiledTileset* tileset = tileset_of(gid);
  return tileset == nullptr ? -1 : static_cast<int>(gid.number() - tileset->first_gid);
}

const TiledTile* TiledMap::tile_of(TileGid gid) const {
  const TiledTileset* tileset = tileset_of(gid);
  return tileset != nullptr && tileset->tiles.contains(id_of(gid)) ? &tileset->tiles.at(id_of(gid)) : nullptr;
}

TiledMap load_tiled(const fs::path& path) {
  try {
    return MapReader(path).read(read_tiled_tree(path));
  } catch (const Error& error) {
    if (std::string_view(error.what()).starts_with(printable(path.string()))) throw;
    throw Error(path.string(), error.what());
  } catch (const json::exception& error) {
    throw Error(path.string(), "this is not a sound Tiled map: " + cause_of(error));
  }
}

}  // namespace rb

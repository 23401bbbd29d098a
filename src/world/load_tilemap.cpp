#include "rasterbeat/world/load_tilemap.hpp"

#include <cmath>

#include "rasterbeat/core/error.hpp"
#include "rasterbeat/io/image.hpp"
#include "rasterbeat/io/tiled.hpp"

namespace rb {
namespace {

constexpr double most_parallax = 1000;

bool is_set(const TiledProperties& properties, std::string_view name) {
  const auto found = properties.find(name);
  return found != properties.end() && found->second == "true";
}

// Gathers the tiles that are in use, from all of a map's tilesets, into one.
class Gatherer {
 public:
  Gatherer(const TiledMap& map, std::string name, Tileset& tileset)
      : map_(map), name_(std::move(name)), tileset_(tileset) {}

  TileCell cell_for(TileGid gid) {
    const TiledTileset* source = map_.tileset_of(gid);
    if (source == nullptr) return {};
    const auto [known, is_new] = cells_.try_emplace(gid.number());
    if (is_new) {
      known->second = picture(*source, map_.id_of(gid));
      std::vector<Tileset::Frame> frames;
      if (const TiledTile* tile = map_.tile_of(gid)) {
        for (const TiledTile::Frame& frame : tile->animation)
          frames.push_back(
              {picture(*source, frame.tile), std::chrono::milliseconds(std::max(frame.milliseconds, 1))});
      }
      if (!frames.empty()) tileset_.animate(known->second, std::move(frames));
    }
    return {known->second, gid.flipped_horizontally(), gid.flipped_vertically(), gid.flipped_diagonally()};
  }

 private:
  int picture(const TiledTileset& source, int id) {
    const auto [known, is_new] = pictures_.try_emplace({source.first_gid, id});
    if (!is_new) return known->second;
    if (source.image.empty() || source.tile_size != map_.tile_size || source.margin < 0 || source.spacing < 0)
      throw Error(name_, "tileset '" + source.name + "' is not one image with tiles of the map's size");
    if (!sheets_.contains(source.image)) sheets_.emplace(source.image, load_image(source.image));
    const Sprite& sheet = sheets_.at(source.image);
    const std::int64_t spacing = source.spacing;
    const std::int64_t across = source.tile_size.width + spacing, down = source.tile_size.height + spacing;
    const std::int64_t columns =
        std::max<std::int64_t>((sheet.size().width + spacing - source.margin) / across, 0);
    const std::int64_t rows = (sheet.size().height + spacing - source.margin) / down;
    if (id < 0 || id >= columns * rows)
      throw Error(name_, "tileset '" + source.name + "' has no tile " + std::to_string(id));
    return known->second = tileset_.add(sheet, {static_cast<int>(source.margin + id % columns * across),
                                                static_cast<int>(source.margin + id / columns * down)});
  }

  const TiledMap& map_;
  std::string name_;
  Tileset& tileset_;
  std::map<std::filesystem::path, Sprite> sheets_;
  std::map<std::uint32_t, int> cells_;
  std::map<std::pair<std::uint32_t, int>, int> pictures_;
};

}  // namespace

TileMap load_tilemap(const std::filesystem::path& path) {
  const TiledMap tiled = load_tiled(path);
  TileMap map{Tileset(tiled.tile_size)};
  Gatherer gatherer(tiled, path.string(), map.tileset);
  for (const TiledLayer& source : tiled.layers) {
    if (!(std::abs(source.parallax) <= most_parallax))
      throw Error(path.string(), "the parallax of layer '" + source.name + "' is over 1000");
    TileLayer layer{.columns = tiled.size.width,
                    .parallax = static_cast<int>(std::lround(source.parallax * 100)),
                    .repeats = is_set(source.properties, "repeats"),
                    .solid = is_set(source.properties, "solid")};
    layer.cells.reserve(source.cells.size());
    for (const TileGid gid : source.cells) layer.cells.push_back(gatherer.cell_for(gid));
    map.layers.push_back(std::move(layer));
  }
  return map;
}

}  // namespace rb

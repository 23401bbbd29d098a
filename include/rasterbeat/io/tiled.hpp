#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "rasterbeat/gfx/surface.hpp"

// Maps from the Tiled editor. docs/tiled.md says what is supported.
namespace rb {

/// Over all of a map's layers.
inline constexpr std::size_t max_tiled_cells = std::size_t{1} << 24;

/// Custom properties, as text: "3", "true", "#ff2040a0".
using TiledProperties = std::map<std::string, std::string, std::less<>>;

/// A cell's number, as Tiled stores it. 0 is an empty cell.
struct TileGid {
  std::uint32_t raw = 0;

  std::uint32_t number() const { return raw & 0x0FFFFFFF; }
  bool flipped_horizontally() const { return (raw >> 31 & 1) != 0; }
  bool flipped_vertically() const { return (raw >> 30 & 1) != 0; }
  bool flipped_diagonally() const { return (raw >> 29 & 1) != 0; }
};

struct TiledTile {
  struct Frame {
    int tile = 0, milliseconds = 0;
  };

  std::string type;  ///< Its class.
  TiledProperties properties;
  std::vector<Frame> animation;
};

struct TiledTileset {
  std::string name;
  std::uint32_t first_gid = 1;
  Size tile_size;
  int margin = 0, spacing = 0;
  std::filesystem::path image;     ///< Empty for a collection of images.
  std::string object_alignment;    ///< Where its objects' origin is, such as "topleft". Empty is bottom left.
  std::map<int, TiledTile> tiles;  ///< By id. Only those that the tileset says something about.
};

struct TiledLayer {
  std::string name;
  std::vector<TileGid> cells;  ///< Row by row.
  double parallax = 1;         ///< Horizontal.
  TiledProperties properties;
};

struct TiledObject {
  std::string name, layer;
  std::string type;  ///< Its class, else its template's, else its tile's. Properties are inherited likewise.
  TileGid gid;
  double centre_x = 0, centre_y = 0, width = 0, height = 0;  ///< In pixels.
  double rotation = 0;                                       ///< Degrees clockwise.
  TiledProperties properties;
};

struct TiledMap {
  Size size, tile_size;
  TiledProperties properties;
  std::vector<TiledTileset> tilesets;  ///< By rising first_gid.
  std::vector<TiledLayer> layers;      ///< Bottom first, with groups flattened.
  std::vector<TiledObject> objects;

  /// None for an empty cell.
  const TiledTileset* tileset_of(TileGid gid) const;

  /// The tile's id within its tileset, or -1 for an empty cell.
  int id_of(TileGid gid) const;

  /// None unless its tileset says something about it.
  const TiledTile* tile_of(TileGid gid) const;
};

/// Reads a .tmx, .tmj or .json map with the tilesets and templates that it names.
/// Throws if it is broken, or of a kind that is not supported, which is named.
TiledMap load_tiled(const std::filesystem::path& path);

}  // namespace rb

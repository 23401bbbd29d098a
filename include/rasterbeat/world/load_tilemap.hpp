#pragma once

#include <filesystem>

#include "rasterbeat/render/tilemap.hpp"

namespace rb {

/// Reads a Tiled map with its images, flips, animations and parallax. A layer's boolean properties "solid"
/// and "repeats" are kept. Throws unless every tile in use is a cell of an image, and as large as the map's
/// cells.
TileMap load_tilemap(const std::filesystem::path& path);

}  // namespace rb

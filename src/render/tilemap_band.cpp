#include "render/tilemap_band.hpp"

#include <algorithm>

namespace rb::tilemap {
namespace {

void look_up_cells(std::span<Tileset::Image> images, const Band& band, const TileLayer& layer,
                   std::int64_t column) {
  const Tileset& tileset = band.tileset;
  const int columns = layer.columns;
  const bool has_row = band.row >= 0 && columns > 0 && (band.row + 1) * columns <= std::ssize(layer.cells);
  while (has_row && !images.empty() && (layer.repeats || column < columns)) {
    if (layer.repeats && (column < 0 || column >= columns)) column -= cell_holding(column, columns) * columns;
    const auto count = static_cast<std::size_t>(
        std::min<std::int64_t>(std::ssize(images), (column < 0 ? 0 : columns) - column));
    if (column < 0) {
      std::ranges::fill(images.first(count), tileset.image({}, band.time));
    } else {
      const TileCell* cell = layer.cells.data() + band.row * columns + column;
      for (Tileset::Image& image : images.first(count)) {
        const auto [pixels, key, solid, clear] = tileset.image(*cell++, band.time);
        // Field by field, or g++ takes each through the stack.
        image.pixels = pixels;
        image.key = key;
        image.solid = solid;
        image.clear = clear;
      }
    }
    images = images.subspan(count);
    column += static_cast<std::int64_t>(count);
  }
  std::ranges::fill(images, tileset.image({}, band.time));
}

}  // namespace

void Stretch::look_up(const Band& band, const TileLayer& layer, int x, int count, int width) {
  const int tile_width = band.tileset.tile_size().width;
  const std::int64_t left = cell_holding(std::int64_t{band.camera_x} * layer.parallax, 100) + band.left + x;
  const std::int64_t column = cell_holding(left, tile_width);
  across = static_cast<int>(left - column * tile_width);
  if (width == tile_width) {
    look_up_cells(std::span(slices).first(count + 1), band, layer, column);
  } else {
    const int start = across / width * width, end = start + count * width;
    int tile = end / tile_width, offset = end % tile_width;
    look_up_cells(std::span(slices).first(tile + 1), band, layer, column);
    // From the right, so that each tile is cut up before its place is taken.
    for (int slice = count; slice >= 0; --slice, offset -= width) {
      if (offset < 0) --tile, offset += tile_width;
      slices[slice] = slices[tile];
      slices[slice].pixels += offset;
    }
    across -= start;
  }
  std::uint64_t clear_slices = 0, solid_slices = 0;
  for (int slice = count; slice >= 0; --slice) {
    clear_slices = 2 * clear_slices + static_cast<unsigned>(slices[slice].clear);
    solid_slices = 2 * solid_slices + static_cast<unsigned>(slices[slice].solid);
  }
  shown = ~(clear_slices & clear_slices >> 1) & ((std::uint64_t{1} << count) - 1);
  solid = solid_slices & solid_slices >> 1;
}

}  // namespace rb::tilemap

#include "modes/hop/art.hpp"

#include <string>

#include "modes/hop/level.hpp"
#include "rasterbeat/io/assets.hpp"
#include "rasterbeat/io/image.hpp"

namespace game::hop {
namespace {

constexpr std::array<const char*, scenery_count> scenery_names{"wood", "dunes", "harbour"};
constexpr std::array layer_parallax{0, 6, 15, 50};
constexpr int tile_side = 16;

rb::Sprite image(const std::string& name) {
  return rb::load_image(rb::asset_path("hop/" + name + ".png"), rb::rgb(0xFF00FF));
}

// The image holds the layers one below the other.
rb::TileMap backdrop_from(const rb::Sprite& sheet) {
  rb::TileMap map{rb::Tileset({tile_side, tile_side}, sheet)};
  int tile = 0;
  for (const int parallax : layer_parallax) {
    rb::TileLayer layer{.columns = sheet.size().width / tile_side, .parallax = parallax, .repeats = true};
    layer.cells.resize(map.tileset.count() / layer_parallax.size());
    for (rb::TileCell& cell : layer.cells) cell.tile = tile++;
    map.layers.push_back(std::move(layer));
  }
  return map;
}

rb::Palette palette_from(const rb::Sprite& swatches) {
  const rb::ConstSurfaceView pixels = swatches.pixels();
  return rb::Palette(std::span(pixels.row(0), static_cast<std::size_t>(pixels.width)));
}

}  // namespace

Art load_art(bool bold_hazards) {
  Art art{image("hero"), image("chaser"), image(bold_hazards ? "hazards-bold" : "hazards"), image("tokens")};
  for (const std::string name : scenery_names) {
    art.sceneries.push_back(
        {backdrop_from(image(name)), image(name + "-ground"), palette_from(image(name + "-palette"))});
  }
  return art;
}

}  // namespace game::hop

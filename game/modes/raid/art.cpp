#include "modes/raid/art.hpp"

#include "rasterbeat/core/error.hpp"
#include "rasterbeat/io/assets.hpp"
#include "rasterbeat/io/image.hpp"

namespace game::raid {
namespace {

constexpr rb::Color clear = rb::rgb(0xFF00FF);

rb::Sprite reduced(rb::Surface image, std::span<const rb::Color> palette) {
  const rb::SurfaceView view = image.view();
  for (rb::Color& pixel : std::span(view.row(0), view.row(view.height))) {
    if (pixel == clear) continue;
    pixel = std::ranges::min(palette, {}, [own = rb::channels(pixel)](rb::Color color) {
      const rb::Channels other = rb::channels(color);
      const int red = own.red - other.red, green = own.green - other.green, blue = own.blue - other.blue;
      return 3 * red * red + 4 * green * green + 2 * blue * blue;
    });
  }
  return rb::Sprite(std::move(image), clear);
}

rb::Sprite sheet(const std::string& name, rb::Size cell, int columns, int rows,
                 std::span<const rb::Color> palette) {
  const std::filesystem::path path = rb::asset_path("raid/" + name + ".png");
  rb::Sprite image = rb::load_image(path, clear);
  if (image.size() != rb::Size{cell.width * columns, cell.height * rows})
    throw rb::Error(path.string(), "this picture is not the size that Raid expects");
  if (palette.empty()) return image;
  return reduced(image.pixels(), palette);
}

}  // namespace

Art::Art(std::span<const rb::Color> palette)
    : tiles(sheet("tiles", cell_size, tiles_in_style, style_count + 1, palette)),
      things(sheet("things", cell_size, 8, 5, palette)),
      enemies(sheet("enemies", cell_size, enemy_frames, 3, palette)),
      hands(sheet("hands", hand_size, 5, 1, palette)) {}

// The sheet has no door, and two keys.
int Art::picture_of(Thing thing, int lock) {
  const int place = static_cast<int>(thing);
  return thing > Thing::door && thing <= Thing::key ? place - 1 + static_cast<int>(lock == 2) : place;
}

rb::SpriteView Art::icon(Thing thing, int lock) const {
  const rb::Rect occupied = thing == Thing::key ? rb::Rect{14, 18, 36, 36} : rb::Rect{19, 38, 26, 26};
  return things.cell(cell_size, picture_of(thing, lock)).part(occupied);
}

}  // namespace game::raid

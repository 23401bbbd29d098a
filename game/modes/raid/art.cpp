#include "modes/raid/art.hpp"

#include "rasterbeat/core/error.hpp"
#include "rasterbeat/io/assets.hpp"
#include "rasterbeat/io/image.hpp"

namespace game::raid {
namespace {

constexpr rb::Color clear = rb::rgb(0xFF00FF);

rb::Color nearest(rb::Color wanted, std::span<const rb::Color> palette) {
  return std::ranges::min(palette, {}, [own = rb::channels(wanted)](rb::Color color) {
    const rb::Channels other = rb::channels(color);
    const int red = own.red - other.red, green = own.green - other.green, blue = own.blue - other.blue;
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
  });
}

rb::Color blue_for_green(rb::Color color) {
  const auto [red, green, blue] = rb::channels(color);
  if (green <= std::max(red, blue)) return color;
  return rb::rgb(red * 3 / 4, green * 7 / 8, std::min(255, green * 5 / 4));
}

rb::Sprite sheet(const std::string& name, rb::Size cell, int columns, int rows,
                 std::span<const rb::Color> palette, bool without_green) {
  const std::filesystem::path path = rb::asset_path("raid/" + name + ".png");
  rb::Sprite image = rb::load_image(path, clear);
  if (image.size() != rb::Size{cell.width * columns, cell.height * rows})
    throw rb::Error(path.string(), "this picture is not the size that Raid expects");
  if (palette.empty() && !without_green) return image;
  rb::Surface pixels = image.pixels();
  for (rb::Color& pixel : std::span(pixels.view().row(0), pixels.view().row(pixels.size().height))) {
    if (pixel == clear) continue;
    if (without_green) pixel = blue_for_green(pixel);
    if (!palette.empty()) pixel = nearest(pixel, palette);
  }
  return rb::Sprite(std::move(pixels), clear);
}

}  // namespace

Art::Art(std::span<const rb::Color> palette, bool without_green)
    : tiles(sheet("tiles", cell_size, tiles_in_style, style_count + 1, palette, without_green)),
      things(sheet("things", cell_size, 8, 5, palette, without_green)),
      enemies(sheet("enemies", cell_size, enemy_frames, 3, palette, without_green)),
      hands(sheet("hands", hand_size, 5, 1, palette, without_green)) {}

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

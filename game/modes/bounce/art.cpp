#include "modes/bounce/art.hpp"

#include <fmt/core.h>

#include <bit>

#include "modes/bounce/track.hpp"
#include "rasterbeat/core/error.hpp"
#include "rasterbeat/io/assets.hpp"
#include "rasterbeat/io/image.hpp"

namespace game::bounce {
namespace {

constexpr int tile_side = 32;
constexpr int color_count = sizeof(Colors) / sizeof(rb::Color);

rb::Sprite picture(std::string_view folder, std::string_view name) {
  return rb::load_image(rb::asset_path(fmt::format("bounce/{}/{}.png", folder, name)), clear);
}

}  // namespace

Art::Art(int theme, bool few_colours)
    : track((few_colours ? picture("shared", "plain-tiles") : picture(theme_names[theme], "tiles")).pixels(),
            tile_side),
      floor{rb::Texture(picture(theme_names[theme], "floor-1").pixels()),
            rb::Texture(picture(theme_names[theme], "floor-2").pixels())},
      clouds(picture(theme_names[theme], "clouds")),
      far(picture(theme_names[theme], "far")),
      near(picture(theme_names[theme], "near")),
      landmark(picture(theme_names[theme], "landmark")),
      ball(picture("shared", "ball")),
      shadow(picture("shared", "shadow").pixels()),
      ring(picture("shared", "ring")),
      post(picture("shared", "post")),
      airborne(theme_names[theme] == "sky") {
  for (int kind = 1; kind <= prop_kinds; ++kind)
    props.push_back(picture(theme_names[theme], fmt::format("prop-{}", kind)));
  const rb::Sprite palette = picture(theme_names[theme], "palette");
  if (palette.size().width != color_count)
    throw rb::Error(
        fmt::format("the palette of the {} theme must be {} pixels wide", theme_names[theme], color_count));
  std::array<rb::Color, color_count> row{};
  std::copy_n(palette.pixels().view().pixels, color_count, row.begin());
  colors = std::bit_cast<Colors>(row);
}

}  // namespace game::bounce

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

rb::Sprite recoloured(const rb::Sprite& sprite, const auto& change) {
  rb::Surface surface = sprite.pixels();
  rb::Color from = clear, to = clear;
  for (rb::Color& pixel : std::span(surface.view().row(0), surface.view().row(surface.size().height))) {
    if (pixel == clear) continue;
    if (pixel != from) to = change(from = pixel);
    pixel = to;
  }
  return rb::Sprite(std::move(surface), clear);
}

rb::Sprite lit_picture(std::string_view theme, std::string_view name, Hour hour) {
  return recoloured(picture(theme, name), [&](rb::Color color) { return lit(color, hour); });
}

// For colour-blind players, each colour in the top row of swaps.png gives way to the one under it.
rb::Sprite track_picture(std::string_view folder, std::string_view name, const ViewOptions& options) {
  if (!options.colour_blind) return picture(folder, name);
  const rb::Sprite sheet = picture("shared", "swaps");
  const rb::ConstSurfaceView swaps = sheet.pixels();
  return recoloured(picture(folder, name), [&](rb::Color color) {
    const auto x =
        static_cast<int>(std::find(swaps.row(0), swaps.row(0) + swaps.width, color) - swaps.row(0));
    return x < swaps.width ? swaps.at(x, swaps.height - 1) : color;
  });
}

}  // namespace

Scenery::Scenery(std::string_view theme, Hour hour)
    : floor{rb::Texture(lit_picture(theme, "floor-1", hour).pixels()),
            rb::Texture(lit_picture(theme, "floor-2", hour).pixels())},
      clouds(lit_picture(theme, "clouds", hour)),
      far(lit_picture(theme, "far", hour)),
      near(lit_picture(theme, "near", hour)),
      landmark(lit_picture(theme, "landmark", hour)) {
  for (int kind = 1; kind <= prop_kinds; ++kind)
    props.push_back(lit_picture(theme, fmt::format("prop-{}", kind), hour));
}

Art::Art(int theme, const ViewOptions& options)
    : track((options.few_colours ? track_picture("shared", "plain-tiles", options)
                                 : track_picture(theme_names[theme], "tiles", options))
                .pixels(),
            tile_side),
      rock(picture(theme_names[theme], "rock").pixels()),
      ball(picture("shared", "ball")),
      shadow(picture("shared", "shadow").pixels()),
      ring(track_picture("shared", "ring", options)),
      post(picture("shared", "post")),
      target(track_picture("shared", "swaps", options).pixels().view().at(0, 0)),
      airborne(theme_names[theme] == "sky") {
  for (int hour = 0; hour < hour_count; ++hour)
    hours.emplace_back(theme_names[theme], static_cast<Hour>(hour));
  const rb::Sprite palette = picture(theme_names[theme], "palette");
  if (palette.size().width != color_count)
    throw rb::Error(
        fmt::format("the palette of the {} theme must be {} pixels wide", theme_names[theme], color_count));
  std::array<rb::Color, color_count> row{};
  std::copy_n(palette.pixels().view().pixels, color_count, row.begin());
  colors = std::bit_cast<Colors>(row);
}

}  // namespace game::bounce

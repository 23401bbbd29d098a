#include "modes/ride/art.hpp"

#include <string>

#include "rasterbeat/core/error.hpp"
#include "rasterbeat/gfx/palette.hpp"
#include "rasterbeat/io/assets.hpp"
#include "rasterbeat/io/image.hpp"

namespace game::ride {
namespace {

constexpr rb::Color clear = rb::rgb(0xFF00FF);

// The CPC's firmware numbers for each hue. Pure colours also come through other palettes with little dither.
constexpr std::array<std::array<int, 4>, hue_count> bold_ramps{{{0, 0, 0, 13},
                                                                {13, 13, 26, 26},
                                                                {11, 11, 20, 26},
                                                                {4, 4, 17, 26},
                                                                {15, 15, 24, 24},
                                                                {13, 13, 26, 26},
                                                                {18, 18, 18, 26},
                                                                {6, 6, 6, 6}}};

// White against yellow and blue against orange, which every kind of colour blindness tells apart.
constexpr Ramp icy_gem{rb::rgb(0x3890F8), rb::rgb(0x78D0F8), rb::rgb(0xD0F8F8), rb::rgb(0xFFFFFF)};
constexpr Ramp orange_hazard{rb::rgb(0xE87000), rb::rgb(0xF88800), rb::rgb(0xF8A000), rb::rgb(0xF8C830)};

std::filesystem::path path_of(const Place& place, const std::string& name) {
  return rb::asset_path("ride/" + std::string(place.folder) + "/" + name + ".png");
}
rb::Sprite cutout(const Place& place, const std::string& name) {
  return rb::load_image(path_of(place, name), clear);
}
rb::Texture texture(const Place& place, const std::string& name, const rb::TextureOptions& options = {}) {
  return rb::Texture(rb::load_image(path_of(place, name)).pixels(), options);
}

Billboard billboard(const Place& place, const std::string& name) {
  Billboard result{texture(place, name, {.key = clear}), 1, 0};
  const rb::ConstSurfaceView pixels = result.texture.level(0);
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x) {
      if (pixels.at(x, y) == clear) continue;
      result.left = std::min(result.left, static_cast<float>(x) / pixels.width);
      result.right = std::max(result.right, static_cast<float>(x + 1) / pixels.width);
    }
  }
  return result;
}

}  // namespace

Art::Art(const Place& place, const ViewOptions& options)
    : deck(texture(place, "deck")),
      masonry(texture(place, "masonry")),
      ground(texture(place, "ground")),
      landmark(cutout(place, "landmark")),
      sky(cutout(place, "sky")),
      far(cutout(place, "far")),
      near(cutout(place, "near")),
      clouds(cutout(place, "clouds")) {
  for (int hue = static_cast<int>(Hue::violet); hue <= static_cast<int>(Hue::amber); ++hue)
    pavings.push_back(texture(place, "paving-" + std::to_string(hue)));
  for (int prop = 1; prop <= prop_count; ++prop)
    props.push_back(billboard(place, "prop-" + std::to_string(prop)));
  const rb::Sprite palette = cutout(place, "palette");
  const int shades = std::tuple_size_v<Ramp>;
  if (palette.size() != rb::Size{shades, hue_count}) {
    throw rb::Error(path_of(place, "palette").string() + ": the palette must be 4 pixels wide and 8 high");
  }
  for (int hue = 0; hue < hue_count; ++hue) {
    for (int shade = 0; shade < shades; ++shade) {
      ramps[hue][shade] = options.few_colours ? rb::cpc_colors[bold_ramps[hue][shade]]
                                              : palette.pixels().view().at(shade, hue);
    }
  }
  if (!options.colour_blind) return;
  ramps[static_cast<int>(Hue::gem)] = icy_gem;
  ramps[static_cast<int>(Hue::hazard)] = orange_hazard;
}

}  // namespace game::ride

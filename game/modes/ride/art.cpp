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

std::filesystem::path path_of(const std::string& name) { return rb::asset_path("ride/" + name + ".png"); }
rb::Sprite cutout(const std::string& name) { return rb::load_image(path_of(name), clear); }
rb::Texture texture(const std::string& name) { return rb::Texture(rb::load_image(path_of(name)).pixels()); }

Billboard billboard(const std::string& name) {
  Billboard result{rb::Texture(rb::load_image(path_of(name)).pixels(), {.key = clear}), 1, 0};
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

Art::Art(bool few_colours)
    : deck(texture("deck")),
      masonry(texture("masonry")),
      sea(texture("sea")),
      lyre(cutout("lyre")),
      planet(cutout("planet")),
      mountains(cutout("mountains")),
      town(cutout("town")),
      clouds(cutout("clouds")) {
  for (const char* name : {"paving-violet", "paving-blue", "paving-rose", "paving-amber"}) {
    pavings.push_back(texture(name));
  }
  for (const char* name : {"lighthouse", "pagoda", "tree", "junk", "arch", "balloon", "buoy"}) {
    props.push_back(billboard(name));
  }
  const rb::Sprite palette = rb::load_image(path_of("palette"));
  const int shades = std::tuple_size_v<Ramp>;
  if (palette.size() != rb::Size{shades, hue_count}) {
    throw rb::Error(path_of("palette").string() + ": the palette must be 4 pixels wide and 8 high");
  }
  for (int hue = 0; hue < hue_count; ++hue) {
    for (int shade = 0; shade < shades; ++shade) {
      ramps[hue][shade] =
          few_colours ? rb::cpc_colors[bold_ramps[hue][shade]] : palette.pixels().view().at(shade, hue);
    }
  }
}

}  // namespace game::ride

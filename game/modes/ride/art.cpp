#include "modes/ride/art.hpp"

#include <string>

#include "rasterbeat/core/error.hpp"
#include "rasterbeat/gfx/palette.hpp"
#include "rasterbeat/io/assets.hpp"
#include "rasterbeat/io/image.hpp"

namespace game::ride {
namespace {

constexpr rb::Color clear = rb::rgb(0xFF00FF);

// Indices into Endesga 16, for each hue.
constexpr std::array<std::array<int, 4>, hue_count> bold_ramps{{{3, 3, 3, 11},
                                                                {11, 11, 12, 13},
                                                                {15, 15, 14, 13},
                                                                {2, 1, 0, 13},
                                                                {1, 6, 7, 7},
                                                                {11, 12, 13, 13},
                                                                {8, 8, 8, 13},
                                                                {5, 5, 5, 13}}};

std::filesystem::path path_of(const std::string& name) { return rb::asset_path("ride/" + name + ".png"); }
rb::Sprite cutout(const std::string& name) { return rb::load_image(path_of(name), clear); }
rb::Texture texture(const std::string& name) { return rb::Texture(rb::load_image(path_of(name)).pixels()); }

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
    props.emplace_back(rb::load_image(path_of(name)).pixels(), rb::TextureOptions{.key = clear});
  }
  const rb::Sprite palette = rb::load_image(path_of("palette"));
  const int shades = std::tuple_size_v<Ramp>;
  if (palette.size() != rb::Size{shades, hue_count}) {
    throw rb::Error(path_of("palette").string() + ": the palette must be 4 pixels wide and 8 high");
  }
  for (int hue = 0; hue < hue_count; ++hue) {
    for (int shade = 0; shade < shades; ++shade) {
      ramps[hue][shade] =
          few_colours ? rb::endesga16[bold_ramps[hue][shade]] : palette.pixels().view().at(shade, hue);
    }
  }
}

}  // namespace game::ride

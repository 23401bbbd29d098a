#include "rasterbeat/gfx/display.hpp"

#include <string>

#include "gfx/dither.hpp"
#include "rasterbeat/core/error.hpp"

namespace rb {
namespace {

const Palette& default_palette(Display display) {
  if (display == Display::idx4) {
    static const Palette endesga(endesga16);
    return endesga;
  }
  static const Palette cpc = [] {
    // The eight darkest, which fog and night skies need, then white and a bright colour of each hue.
    constexpr std::array firmware_numbers = {0, 1, 3, 4, 9, 10, 12, 13, 26, 6, 15, 24, 18, 20, 11, 17};
    std::array<Color, Palette::max_colors> colors{};
    std::ranges::transform(firmware_numbers, colors.begin(), [](int number) { return cpc_colors[number]; });
    return Palette(colors);
  }();
  return cpc;
}

}  // namespace

Display display_named(std::string_view name) {
  const auto* found = std::ranges::find(display_names, name);
  if (found == display_names.end()) {
    throw Error("'" + std::string(name) + "' is no display: use rgb565, rgb333, idx4, mono or cpc");
  }
  return static_cast<Display>(found - display_names.begin());
}

void quantise(SurfaceView frame, Display display, const Palette* palette) {
  switch (display) {
    case Display::rgb565: return;
    case Display::rgb333: return dither_to_rgb333(frame);
    case Display::mono:
      if (palette && palette->colors().size() == 2)
        return dither_to_two(frame, palette->colors()[0], palette->colors()[1]);
      return dither_to_two(frame, rgb(0x000000), rgb(0xFFFFFF));
    case Display::idx4:
    case Display::cpc: return dither_to_palette(frame, palette ? *palette : default_palette(display));
  }
}

}  // namespace rb

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "rasterbeat/gfx/palette.hpp"
#include "rasterbeat/gfx/surface.hpp"

namespace rb {

/// A screen to imitate. Draw in RGB565 at its frame_size(), then quantise().
enum class Display : std::uint8_t {
  rgb565,  ///< Any size, and every colour.
  rgb333,  ///< LPRS2: 160x120 in 512 colours.
  idx4,    ///< LPRS2: 320x240 in 16 colours, by default Endesga 16.
  mono,    ///< LPRS2: 640x480 in 2 colours, by default black and white.
  cpc,     ///< Amstrad CPC mode 0: 160x200 wide pixels, in 16 of cpc_colors.
};

/// In the order of Display.
inline constexpr std::array<std::string_view, 5> display_names = {"rgb565", "rgb333", "idx4", "mono", "cpc"};

/// Throws if `name` is not one of display_names.
Display display_named(std::string_view name);

constexpr std::string_view name_of(Display display) { return display_names[static_cast<int>(display)]; }

/// None for rgb565, which takes any size.
constexpr std::optional<Size> frame_size(Display display) {
  switch (display) {
    case Display::rgb333: return Size{160, 120};
    case Display::idx4: return Size{320, 240};
    case Display::mono: return Size{640, 480};
    case Display::cpc: return Size{160, 200};
    default: return std::nullopt;
  }
}

/// How many square pixels show one of the frame's.
constexpr Size pixel_shape(Display display) { return {display == Display::cpc ? 2 : 1, 1}; }

/// Dithers a frame of any size, in place, to the colours that `display` can show. Those colours come through
/// unchanged. `palette` replaces the default of idx4 and cpc, and of mono if it has two colours, dark first.
/// For cpc, pick it from cpc_colors. Only the first call allocates.
void quantise(SurfaceView frame, Display display, const Palette* palette = nullptr);

}  // namespace rb

#pragma once

#include "rasterbeat/io/image.hpp"

// The calls into an image library. Sizes have been checked.
namespace rb {

/// `format` is "BMP" or "PNG".
Sprite decode_pixels(Bytes bytes, const char* format, std::string_view name, std::optional<Color> key);

/// As a PNG.
std::vector<std::uint8_t> encode_pixels(ConstSurfaceView image);

/// From 0xAARRGGBB, for a decoder.
Sprite sprite_from(View<const std::uint32_t> source, std::optional<Color> key);

}  // namespace rb

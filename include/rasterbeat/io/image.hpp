#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "rasterbeat/core/bytes.hpp"
#include "rasterbeat/gfx/sprite.hpp"

namespace rb {

/// A wider or higher image is refused before it is decoded.
inline constexpr int max_image_side = 8192;

/// Reads a BMP or PNG, with its alpha if it has any. Pixels of colour `key` become clear.
/// A broken or huge image throws an Error that calls it `name`.
Sprite decode_image(Bytes bytes, std::string_view name, std::optional<Color> key = {});

Sprite load_image(const std::filesystem::path& file, std::optional<Color> key = {});

/// A PNG with the values of channels(), which decode_image reads back exactly. Throws if it is empty.
std::vector<std::uint8_t> encode_png(ConstSurfaceView image);

}  // namespace rb

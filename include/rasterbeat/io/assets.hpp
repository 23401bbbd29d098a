#pragma once

#include <filesystem>
#include <string_view>

namespace rb {

/// Where an asset such as "sprites/ball.png" is, whether or not it exists: under RASTERBEAT_ASSETS if that is
/// set, else in `assets` beside the program if there is one, else in `../share/rasterbeat` from the program.
std::filesystem::path asset_path(std::string_view name);

/// An image by number: 254 is "images/254.png" if that exists, else "images/254.bmp".
std::filesystem::path asset_path(int number);

}  // namespace rb

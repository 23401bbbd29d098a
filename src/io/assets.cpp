#include "rasterbeat/io/assets.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <cstdlib>
#include <memory>

#include "rasterbeat/core/error.hpp"

namespace rb {

std::filesystem::path asset_path(std::string_view name) {
  const char* chosen = std::getenv("RASTERBEAT_ASSETS");
  if (chosen != nullptr && *chosen != '\0') return std::filesystem::path(chosen) / name;
  const std::unique_ptr<char, decltype(&SDL_free)> base(SDL_GetBasePath(), SDL_free);
  if (!base)
    throw Error(fmt::format("cannot find the program's folder ({}): set RASTERBEAT_ASSETS", SDL_GetError()));
  const std::filesystem::path folder = base.get();
  std::error_code unreadable;
  if (std::filesystem::is_directory(folder / "assets", unreadable)) return folder / "assets" / name;
  return (folder / "../share/rasterbeat").lexically_normal() / name;
}

std::filesystem::path asset_path(int number) {
  std::filesystem::path file = asset_path(fmt::format("images/{}.png", number));
  std::error_code unreadable;
  if (!std::filesystem::exists(file, unreadable)) file.replace_extension(".bmp");
  return file;
}

}  // namespace rb

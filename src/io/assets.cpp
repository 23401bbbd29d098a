#include "rasterbeat/io/assets.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "io/program_folder.hpp"

namespace rb {

std::filesystem::path asset_path(std::string_view name) {
  const char* chosen = std::getenv("RASTERBEAT_ASSETS");
  if (chosen != nullptr && *chosen != '\0') return std::filesystem::path(chosen) / name;
  const std::filesystem::path folder = program_folder();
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

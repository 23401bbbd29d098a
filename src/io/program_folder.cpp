#include "io/program_folder.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <memory>

#include "rasterbeat/core/error.hpp"

namespace rb {

std::filesystem::path program_folder() {
  const std::unique_ptr<char, decltype(&SDL_free)> base(SDL_GetBasePath(), SDL_free);
  if (!base)
    throw Error(fmt::format("cannot find the program's folder ({}): set RASTERBEAT_ASSETS", SDL_GetError()));
  return base.get();
}

}  // namespace rb

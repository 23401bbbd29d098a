#pragma once

#include <filesystem>
#include <functional>

#include "rasterbeat/runtime/program.hpp"

namespace rb {

/// Runs `program` to its end with no window, as fast as it goes. `film` is empty, or a .gif or .mp4 for all
/// its frames, or a .png for its last. Throws if that cannot be written. `check` is called often, and may
/// throw to give up.
void run_offline(Program& program, const std::filesystem::path& film, const std::function<void()>& check);

}  // namespace rb

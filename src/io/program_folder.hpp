#pragma once

#include <filesystem>

namespace rb {

/// Where the running program is.
std::filesystem::path program_folder();

}  // namespace rb

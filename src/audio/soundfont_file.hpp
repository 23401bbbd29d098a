#pragma once

#include <string>

namespace rb {

/// The path of the SoundFont to load: `wanted`, or if that is empty FluidR3, or else `last_resort`, which may
/// be null. Throws an Error that says why if the file is not a whole SoundFont.
std::string find_soundfont(const std::string& wanted, const char* last_resort);

/// Throws an Error that gives the cause and the remedy.
[[noreturn]] void refuse_soundfont(const std::string& path, const std::string& cause);

}  // namespace rb

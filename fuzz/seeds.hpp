#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "rasterbeat/song/song.hpp"

// Small sound inputs, from which the search starts.
namespace fuzz {

using Seeds = std::vector<std::vector<std::uint8_t>>;

Seeds midi_seeds();
Seeds mod_seeds();
Seeds replay_seeds();
Seeds tiled_seeds();
Seeds font_seeds();
Seeds course_seeds();

/// The song of every replay and map.
const rb::Song& short_song();

/// Runs an App that asks for all of its input, with no window.
void run_app(std::vector<const char*> options);

std::filesystem::path scratch_folder();

/// Fills the scratch folder with the tilesets, images and templates that the Tiled seeds name.
void write_tiled_companions();

}  // namespace fuzz

#pragma once

#include <filesystem>
#include <functional>

#include "rasterbeat/audio/mixer.hpp"

namespace rb {

/// Reads a WAV file of any rate and layout, up to 64 MiB and ten minutes. Throws if it cannot.
Sound load_wav(const std::filesystem::path& path);

/// Writes `length` of sound as 16-bit stereo at `rate`, whole or not at all. `source` is called for one block
/// of 48 kHz frames after another.
void write_wav(const std::filesystem::path& path, SongTime length, int rate,
               const std::function<void(std::span<std::int16_t> stereo)>& source);

}  // namespace rb

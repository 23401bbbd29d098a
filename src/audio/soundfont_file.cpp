#include "audio/soundfont_file.hpp"

#include <filesystem>
#include <fstream>

#include "rasterbeat/core/bytes.hpp"
#include "rasterbeat/core/error.hpp"

namespace rb {
namespace {

constexpr std::string_view remedy = "install fluid-soundfont-gm, or name an SF2 or SF3 file with --soundfont";

std::string system_soundfont(const char* last_resort) {
  for (const char* path :
       {"/usr/share/sounds/sf2/FluidR3_GM.sf2", "/usr/share/soundfonts/FluidR3_GM.sf2", last_resort}) {
    std::error_code unreadable;
    if (path != nullptr && std::filesystem::is_regular_file(path, unreadable)) return path;
  }
  throw Error("no General MIDI SoundFont was found; " + std::string(remedy));
}

}  // namespace

void refuse_soundfont(const std::string& path, const std::string& cause) {
  throw Error(path, cause + "; " + std::string(remedy));
}

std::string find_soundfont(const std::string& wanted, const char* last_resort) {
  std::string path = wanted.empty() ? system_soundfont(last_resort) : wanted;
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  std::ifstream file;
  if (!failure) file.open(path, std::ios::binary);
  if (!file.is_open()) refuse_soundfont(path, "the SoundFont is missing or cannot be read");
  std::string header(12, '\0');
  file.read(header.data(), std::ssize(header));
  if (!header.starts_with("RIFF") || !header.ends_with("sfbk")) refuse_soundfont(path, "not a SoundFont");
  if (ByteReader(as_bytes(header).subspan(4), path).little_endian(4) + std::uintmax_t{8} > size) {
    refuse_soundfont(path, "the SoundFont is cut short");
  }
  return path;
}

}  // namespace rb

#include "store/folders.hpp"

#include <cstdlib>

#include "rasterbeat/io/file.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;

fs::path variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// The XDG specification says to ignore a relative path.
fs::path our_folder(const char* name, const char* under_home) {
  return (variable(name).is_absolute() ? variable(name) : variable("HOME") / under_home) / "rasterbeat";
}

}  // namespace

fs::path config_folder() { return our_folder("XDG_CONFIG_HOME", ".config"); }

fs::path data_folder() { return our_folder("XDG_DATA_HOME", ".local/share"); }

std::optional<std::vector<std::uint8_t>> read_stored(const fs::path& path, std::size_t max_bytes) {
  if (std::error_code unreachable; !fs::exists(path, unreachable)) return std::nullopt;
  return rb::read_file(path, max_bytes);
}

void write_stored(const fs::path& path, rb::Bytes bytes) {
  std::error_code reported_by_write_file;
  fs::create_directories(path.parent_path(), reported_by_write_file);
  rb::write_file(path, bytes);
}

}  // namespace game

#include "support/files.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace test {

namespace fs = std::filesystem;

std::vector<std::uint8_t> bytes_of(const fs::path& file) {
  std::vector<std::uint8_t> bytes(fs::file_size(file));
  std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  return bytes;
}

fs::path project_path(std::string_view relative) { return fs::path(RASTERBEAT_ROOT) / relative; }

std::optional<fs::path> corpus_path(std::string_view relative) {
  const char* corpus = std::getenv("RASTERBEAT_CORPUS");
  if (corpus == nullptr) return std::nullopt;
  return fs::path(corpus) / relative;
}

std::vector<fs::path> packaged_songs() {
  const char* folder = std::getenv("RASTERBEAT_SONGS");
  if (folder == nullptr) return {};
  std::vector<fs::path> songs{fs::directory_iterator(folder), fs::directory_iterator()};
  std::ranges::sort(songs);
  return songs;
}

}  // namespace test

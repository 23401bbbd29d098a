#pragma once

#include <unistd.h>

#include <filesystem>

namespace test {

/// An empty folder that goes away with this object.
struct ScratchFolder {
  ScratchFolder() { std::filesystem::create_directories(path); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { std::filesystem::remove_all(path); }

  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("rasterbeat-test-" + std::to_string(getpid()));
};

}  // namespace test

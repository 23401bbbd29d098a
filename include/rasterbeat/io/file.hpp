#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "rasterbeat/core/bytes.hpp"

namespace rb {

/// A whole file. Throws if it cannot be read or is longer than `max_bytes`.
std::vector<std::uint8_t> read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// A file that appears whole or not at all: it is written under another name until `commit`.
/// A device or pipe, such as /dev/null, is written directly.
class PendingFile {
 public:
  /// Throws if nothing can be written there.
  explicit PendingFile(const std::filesystem::path& destination);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  void write(Bytes bytes);

  /// Where the bytes are meanwhile, for another program to write or read.
  const std::filesystem::path& path() const { return temporary_; }

  /// Puts the bytes on the disk, under the destination's name.
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path destination_, temporary_;
  int descriptor_ = -1;
};

/// Writes through a PendingFile.
void write_file(const std::filesystem::path& path, Bytes bytes);

}  // namespace rb

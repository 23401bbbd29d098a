#include "rasterbeat/io/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

namespace rb {

namespace fs = std::filesystem;

std::vector<std::uint8_t> read_file(const fs::path& path, std::size_t max_bytes) {
  const auto too_long = [&] {
    return Error(path.string(), fmt::format("the file is larger than the limit of {} MiB", max_bytes >> 20));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) throw Error(path.string(), std::strerror(errno));

  // A pipe has no size, so it is read in growing pieces.
  std::error_code sizeless;
  const std::uintmax_t size = fs::file_size(path, sizeless);
  if (!sizeless && size > max_bytes) throw too_long();
  std::vector<std::uint8_t> bytes(sizeless ? 4096 : size + 1);
  std::size_t filled = 0;
  while (true) {
    filled += std::fread(bytes.data() + filled, 1, bytes.size() - filled, file.get());
    if (filled > max_bytes) throw too_long();
    if (filled < bytes.size()) break;
    bytes.resize(std::min(2 * filled, max_bytes + 1));
  }
  if (std::ferror(file.get()) != 0) throw Error(path.string(), std::strerror(errno));
  bytes.resize(filled);
  return bytes;
}

PendingFile::PendingFile(const fs::path& destination) : destination_(destination), temporary_(destination) {
  std::error_code missing;
  const fs::file_status status = fs::status(destination, missing);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    descriptor_ = ::open(destination.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    // Renaming onto a link would replace the link instead of its file.
    if (fs::exists(status)) destination_ = fs::canonical(destination);
    // A file that was private stays so.
    const auto access =
        fs::exists(status) ? static_cast<mode_t>(status.permissions() & fs::perms::all) | 0600 : 0666;
    for (int attempt = 0; attempt == 0 || (descriptor_ < 0 && errno == EEXIST); ++attempt) {
      temporary_ = destination_.parent_path() / fmt::format(".rasterbeat-{}-{}.part", ::getpid(), attempt);
      descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, access);
    }
  }
  if (descriptor_ < 0) fail();
}

PendingFile::~PendingFile() {
  ::close(descriptor_);
  if (temporary_ != destination_) ::unlink(temporary_.c_str());
}

void PendingFile::write(Bytes bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes = bytes.subspan(written);
  }
}

void PendingFile::commit() {
  if (temporary_ == destination_) return;
  if (::fsync(descriptor_) != 0 || std::rename(temporary_.c_str(), destination_.c_str()) != 0) fail();
  temporary_ = destination_;
}

void PendingFile::fail() const {
  throw Error(destination_.string(), fmt::format("cannot be written: {}", std::strerror(errno)));
}

void write_file(const fs::path& path, Bytes bytes) {
  PendingFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace rb

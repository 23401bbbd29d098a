#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rasterbeat/core/bytes.hpp"

namespace rb {

inline bool is_gzip(Bytes bytes) { return as_text(bytes).starts_with("\x1F\x8B\x08"); }

/// Whether the bytes begin like a zip or gzip file.
inline bool is_archive(Bytes bytes) {
  return is_gzip(bytes) || as_text(bytes).starts_with("PK\3\4") || as_text(bytes).starts_with("PK\5\6");
}

struct ArchiveLimits {
  std::size_t members = 20'000;
  std::size_t member_bytes = std::size_t{64} << 20;  ///< Unpacked.
  std::size_t total_bytes = std::size_t{512} << 20;  ///< Unpacked, of all members together.
};

/// A zip or gzip file, unpacked in memory. For one thread at a time.
class Archive {
 public:
  /// Throws if the bytes are damaged or past a limit. `name` is for messages.
  Archive(std::vector<std::uint8_t> bytes, std::string name, const ArchiveLimits& limits = {});
  ~Archive();

  /// The names of a zip's plain files, or one empty name for a gzip file. They may be any bytes, so never
  /// use one as a path.
  const std::vector<std::string>& members() const;

  /// Unpacks one of `members`; rising order is quickest. Throws if it is damaged, encrypted, past the limit,
  /// or an archive itself. That error names no file, so that the caller can.
  std::vector<std::uint8_t> read(std::size_t member);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rb

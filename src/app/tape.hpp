#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rasterbeat/io/file.hpp"
#include "rasterbeat/runtime/input.hpp"

// An App's replay file: a signature, a version, an Opening, a Moment for each frame, and a checksum.
namespace rb {

inline constexpr HostTime longest_frame = 250ms, oldest_event = 2s;

/// All that a program is given before its first frame.
struct Opening {
  std::uint64_t seed = 0;
  std::vector<std::string> arguments;
};

/// All that it is given for one frame, and what it made of that.
struct Moment {
  HostTime elapsed{};
  SongTime song{};
  std::vector<HostEvent> events;  ///< Their times count from this frame, so none is positive.
  std::uint32_t picture_hash = 0;
};

class TapeWriter {
 public:
  /// Throws if nothing can be written there, or another kind of file is there.
  TapeWriter(const std::string& path, const Opening& opening);

  void add(const Moment& moment);
  void finish();

 private:
  void put(std::uint64_t number, int size);
  void put(std::string_view text);

  PendingFile file_;
  std::vector<std::uint8_t> bytes_;
};

class TapeReader {
 public:
  /// Throws if the file is no replay, or is damaged or newer.
  explicit TapeReader(std::string path);
  TapeReader(const TapeReader&) = delete;
  TapeReader& operator=(const TapeReader&) = delete;

  const Opening& opening() const { return opening_; }
  /// None after the last.
  std::optional<Moment> next();

 private:
  int integer() { return static_cast<int>(reader_.little_endian(4)); }
  std::uint64_t long_integer();
  HostTime duration(HostTime longest);
  std::string text();
  HostEvent event();

  std::string path_;
  std::vector<std::uint8_t> bytes_;
  ByteReader reader_;
  Opening opening_;
};

}  // namespace rb

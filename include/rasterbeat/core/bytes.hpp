#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "rasterbeat/core/error.hpp"

namespace rb {

using Bytes = std::span<const std::uint8_t>;

inline std::string_view as_text(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// Walks through a file's bytes. Reading past the end throws an Error that names the file and the offset.
class ByteReader {
 public:
  /// Both arguments must outlive the reader.
  ByteReader(Bytes bytes, std::string_view file) : bytes_(bytes), file_(file) {}

  std::size_t offset() const { return offset_; }
  std::size_t remaining() const { return bytes_.size() - offset_; }
  Bytes rest() const { return bytes_.subspan(offset_); }
  bool next_is(std::string_view tag) const { return as_text(rest()).starts_with(tag); }

  Bytes take(std::size_t count) {
    if (count > remaining()) fail("the file is cut short");
    offset_ += count;
    return bytes_.subspan(offset_ - count, count);
  }

  std::uint8_t byte() { return take(1)[0]; }

  /// An unsigned number of one to four bytes.
  std::uint32_t big_endian(std::size_t size) {
    std::uint32_t value = 0;
    for (const std::uint8_t part : take(size)) value = value << 8 | part;
    return value;
  }

  std::uint32_t little_endian(std::size_t size) {
    const Bytes parts = take(size);
    std::uint32_t value = 0;
    for (std::size_t i = size; i-- > 0;) value = value << 8 | parts[i];
    return value;
  }

  [[noreturn]] void fail(std::string_view cause) const { throw Error(file_, cause, offset_); }

 private:
  Bytes bytes_;
  std::string_view file_;
  std::size_t offset_ = 0;
};

}  // namespace rb

#pragma once

#include <zlib.h>

#include <optional>

#include "midi/smf.hpp"
#include "rasterbeat/core/random.hpp"

// Songs, gzip files and zips, made without the code under test.
namespace test {

struct Tune {
  std::string title;
  int seed = 0, notes = 24;
  int ticks = 48;  ///< Of each note. 96 are a second.
  int range = 12;
};

inline std::string midi_of(const Tune& tune) {
  rb::Random random{static_cast<std::uint64_t>(tune.seed)};
  std::string events = hex("00 FF 03") + static_cast<char>(tune.title.size()) + tune.title;
  for (int note = 0; note < tune.notes; ++note) {
    const auto key = static_cast<char>(60 + random.below(tune.range));
    events += hex("00 90") + key + hex("64") + static_cast<char>(tune.ticks) + hex("80") + key + hex("00");
  }
  return midi_header(0, 1) + track_chunk(events);
}

inline std::string deflated(std::string bytes, int window_bits) {
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

inline std::string gzip_of(const std::string& bytes) { return deflated(bytes, MAX_WBITS + 16); }

struct ZipMember {
  static constexpr int encrypted = 1, utf8_name = 0x800;

  std::string name, bytes;
  int flags = 0;
  std::optional<std::size_t> claimed_size, claimed_crc;
  int mode = 0100644;
};

inline std::string zip_of(const std::vector<ZipMember>& members) {
  const auto two = [](std::size_t value) { return little_endian(value, 2); };
  const auto four = [](std::size_t value) { return little_endian(value, 4); };
  std::string body, table;
  for (const ZipMember& member : members) {
    const std::string packed = deflated(member.bytes, -MAX_WBITS);
    const std::size_t crc = crc32_z(0, rb::as_bytes(member.bytes).data(), member.bytes.size());
    const std::string common = two(20) + two(member.flags) + two(8) + four(0x00210000) +
                               four(member.claimed_crc.value_or(crc)) + four(packed.size()) +
                               four(member.claimed_size.value_or(member.bytes.size())) +
                               two(member.name.size()) + two(0);
    table.append("PK\1\2").append(two(0x031E)).append(common).append(6, '\0');
    table.append(two(0)).append(two(member.mode)).append(four(body.size())).append(member.name);
    body.append("PK\3\4").append(common).append(member.name).append(packed);
  }
  return body + table + "PK\5\6" + four(0) + two(members.size()) + two(members.size()) + four(table.size()) +
         four(body.size()) + two(0);
}

}  // namespace test

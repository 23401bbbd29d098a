#include "rasterbeat/song/song.hpp"

#include <algorithm>
#include <array>

#include "rasterbeat/core/hash.hpp"
#include "rasterbeat/core/text.hpp"
#include "song/midi_reader.hpp"
#include "song/module_reader.hpp"

namespace rb {
namespace {

struct Signature {
  std::string_view format, magic;
  std::size_t offset = 0;
};

/// The format of recorded sound that the bytes begin like, if any.
std::optional<std::string_view> recording_format(Bytes bytes) {
  constexpr std::array<Signature, 6> signatures = {{{"an MP3", "ID3"},
                                                    {"an OGG", "OggS"},
                                                    {"a FLAC", "fLaC"},
                                                    {"a WAV", "WAVE", 8},
                                                    {"an AIFF", "AIFF", 8},
                                                    {"an MP4", "ftyp", 4}}};
  for (const auto& [format, magic, offset] : signatures) {
    if (bytes.size() > offset && as_text(bytes).substr(offset).starts_with(magic)) return format;
  }
  // Without a tag, an MP3 starts with a frame: eleven set bits, a version, and the code of layer 3.
  if (bytes.size() >= 2 && bytes[0] == 0xFF && (bytes[1] & 0xE6) == 0xE2) return "an MP3";
  return std::nullopt;
}

[[noreturn]] void refuse(Bytes bytes, std::string_view name) {
  if (bytes.empty()) throw Error(name, "the file is empty");
  if (const auto format = recording_format(bytes)) {
    throw Error(
        name, std::string(*format) +
                  " file is recorded sound, with no notes to make a level from; use a MIDI or tracker file");
  }
  if (bytes.size() > max_song_bytes) throw Error(name, "the file is past the limit of 64 MiB");
  throw Error(name, "not a MIDI file or a tracker module");
}

Dialect dialect_by_name(std::string_view name) {
  constexpr std::string_view extension = ".tkm";
  const std::string_view ending = name.substr(name.size() - std::min(name.size(), extension.size()));
  const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
  return std::ranges::equal(ending, extension, {}, lower) ? Dialect::hss : Dialect::protracker;
}

}  // namespace

Song read_song(Bytes bytes, std::string_view name, const SongOptions& options) {
  if (bytes.empty() || bytes.size() > max_song_bytes) refuse(bytes, name);
  const Dialect dialect = options.dialect.value_or(dialect_by_name(name));
  std::optional<Song> song = read_midi(bytes, name, options.arrangement);
  if (!song && !recording_format(bytes)) song = read_module(bytes, name, dialect);
  if (!song) refuse(bytes, name);
  if (song->title.empty()) song->title = printable(without_folder(name));
  song->hash = hash_bytes(bytes);
  analyse(*song);
  return std::move(*song);
}

}  // namespace rb

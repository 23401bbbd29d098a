#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "rasterbeat/song/song.hpp"

// MIDI files written out in hexadecimal. With the default division and tempo, a delta of 30 is half a second.

namespace test {

inline std::string hex(std::string_view digits) {
  std::string bytes;
  for (std::size_t at = 0; (at = digits.find_first_not_of(" ,", at)) != std::string_view::npos; at += 2) {
    bytes += static_cast<char>(std::stoi(std::string(digits.substr(at, 2)), nullptr, 16));
  }
  return bytes;
}

inline std::string little_endian(std::size_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
  return bytes;
}

inline std::string big_endian(std::size_t value, int size) {
  const std::string bytes = little_endian(value, size);
  return {bytes.rbegin(), bytes.rend()};
}

inline std::string midi_header(int format, int tracks, int division = 48) {
  return "MThd" + big_endian(6, 4) + big_endian(format, 2) + big_endian(tracks, 2) + big_endian(division, 2);
}

inline std::string track_chunk(const std::string& events) {
  return "MTrk" + big_endian(events.size() + 4, 4) + events + hex("00 FF 2F 00");
}

inline std::string smf(std::initializer_list<std::string> tracks, int format = 1, int division = 48) {
  std::string file = midi_header(format, tracks.size(), division);
  for (const std::string& track : tracks) file += track_chunk(hex(track));
  return file;
}

inline rb::Song song_of(const std::string& file, const rb::SongOptions& options = {}) {
  return rb::read_song(rb::as_bytes(file), "songs/a.mid", options);
}

/// The text of the Error that `action` throws.
template <class Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const rb::Error& error) {
    return error.what();
  }
  return "no error";
}

inline const std::string gm_reset = "00 F0 05 7E 7F 09 01 F7,";
inline const std::string gs_reset = "00 F0 0A 41 10 42 12 40 00 7F 00 41 F7,";
inline const std::string xg_reset = "00 F0 08 43 10 4C 00 00 7E 00 F7,";

}  // namespace test

#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "rasterbeat/core/bytes.hpp"

namespace rb {

/// A Standard MIDI File, split into its tracks.
struct MidiFile {
  bool tracks_in_turn = false;  ///< Format 2.
  std::uint16_t division = 0;
  std::vector<Bytes> tracks;
  bool tracks_missing = false;    ///< The header counts more.
  bool last_track_short = false;  ///< Its stated size is more than the file holds.
};

/// Nothing, if the bytes are neither a MIDI file nor one in a RIFF wrapper.
std::optional<MidiFile> split_midi_file(Bytes bytes, std::string_view name);

struct MidiMessage {
  enum Type : std::uint8_t {
    note_off = 0x80,
    note_on = 0x90,
    key_pressure = 0xA0,
    control = 0xB0,
    program = 0xC0,
    pressure = 0xD0,
    bend = 0xE0,
    system_exclusive = 0xF0,
    escape = 0xF7,
    meta = 0xFF,
  };
  enum Meta : std::uint8_t {
    track_name = 0x03,
    marker = 0x06,
    port_prefix = 0x21,
    end_of_track = 0x2F,
    tempo = 0x51,
    time_signature = 0x58,
    vendor = 0x7F,
  };

  std::int64_t tick = 0;
  Type type = meta;          ///< A note-on without velocity is a note-off.
  std::uint8_t channel = 0;  ///< 16 x port + the channel from 0.
  std::uint8_t first = 0;    ///< The key, controller or program; or a meta event's type.
  std::uint8_t second = 0;
  Bytes payload;  ///< Of a meta or system-exclusive event.

  bool is_meta(Meta which) const { return type == meta && first == which; }
};

/// Reads a track's messages one by one, as far as they go. No bytes make it fail.
class MidiTrackReader {
 public:
  MidiTrackReader(Bytes track, std::int64_t start_tick) : rest_(track) { message_.tick = start_tick; }

  /// Moves to the next message, if there is a whole one. The end-of-track event is the last.
  bool advance();
  const MidiMessage& message() const { return message_; }

 private:
  std::uint8_t byte();
  std::uint32_t variable_length();
  void read_channel_message(std::uint8_t status);
  void read_long_message(std::uint8_t status);

  Bytes rest_;
  MidiMessage message_;
  std::uint8_t running_status_ = 0;
  std::uint8_t port_ = 0;
  bool ran_out_ = false;
};

}  // namespace rb

#pragma once

#include <cstdint>
#include <vector>

#include "rasterbeat/core/time.hpp"

namespace rb {

inline constexpr int midi_keys = 128;
inline constexpr int midi_port_channels = 16;
inline constexpr int midi_ports = 16;
inline constexpr int midi_channels = midi_ports * midi_port_channels;
inline constexpr int drum_bank = 128;  ///< Where a SoundFont keeps its kits.

/// Controller numbers.
namespace cc {
inline constexpr int bank = 0, modulation = 1, data = 6, volume = 7, balance = 8, pan = 10, expression = 11;
inline constexpr int bank_low = 32, data_low = 38, sustain = 64, portamento = 65, sostenuto = 66, soft = 67;
inline constexpr int legato = 68, first_sound = 70, last_sound = 79, portamento_key = 84;
inline constexpr int data_up = 96, data_down = 97, custom_low = 98, custom = 99;
inline constexpr int parameter_low = 100, parameter = 101;
inline constexpr int all_sound_off = 120, reset = 121, all_notes_off = 123, mono = 126, poly = 127;
/// No real controller: it is for all channels, and a player folds it into their volumes.
inline constexpr int master_volume = 128;
}  // namespace cc

/// What a synthesiser is told. The reader has resolved banks, parameters, resets and system messages, so an
/// event that is not a note just sets one value, and the last one wins.
struct MidiEvent {
  enum class Kind : std::uint8_t {
    note_on,       ///< `number` is the key and `value` the velocity.
    note_off,      ///< `number` is the key.
    key_pressure,  ///< `number` is the key.
    control,       ///< `number` is the controller.
    preset,        ///< `value` is 128 x the SoundFont's bank + the program.
    bend,          ///< 0 to 16383.
    bend_range,    ///< Semitones.
    pressure,
  };

  std::int32_t sample = 0;  ///< Two hours fit.
  Kind kind = Kind::note_on;
  std::uint8_t channel = 0;  ///< 16 x port + the channel from 0.
  std::uint8_t number = 0;
  std::int16_t value = 0;
  std::int16_t cents = 0;  ///< How far a note is tuned from its key.

  SongTime time() const { return SongTime(sample); }
};

constexpr bool is_drum_channel(int channel) { return channel % midi_port_channels == 9; }

/// What a setting holds until an event changes it.
constexpr int initial_value(MidiEvent::Kind kind, int channel, int number = 0) {
  using Kind = MidiEvent::Kind;
  if (kind == Kind::preset) return is_drum_channel(channel) ? drum_bank * 128 : 0;
  if (kind == Kind::bend) return 8192;
  if (kind == Kind::bend_range) return 2;
  if (kind != Kind::control) return 0;
  if (number == cc::volume) return 100;
  if (number == cc::expression || number == cc::master_volume) return 127;
  const bool centred =
      number == cc::pan || number == cc::balance || (number >= cc::first_sound && number <= cc::last_sound);
  return centred ? 64 : 0;
}

/// Master and channel volume follow the same curve, so one controller can carry both.
constexpr int combined_volume(int channel_volume, int master_volume) {
  return (channel_volume * master_volume + 63) / 127;
}

struct MidiSequence {
  std::vector<MidiEvent> events;  ///< In order of time. The n-th note-on is the n-th of Song::notes.
  int ports = 1;
  SongTime loop_start{}, loop_end{};  ///< What background music repeats: the whole song, unless it is marked.
};

}  // namespace rb

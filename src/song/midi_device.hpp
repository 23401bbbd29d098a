#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "song/midi_file.hpp"
#include "song/midi_sequence.hpp"

namespace rb {

/// Follows a file's messages as a GM, GS or XG sound module would, and passes on what they come to as plain
/// events. This is the one place that decides which channels play drums.
class MidiDevice {
 public:
  /// `events` is appended to, and must outlive the device.
  MidiDevice(int ports, std::vector<MidiEvent>& events);

  /// Takes any message but a note, in order of time.
  void receive(const MidiMessage& message, SongTime time);

  bool plays_drums(int channel) const { return channels_[channel].preset / 128 == drum_bank; }
  int program(int channel) const { return channels_[channel].preset % 128; }
  /// The velocity, scaled by volume and expression.
  int loudness(int channel, int velocity) const;
  /// The sum of all tunings.
  int cents(int channel, int key) const;

 private:
  enum class Standard : std::uint8_t { general, gs, xg };
  static constexpr int no_parameter = 0x3FFF;

  /// What a reset puts back.
  struct Setup {
    bool rhythm_part = false;  ///< It plays drums unless its bank says otherwise.
    int bank = 0, bank_low = 0;
    int parameter = no_parameter;
    int fine_tuning = 8192, coarse_tuning = 64;
    std::array<std::int8_t, 12> scale_cents{};
  };

  struct Channel {
    Setup setup;
    int xg_resets = 0;     ///< How many of them `setup` has caught up with.
    bool changed = false;  ///< Since its last reset.
    // The values last passed on.
    std::array<std::int16_t, 128> controls{};
    std::int16_t preset = 0, bend = 0, bend_range = 0, pressure = 0;
  };

  struct Master {
    int volume = 127, fine_tuning = 8192, coarse_tuning = 64;
  };

  Setup& setup_of(int channel);
  void set(int channel, MidiEvent::Kind kind, int value, int number = 0);
  void restore(int channel, MidiEvent::Kind kind, int number = 0);
  void pass_on(int channel, MidiEvent::Kind kind, int value, int number);
  void control(int channel, int controller, int value);
  void enter_data(int channel, int controller, int value);
  void select_program(int channel, int program);

  void set_rhythm_part(int channel, bool drums);
  void reset_controllers(int channel);
  void reset(int first_channel, Standard standard);
  void system_exclusive(int first_channel, Bytes data);
  void universal_message(int first_channel, Bytes data);
  void roland_message(int first_channel, int address, Bytes values);
  void yamaha_message(int first_channel, int address, int value);
  void set_master_volume(int volume);

  std::vector<MidiEvent>& events_;
  std::vector<Channel> channels_;
  Master master_;
  Standard standard_ = Standard::general;
  int xg_resets_ = 0;
  SongTime now_{};
};

}  // namespace rb

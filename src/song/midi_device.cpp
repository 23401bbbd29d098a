#include "song/midi_device.hpp"

#include <algorithm>

namespace rb {
namespace {

using Kind = MidiEvent::Kind;

constexpr int gm2_drum_bank = 120, gm2_melodic_bank = 121, xg_effect_kit_bank = 126, xg_drum_bank = 127;

constexpr auto initial_controls = [] {
  std::array<std::int16_t, 128> values{};
  for (int number = 0; number < 128; ++number) values[number] = initial_value(Kind::control, 0, number);
  return values;
}();

/// A 14-bit number with one of its halves replaced.
int with_half(int number, bool high, int half) {
  return high ? half << 7 | (number & 0x7F) : (number & ~0x7F) | half;
}

int tuning_cents(int coarse, int fine) { return (coarse - 64) * 100 + (fine - 8192) * 100 / 8192; }

}  // namespace

MidiDevice::MidiDevice(int ports, std::vector<MidiEvent>& events)
    : events_(events), channels_(ports * midi_port_channels) {
  for (int index = 0; index < std::ssize(channels_); ++index) {
    Channel& channel = channels_[index];
    channel.setup.rhythm_part = is_drum_channel(index);
    channel.controls = initial_controls;
    channel.preset = initial_value(Kind::preset, index);
    channel.bend = initial_value(Kind::bend, index);
    channel.bend_range = initial_value(Kind::bend_range, index);
  }
}

int MidiDevice::loudness(int channel, int velocity) const {
  const auto& controls = channels_[channel].controls;
  return velocity * combined_volume(controls[cc::volume], master_.volume) * controls[cc::expression] /
         (127 * 127);
}

int MidiDevice::cents(int channel, int key) const {
  const Setup& setup = channels_[channel].setup;
  const int own = tuning_cents(setup.coarse_tuning, setup.fine_tuning);
  if (plays_drums(channel)) return own;
  return own + setup.scale_cents[key % 12] + tuning_cents(master_.coarse_tuning, master_.fine_tuning);
}

void MidiDevice::receive(const MidiMessage& message, SongTime time) {
  now_ = time;
  const int channel = message.channel;
  if (channel >= std::ssize(channels_)) return;
  switch (message.type) {
    case MidiMessage::key_pressure:
      return pass_on(channel, Kind::key_pressure, message.second, message.first);
    case MidiMessage::control: return control(channel, message.first, message.second);
    case MidiMessage::program: return select_program(channel, message.first);
    case MidiMessage::pressure: return set(channel, Kind::pressure, message.first);
    case MidiMessage::bend: return set(channel, Kind::bend, message.second << 7 | message.first);
    case MidiMessage::system_exclusive: return system_exclusive(channel, message.payload);
    default: return;
  }
}

// XG tells drums by their bank alone, on every port. Channels learn of its reset only when they are next
// used, so that a file full of resets is quick to read.
MidiDevice::Setup& MidiDevice::setup_of(int channel) {
  Channel& state = channels_[channel];
  if (state.xg_resets != xg_resets_ && state.setup.rhythm_part) state.setup.bank = xg_drum_bank;
  state.xg_resets = xg_resets_;
  return state.setup;
}

void MidiDevice::pass_on(int channel, Kind kind, int value, int number) {
  events_.push_back({static_cast<std::int32_t>(now_.count()), kind, static_cast<std::uint8_t>(channel),
                     static_cast<std::uint8_t>(number), static_cast<std::int16_t>(value)});
}

void MidiDevice::set(int channel, Kind kind, int value, int number) {
  Channel& state = channels_[channel];
  std::int16_t& held = kind == Kind::control      ? state.controls[number]
                       : kind == Kind::preset     ? state.preset
                       : kind == Kind::bend       ? state.bend
                       : kind == Kind::bend_range ? state.bend_range
                                                  : state.pressure;
  if (held == value) return;
  pass_on(channel, kind, value, number);
  held = value;
  state.changed = true;
}

void MidiDevice::restore(int channel, Kind kind, int number) {
  set(channel, kind, initial_value(kind, channel, number), number);
}

void MidiDevice::control(int channel, int controller, int value) {
  Setup& setup = setup_of(channel);
  switch (controller) {
    case cc::bank: setup.bank = value; break;
    case cc::bank_low: setup.bank_low = value; break;

    case cc::parameter:
    case cc::parameter_low:
      setup.parameter = with_half(setup.parameter, controller == cc::parameter, value);
      break;
    case cc::custom:
    case cc::custom_low: setup.parameter = no_parameter; break;
    case cc::data:
    case cc::data_low: enter_data(channel, controller, value); break;
    case cc::data_up:
    case cc::data_down: break;
    case cc::portamento_key:
    case cc::all_sound_off: pass_on(channel, Kind::control, value, controller); break;
    case cc::reset: reset_controllers(channel); break;
    // The legato switch makes just this channel monophonic; mode messages would also silence its neighbours.
    case cc::mono: set(channel, Kind::control, 127, cc::legato); break;
    case cc::poly: set(channel, Kind::control, 0, cc::legato); break;
    default:
      if (controller < cc::all_sound_off) set(channel, Kind::control, value, controller);
  }
}

void MidiDevice::enter_data(int channel, int controller, int value) {
  constexpr int bend_range = 0, fine_tuning = 1, coarse_tuning = 2;
  Setup& setup = setup_of(channel);
  const bool high = controller == cc::data;
  if (setup.parameter == bend_range && high) set(channel, Kind::bend_range, value);
  if (setup.parameter == fine_tuning) setup.fine_tuning = with_half(setup.fine_tuning, high, value);
  if (setup.parameter == coarse_tuning && high) setup.coarse_tuning = value;
}

void MidiDevice::select_program(int channel, int program) {
  const Setup& setup = setup_of(channel);
  // In GS, the banks of XG's kits hold the melodic sounds of older modules.
  const bool xg_kit =
      standard_ != Standard::gs && (setup.bank == xg_drum_bank || setup.bank == xg_effect_kit_bank);
  const bool bank_decides = standard_ == Standard::xg || setup.bank == gm2_melodic_bank;
  const bool drums = xg_kit || setup.bank == gm2_drum_bank || (setup.rhythm_part && !bank_decides);
  const bool low_half_varies =
      setup.bank == gm2_melodic_bank || (standard_ == Standard::xg && setup.bank == 0);
  const int variation = low_half_varies ? setup.bank_low : setup.bank;
  set(channel, Kind::preset, (drums ? drum_bank : variation) * 128 + program);
}

void MidiDevice::set_master_volume(int volume) {
  if (volume != master_.volume) pass_on(0, Kind::control, volume, cc::master_volume);
  master_.volume = volume;
}

void MidiDevice::set_rhythm_part(int channel, bool drums) {
  Setup& setup = setup_of(channel);
  setup.rhythm_part = drums;
  if (drums == plays_drums(channel)) return;
  setup.bank = drums && standard_ == Standard::xg ? xg_drum_bank : 0;
  select_program(channel, 0);
}

void MidiDevice::reset_controllers(int channel) {
  for (const int controller :
       {cc::modulation, cc::expression, cc::sustain, cc::portamento, cc::sostenuto, cc::soft}) {
    restore(channel, Kind::control, controller);
  }
  restore(channel, Kind::bend);
  restore(channel, Kind::pressure);
  channels_[channel].setup.parameter = no_parameter;
}

void MidiDevice::reset(int first_channel, Standard standard) {
  standard_ = standard;
  set_master_volume(Master{}.volume);
  master_ = {};
  for (int channel = first_channel; channel < first_channel + midi_port_channels; ++channel) {
    Channel& state = channels_[channel];
    state.setup = {.rhythm_part = is_drum_channel(channel)};
    state.xg_resets = xg_resets_;
    if (!state.changed) continue;
    for (int controller = 0; controller < cc::all_sound_off; ++controller) {
      if (state.controls[controller] != initial_controls[controller])
        restore(channel, Kind::control, controller);
    }
    for (const Kind kind : {Kind::preset, Kind::bend, Kind::bend_range, Kind::pressure})
      restore(channel, kind);
    state.changed = false;
  }
  if (standard == Standard::xg) ++xg_resets_;
}

void MidiDevice::system_exclusive(int first_channel, Bytes data) {
  constexpr int roland = 0x41, gs_model = 0x42, set_data = 0x12, yamaha = 0x43, xg_model = 0x4C,
                universal = 0x7E;
  constexpr std::uint8_t terminator = 0xF7;
  if (!data.empty() && data.back() == terminator) data = data.first(data.size() - 1);
  if (data.size() < 4 || std::ranges::any_of(data, [](int byte) { return byte > 127; })) return;
  const auto address_at = [&](int at) { return data[at] << 16 | data[at + 1] << 8 | data[at + 2]; };
  if (data[0] >= universal) {
    universal_message(first_channel, data.subspan(2));
  } else if (data[0] == roland && data.size() >= 8 && data[2] == gs_model && data[3] == set_data) {
    roland_message(first_channel, address_at(4), data.subspan(7));
  } else if (data[0] == yamaha && data.size() >= 7 && data[2] == xg_model) {
    yamaha_message(first_channel, address_at(3), data[6]);
  }
}

void MidiDevice::universal_message(int first_channel, Bytes data) {
  constexpr int gm_on = 0x0901, gm2_on = 0x0903, volume = 0x0401, fine_tuning = 0x0403,
                coarse_tuning = 0x0404;
  constexpr int scale_tuning = 0x0808, fine_scale_tuning = 0x0809;
  const int what = data[0] << 8 | data[1];
  if (what == gm_on || what == gm2_on) reset(first_channel, Standard::general);
  if (data.size() < 4) return;
  if (what == volume) set_master_volume(data[3]);
  if (what == fine_tuning) master_.fine_tuning = data[3] << 7 | data[2];
  if (what == coarse_tuning) master_.coarse_tuning = data[3];

  const bool fine = what == fine_scale_tuning;
  if ((what != scale_tuning && !fine) || data.size() < (fine ? 29U : 17U)) return;
  const int channel_mask = data[2] << 14 | data[3] << 7 | data[4];
  for (int channel = 0; channel < midi_port_channels; ++channel) {
    for (int step = 0; step < 12 && (channel_mask >> channel & 1) != 0; ++step) {
      channels_[first_channel + channel].setup.scale_cents[step] =
          fine ? tuning_cents(64, data[5 + 2 * step] << 7 | data[6 + 2 * step]) : data[5 + step] - 64;
    }
  }
}

void MidiDevice::roland_message(int first_channel, int address, Bytes values) {
  constexpr int gs_reset = 0x40007F, system_mode = 0x00007F, volume = 0x400004, key_shift = 0x400005;
  constexpr int part_mask = 0x000F00, rhythm_part = 0x401015, scale_tuning = 0x401040;
  if (address == gs_reset || address == system_mode) reset(first_channel, Standard::gs);
  if (address == volume) set_master_volume(values[0]);
  if (address == key_shift) master_.coarse_tuning = values[0];

  // Parts are numbered in the order of channels 10, 1 to 9, 11 to 16.
  const int part = (address & part_mask) >> 8;
  const int channel = first_channel + (part == 0 ? 9 : part <= 9 ? part - 1 : part);
  const int setting = address & ~part_mask;
  if (setting == rhythm_part) set_rhythm_part(channel, values[0] != 0);
  // The last byte is a checksum.
  for (int at = 0, step = setting - scale_tuning; at + 1 < std::ssize(values) && step >= 0 && step < 12;
       ++at) {
    channels_[channel].setup.scale_cents[step++] = values[at] - 64;
  }
}

void MidiDevice::yamaha_message(int first_channel, int address, int value) {
  constexpr int xg_on = 0x00007E, reset_all = 0x00007F, volume = 0x000004, transpose = 0x000006;
  constexpr int part_mask = 0x000F00, part_mode = 0x080007;
  if (address == xg_on || address == reset_all) reset(first_channel, Standard::xg);
  if (address == volume) set_master_volume(value);
  if (address == transpose) master_.coarse_tuning = value;
  if ((address & ~part_mask) == part_mode)
    set_rhythm_part(first_channel + ((address & part_mask) >> 8), value != 0);
}

}  // namespace rb

#include "song/module_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "song/module_sequencer.hpp"
#include "song/song_limits.hpp"

namespace rb {
namespace {

using namespace tracker;

constexpr std::size_t title_size = 20, name_size = 22, signature_offset = 1080, header_size = 1084;
constexpr std::size_t cell_size = 4;
constexpr int natural_key = 60;

constexpr Rules amiga_rules{.swap = Swap::loop_end, .amiga = true};

// JumpyBall's clock is twice an NTSC Amiga's, so it plays an octave higher.
constexpr Rules hss_rules{.mix_rate = 22'050,
                          .clock = 7'159'090,
                          .shortest_period = 13,
                          .longest_period = 1712,
                          .lowest_tempo = 33,
                          .swap = Swap::at_once,
                          .whole_hertz = true,
                          .tick_overrun = 1,
                          .stereo = false,
                          .interpolate = false};

struct SampleHeader {
  std::string_view name;
  int length = 0, finetune = 0, volume = 0, loop_start = 0, loop_length = 0;

  bool is_odd() const { return volume > full_volume || finetune > 15; }
};

struct Header {
  std::string_view title, signature;
  std::array<SampleHeader, sample_count> samples;
  int order_count = 0, restart = 0;
  Bytes orders;

  // Digital Tracker's header is longer.
  std::size_t extra_size() const { return signature.starts_with("FA0") ? 4 : 0; }

  std::size_t patterns_end(int patterns, int channels) const {
    return header_size + extra_size() + cell_size * rows_per_pattern * patterns * channels;
  }

  std::size_t file_size(int patterns, int channels) const {
    std::size_t size = patterns_end(patterns, channels);
    for (const SampleHeader& sample : samples) size += sample.length;
    return size;
  }
};

SampleHeader read_sample_header(ByteReader& reader) {
  const auto words = [&] { return 2 * static_cast<int>(reader.big_endian(2)); };
  return {as_text(reader.take(name_size)), words(), reader.byte(), reader.byte(), words(), words()};
}

// A MOD's signature is the last thing in its header, so a shorter file is known only by its table of samples.
// The oldest modules have fifteen.
bool is_start_of_header(Bytes bytes, std::string_view name) {
  constexpr std::size_t entry_size = name_size + 8;
  if (bytes.size() < title_size || bytes.size() >= header_size) return false;
  const auto is_text = [](std::string_view field) {
    return std::ranges::all_of(field.substr(0, field.find('\0')),
                               [](std::uint8_t letter) { return letter >= ' '; });
  };
  ByteReader reader(bytes, name);
  if (!is_text(as_text(reader.take(title_size)))) return false;
  bool has_sound = false;
  for (int entry = 0; entry < 15 && reader.remaining() >= entry_size; ++entry) {
    const SampleHeader sample = read_sample_header(reader);
    const bool loop_fits = sample.loop_start / 2 + sample.loop_length <= sample.length + 2;
    if (sample.is_odd() || !loop_fits || !is_text(sample.name)) return false;
    has_sound |= sample.length > 0 && sample.volume > 0;
  }
  return has_sound;
}

Header read_header(ByteReader& reader) {
  Header header{.title = as_text(reader.take(title_size))};
  for (SampleHeader& sample : header.samples) sample = read_sample_header(reader);
  header.order_count = reader.byte();
  header.restart = reader.byte();
  header.orders = reader.take(max_orders);
  header.signature = as_text(reader.take(header_size - signature_offset));
  return header;
}

// 0 unless the signature stands for ProTracker's plain layout.
int channels_of(std::string_view signature) {
  for (const std::string_view four : {"M.K.", "M!K!", "M&K!", "N.T.", "FLT4"}) {
    if (signature == four) return 4;
  }
  if (signature == "OCTA" || signature == "OKTA") return 8;
  const auto digit = [&](int i) {
    return signature[i] >= '0' && signature[i] <= '9' ? signature[i] - '0' : 99;
  };
  int channels = 0;
  if (signature.ends_with("CHN")) channels = digit(0);
  if (signature.ends_with("CH") || signature.ends_with("CN")) channels = 10 * digit(0) + digit(1);
  if (signature.starts_with("TDZ") || signature.starts_with("FA0")) channels = digit(3);
  if (signature.starts_with("CD") && signature.ends_with('1')) channels = digit(2);
  return channels <= max_channels ? channels : 0;
}

// Four letters alone could be chance, in a text or in another format's data.
bool is_plausible(const Header& header) {
  return header.order_count >= 1 && header.order_count <= max_orders &&
         std::ranges::max(header.orders.first(header.order_count)) < max_orders &&
         std::ranges::count_if(header.samples, &SampleHeader::is_odd) <= sample_count / 2;
}

// No field holds the number of patterns. Those that only unplayed orders name are stored too, unless these
// orders are junk, which the file's size shows.
int count_patterns(const Header& header, int channels, std::size_t size) {
  const int played = 1 + std::ranges::max(header.orders.first(header.order_count));
  int named = played;
  for (const int pattern : header.orders) named = pattern < max_orders ? std::max(named, pattern + 1) : named;
  const bool junk = size == header.file_size(played, channels) || size < header.patterns_end(named, channels);
  return junk && size >= header.file_size(played, channels) ? played : named;
}

// Mod's Grave wrote eight channels under the four-channel signature, and never a finetune, volume or restart.
bool is_wow(const Header& header, std::size_t size) {
  const auto is_plain = [](const SampleHeader& sample) {
    return sample.length == 0 || (sample.finetune == 0 && sample.volume == full_volume);
  };
  return header.signature == "M.K." && header.restart == 0 && std::ranges::all_of(header.samples, is_plain) &&
         size / 2 == header.file_size(1 + std::ranges::max(header.orders), 8) / 2;
}

Cell read_cell(Bytes bytes) {
  const int sample = (bytes[0] & 0xF0) | bytes[2] >> 4;
  const int period = (bytes[0] & 15) << 8 | bytes[1];
  if (sample > sample_count) return {};
  Cell cell{
      .sample = static_cast<std::uint8_t>(sample), .effect = Effect(bytes[2] & 15), .parameter = bytes[3]};
  if (period != 0) cell.pitch = static_cast<std::int8_t>(nearest_pitch(period * period_unit, 0));
  if (cell.effect == Effect::none) {
    cell.effect = Effect(static_cast<int>(Effect::filter) + (bytes[3] >> 4));
    cell.parameter &= 15;
  } else if (cell.effect == Effect::pattern_break) {
    const int row = (bytes[3] >> 4) * 10 + (bytes[3] & 15);  // It is written in decimal.
    cell.parameter = row < rows_per_pattern ? row : 0;
  } else if (cell.parameter == 0 && (cell.effect == Effect::arpeggio || cell.effect == Effect::speed)) {
    cell.effect = Effect::none;
  }
  return cell;
}

// Some trackers pan from 00 to 80, with A4 for surround.
void widen_narrow_panning(std::vector<Cell>& cells) {
  constexpr int right = 0x80, surround = 0xA4;
  const auto is_wide = [](const Cell& cell) {
    return cell.effect == Effect::pan && cell.parameter > right && cell.parameter != surround;
  };
  if (std::ranges::any_of(cells, is_wide)) return;
  for (Cell& cell : cells) {
    if (cell.effect != Effect::pan) continue;
    cell.parameter = cell.parameter == surround ? 128 : std::min(2 * cell.parameter, 255);
  }
}

Sample read_sample(const SampleHeader& header, Bytes bytes, const Rules& rules) {
  constexpr int shortest_loop = 4, fade_length = 16;
  Sample sample{.volume = std::min(header.volume, full_volume), .finetune = finetune_of(header.finetune)};
  const int length = static_cast<int>(bytes.size());
  if (length <= 2) return sample;
  // Soundtracker counted the loop's start in bytes, and some converted songs still do.
  const bool in_bytes = header.loop_start + header.loop_length > header.length &&
                        header.loop_start / 2 + header.loop_length <= header.length;
  const int loop_start = in_bytes ? header.loop_start / 2 : header.loop_start;
  const int loop_length = std::min(header.loop_length, length - loop_start);
  std::vector<std::int8_t>& data = sample.data;
  data.reserve(length + fade_length + Sample::run_on + Sample::padding);
  data.assign(bytes.begin(), bytes.end());
  if (loop_length < shortest_loop) {
    // A sound that stops away from zero would click.
    for (int left = fade_length - 1; left > 0 && data.back() != 0; --left) {
      data.push_back(static_cast<std::int8_t>(data[length - 1] * left / fade_length));
    }
  } else if (rules.amiga && loop_start == 0 && loop_length < length) {
    // ProTracker plays such a sample whole before it first loops.
    data.insert(data.end(), bytes.begin(), bytes.begin() + loop_length);
  } else {
    data.resize(loop_start + loop_length);
  }
  sample.end = static_cast<int>(data.size());
  sample.loop_length = loop_length < shortest_loop ? 0 : loop_length;
  data.resize(sample.end + Sample::run_on + Sample::padding);
  for (int i = sample.end; sample.loop_length > 0 && i < std::ssize(data); ++i)
    data[i] = data[i - loop_length];
  return sample;
}

Rules rules_for(const Module& module, Dialect dialect) {
  if (dialect == Dialect::hss) return hss_rules;
  const auto fits_amiga = [](const Cell& cell) {
    return !cell.has_note() || (cell.pitch >= lowest_amiga_pitch && cell.pitch <= highest_amiga_pitch);
  };
  return module.channels == 4 && std::ranges::all_of(module.cells, fits_amiga) ? amiga_rules : Rules{};
}

// Trackers that kept time by the screen's refresh had no tempo, so every Fxx is a speed. Nothing marks their
// songs, but read with tempos they crawl. Returns the length under the timing that it chose.
std::int64_t choose_timing(Module& module) {
  const std::int64_t with_tempo = measure(module);
  if (!module.rules.amiga || SongTime(with_tempo) < 8min) return with_tempo;
  const int lowest_tempo = module.rules.lowest_tempo;
  for (auto row = module.cells.begin(); row != module.cells.end(); row += module.channels) {
    const auto sets = [&](bool tempo) {
      return std::any_of(row, row + module.channels, [&](const Cell& cell) {
        return cell.effect == Effect::speed && (cell.parameter >= lowest_tempo) == tempo;
      });
    };
    if (sets(true) && sets(false)) return with_tempo;
  }
  module.rules.lowest_tempo = 256;
  const std::int64_t without = measure(module);
  if (without < with_tempo) return without;
  module.rules.lowest_tempo = lowest_tempo;
  return with_tempo;
}

Part describe(const Module& module, const Header& header, int number) {
  const Sample& sample = module.samples[number];
  Part part{.name = name_from(header.samples[number - 1].name)};
  if (part.name.empty()) part.name = fmt::format("Sample {}", number);
  part.waveform.samples.resize(std::min(sample.end, waveform_size));
  std::transform(sample.data.begin(), sample.data.begin() + std::ssize(part.waveform.samples),
                 part.waveform.samples.begin(), [](std::int8_t value) { return value * 256; });
  part.waveform.rate = module.rules.clock * period_unit / period_of(natural_pitch, sample.finetune);
  part.waveform.loops = sample.loop_length > 0;
  return part;
}

// A note lasts while its channel can be heard, so one that a volume command chops up counts as several.
void transcribe_tick(Sequencer& sequencer, int frames, int mix_rate, Transcript& transcript) {
  int index = 0;
  for (Channel& channel : sequencer.channels()) {
    Voice& voice = channel.output.voice;
    if (voice.sample == nullptr || channel.volume() == 0) {
      transcript.stop_note(index);
    } else if (channel.output.struck || !transcript.sounding(index)) {
      transcript.start_note(index, sequencer.number_of(voice.sample),
                            channel.pitch() - natural_pitch + natural_key, channel.volume());
    } else {
      transcript.hear(index, channel.volume());
    }
    const Voice before = voice;
    voice.advance(frames);
    if (before.sample != nullptr && voice.sample == nullptr) {
      const std::int64_t heard = before.frames_before(before.sample->end, frames);
      transcript.stop_note(index, SongTime(heard * sample_rate / mix_rate));
    }
    ++index;
  }
}

Song transcribe(Module& module, const Header& header, std::string_view name) {
  const std::int64_t length = choose_timing(module);
  const int mix_rate = module.rules.mix_rate;
  check_song_limits(name, 0, SongTime(length * sample_rate / mix_rate));
  Transcript transcript(name);
  Sequencer sequencer(module);
  const Conductor& conductor = sequencer.conductor();
  int frames = sequencer.next_tick();
  for (std::int64_t played = 0; played < length; frames = sequencer.next_tick()) {
    if (sequencer.tick() == 0) transcript.start_row(conductor.order(), conductor.row());
    transcribe_tick(sequencer, frames, mix_rate, transcript);
    played += frames;
    transcript.end_tick(SongTime((played * sample_rate + mix_rate - 1) / mix_rate));
  }
  const auto part_of = [&](int number) { return describe(module, header, number); };
  return transcript.finish(conductor.order(), conductor.row(), part_of, module.pass);
}

std::optional<Song> read_protracker(Bytes bytes, std::string_view name, Dialect dialect) {
  constexpr int filler_restart = 0x78;
  if (bytes.size() < header_size) return std::nullopt;
  ByteReader reader(bytes, name);
  const Header header = read_header(reader);
  const int channels = is_wow(header, bytes.size()) ? 8 : channels_of(header.signature);
  if (channels == 0 || !is_plausible(header)) return std::nullopt;

  auto module = std::make_shared<Module>();
  module->channels = channels;
  module->orders.assign(header.orders.begin(), header.orders.begin() + header.order_count);
  if (header.restart < header.order_count && header.restart != filler_restart)
    module->restart = header.restart;
  const int patterns = count_patterns(header, channels, bytes.size());
  const auto take_up_to = [&](std::size_t size) { return reader.take(std::min(size, reader.remaining())); };
  take_up_to(header.extra_size());
  module->cells.resize(patterns * rows_per_pattern * channels);
  const Bytes cells = take_up_to(module->cells.size() * cell_size);
  for (std::size_t i = 0; i < cells.size() / cell_size; ++i)
    module->cells[i] = read_cell(cells.subspan(i * cell_size));
  widen_narrow_panning(module->cells);
  module->rules = rules_for(*module, dialect);
  for (int i = 0; i < sample_count; ++i) {
    module->samples[i + 1] =
        read_sample(header.samples[i], take_up_to(header.samples[i].length), module->rules);
  }

  Song song = transcribe(*module, header, name);
  song.format = "mod";
  song.title = name_from(header.title);
  song.dialect = dialect;
  song.source = std::move(module);
  if (bytes.size() < header.file_size(patterns, channels)) report_cut_short(song, name, bytes.size());
  return song;
}

}  // namespace

std::optional<Song> read_module(Bytes bytes, std::string_view name, Dialect dialect) {
  std::optional<Song> song = read_protracker(bytes, name, dialect);
  if (!song) song = read_foreign_module(bytes, name);
  if (!song && is_start_of_header(bytes, name))
    throw Error(name, "the file is cut short before its first note", bytes.size());
  return song;
}

}  // namespace rb

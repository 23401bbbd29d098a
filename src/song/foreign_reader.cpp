#include <fmt/core.h>
#include <xmp.h>

#include <algorithm>
#include <map>

#include "song/foreign_module.hpp"
#include "song/module_reader.hpp"
#include "song/song_limits.hpp"

namespace rb {
namespace {

using namespace tracker;

// As much of a file as may be lost while what is left still plays.
constexpr std::size_t missing_bytes = std::size_t{16} << 20;

struct Format {
  std::string_view loader;  // How libxmp's name for it starts.
  std::string_view extension;
};

// All that is not here is an Amiga module, in a rare or packed layout.
constexpr auto formats = std::to_array<Format>({
    {"Fast Tracker II", "xm"},
    {"Impulse Tracker", "it"},
    {"Scream Tracker 3", "s3m"},
    {"Scream Tracker 2", "stm"},
    {"Multitracker", "mtm"},
    {"Composer 669", "669"},
    {"Farandole", "far"},
    {"Ultra Tracker", "ult"},
    {"Oktalyzer", "okt"},
    {"MED", "med"},
    {"OctaMED", "med"},
    {"Poly Tracker", "ptm"},
    {"Digitrakker", "mdl"},
    {"DigiBooster Pro", "dbm"},
    {"DIGI Booster", "digi"},
    {"DSMI", "amf"},
    {"Asylum", "amf"},
    {"Epic MegaGames", "psm"},
    {"Protracker Studio", "psm"},
    {"General Digital", "gdm"},
    {"Imago Orpheus", "imf"},
    {"Liquid Tracker", "liq"},
    {"Real Tracker", "rtm"},
    {"Digital Tracker", "dtm"},
    {"Quadra Composer", "emod"},
    {"SoundFX", "sfx"},
    {"Funktracker", "fnk"},
    {"STMIK", "stx"},
    {"Galaxy Music", "j2b"},
    {"Epic Games UMX", "umx"},
    {"Digital Symphony", "dsym"},
    {"Megatracker", "mgt"},
    {"Archimedes Tracker", "musx"},
    {"AMOS", "abk"},
    {"Slamtilt", "stim"},
});

std::string_view extension_of(std::string_view loader) {
  const auto* format =
      std::ranges::find_if(formats, [&](const Format& f) { return loader.starts_with(f.loader); });
  return format == formats.end() ? "mod" : format->extension;
}

// What a cell does to its note. libxmp turns every format's effects into ProTracker's numbers, and adds its
// own.
struct Articulation {
  bool slides = false, retriggers = false;
  int delay = 0;

  explicit Articulation(const xmp_event& cell) {
    add(cell.fxt, cell.fxp);
    add(cell.f2t, cell.f2p);
  }

  void add(int effect, int parameter) {
    constexpr int portamento = 0x03, portamento_and_volume = 0x05, extended = 0x0E, multi_retrigger = 0x1B;
    constexpr int retrigger = 0x9, note_delay = 0xD;
    slides |= effect == portamento || effect == portamento_and_volume;
    retriggers |= effect == multi_retrigger || (effect == extended && parameter >> 4 == retrigger);
    if (effect == extended && parameter >> 4 == note_delay) delay = parameter & 15;
  }
};

// The padding of a file that is cut short loads as zeros, which an unsigned format turns into the lowest
// value.
bool has_sound(const xmp_sample& sample) {
  if (sample.data == nullptr) return false;
  const Bytes data(sample.data, sample.len * ((sample.flg & XMP_SAMPLE_16BIT) != 0 ? 2 : 1));
  return std::ranges::any_of(data, [](std::uint8_t byte) { return byte != 0 && byte != 0x80; });
}

// Finds the notes in libxmp's account of each tick.
class Listener {
 public:
  Listener(const xmp_module& module, std::string_view name) : transcript(name), module_(module) {
    for (int i = 0; i < module.smp; ++i) has_sound_.push_back(has_sound(module.xxs[i]));
  }

  void hear(const xmp_frame_info& tick, const std::vector<int>& channels) {
    if (tick.frame == 0) transcript.start_row(tick.pos, tick.row);
    for (const int channel : channels) hear(channel, tick.channel_info[channel], tick.frame);
  }

  Part describe(int instrument) const {
    Part part{.name = name_from({module_.xxi[instrument].name, sizeof xmp_instrument::name})};
    const auto& counts = uses_.at(instrument);
    const auto favourite = std::ranges::max_element(counts, {}, [](const auto& use) { return use.second; });
    const xmp_subinstrument& layer = module_.xxi[instrument].sub[favourite->first];
    const xmp_sample& sample = module_.xxs[layer.sid];
    if (part.name.empty()) part.name = name_from({sample.name, sizeof sample.name});
    if (part.name.empty()) part.name = fmt::format("Instrument {}", instrument + 1);
    part.waveform = waveform_of(sample, layer.xpo);
    return part;
  }

  Transcript transcript;

 private:
  struct Channel {
    bool struck = false;  // A note has begun, but has not been heard yet.
    unsigned position = 0;
  };

  static Waveform waveform_of(const xmp_sample& sample, int transpose) {
    constexpr double semitone = 1.0594630943592953;
    double rate = 8363;
    for (; transpose > 0; --transpose) rate *= semitone;
    for (; transpose < 0; ++transpose) rate /= semitone;
    Waveform waveform{.rate = std::max(1, static_cast<int>(rate)),
                      .loops = (sample.flg & XMP_SAMPLE_LOOP) != 0};
    const int length = waveform.loops ? std::min(sample.lpe, sample.len) : sample.len;
    waveform.samples.resize(std::min(length, waveform_size));
    const bool wide = (sample.flg & XMP_SAMPLE_16BIT) != 0;
    for (std::size_t i = 0; i < waveform.samples.size(); ++i) {
      waveform.samples[i] = wide ? reinterpret_cast<const std::int16_t*>(sample.data)[i]
                                 : static_cast<std::int16_t>(sample.data[i] << 8);
    }
    return waveform;
  }

  void hear(int index, const xmp_channel_info& now, int tick) {
    Channel& channel = channels_[index];
    const xmp_event& cell = now.event;
    const Articulation articulation(cell);
    const bool on_cue = tick == articulation.delay;
    const bool has_key = cell.note >= 1 && cell.note <= XMP_MAX_KEYS;
    const bool silent = !transcript.sounding(index);
    channel.struck |= on_cue && has_key && (!articulation.slides || silent);
    channel.struck |= on_cue && silent && (cell.vol > 1 || cell.ins != 0);
    channel.struck |= articulation.retriggers && now.position == 0 && channel.position != 0;
    channel.position = now.position;
    if (now.volume == 0) {
      transcript.stop_note(index);
    } else if (channel.struck) {
      channel.struck = false;
      start_note(index, now);
    } else {
      transcript.hear(index, now.volume);
    }
  }

  void start_note(int channel, const xmp_channel_info& now) {
    transcript.stop_note(channel);
    if (now.instrument >= module_.ins || now.note >= XMP_MAX_KEYS) return;
    const xmp_instrument& instrument = module_.xxi[now.instrument];
    const auto& mapping = instrument.map[now.note];
    if (mapping.ins >= instrument.nsm) return;
    const int sample = instrument.sub[mapping.ins].sid;
    if (sample < 0 || sample >= module_.smp || !has_sound_[sample]) return;
    ++uses_[now.instrument][mapping.ins];
    transcript.start_note(channel, now.instrument, now.note + mapping.xpo, now.volume);
  }

  const xmp_module& module_;
  std::vector<bool> has_sound_;  // By sample.
  std::array<Channel, XMP_MAX_CHANNELS> channels_{};
  std::map<int, std::map<int, int>> uses_;  // Notes, by instrument and then by its layer.
};

Song transcribe(xmp_context context, ForeignModule& module, std::string_view name) {
  // Muted channels are not mixed, which is most of the work. The true rate gives the true tick lengths.
  if (xmp_start_player(context, sample_rate, XMP_FORMAT_MONO | XMP_FORMAT_8BIT) != 0) {
    throw Error(name, "the module is damaged");
  }
  xmp_module_info about{};
  xmp_get_module_info(context, &about);
  for (int channel = 0; channel < about.mod->chn; ++channel) {
    const bool was_muted = xmp_channel_mute(context, channel, 1) != 0;
    if (!was_muted) module.channels.push_back(channel);
  }
  check_song_limits(name, 0, std::chrono::milliseconds(about.seq_data[0].duration));

  Listener listener(*about.mod, name);
  xmp_frame_info tick{};
  while (xmp_play_frame(context) == 0) {
    xmp_get_frame_info(context, &tick);
    if (tick.loop_count > 0 || tick.buffer_size <= 0) break;
    listener.hear(tick, module.channels);
    module.tick_frames.push_back(tick.buffer_size);
    listener.transcript.end_tick(listener.transcript.now() + SongTime(tick.buffer_size));
  }
  const auto part_of = [&](int instrument) { return listener.describe(instrument); };
  Song song = listener.transcript.finish(tick.pos, tick.row, part_of, module.pass);
  song.title = name_from({about.mod->name, sizeof about.mod->name});
  return song;
}

}  // namespace

std::optional<Song> read_foreign_module(Bytes bytes, std::string_view name) {
  xmp_test_info test{};
  if (bytes.empty() || xmp_test_module_from_memory(bytes.data(), std::ssize(bytes), &test) != 0)
    return std::nullopt;
  const std::string_view format = extension_of(test.type);
  // The others' loaders may read to the end of any file, and the Amiga's have no signature to be sure of.
  const bool strict = format == "xm" || format == "it" || format == "s3m";

  auto module = std::make_shared<ForeignModule>();
  module->bytes.assign(bytes.begin(), bytes.end());
  // Loaders trim a sample to the file's size. A little padding makes them reach for what is not there.
  module->padding = strict ? 64 : 0;
  Xmp xmp(*module);
  const bool cut_short = xmp.read_past_end && (strict || format == "mod");
  // Some loaders can stop at the end of a file, and the others need the rest filled in.
  for (const std::size_t padding : {std::size_t{0}, missing_bytes}) {
    if (xmp.context || !strict || !cut_short) break;
    module->padding = padding;
    xmp = Xmp(*module);
  }
  if (!xmp.context) {
    if (format == "mod") return std::nullopt;
    throw Error(name, cut_short ? "the file is cut short before its first note" : "the module is damaged");
  }
  Song song = transcribe(xmp.context.get(), *module, name);
  if (song.notes.empty() && format == "mod") return std::nullopt;
  song.format = format;
  song.source = std::move(module);
  if (cut_short) report_cut_short(song, name, bytes.size());
  return song;
}

}  // namespace rb

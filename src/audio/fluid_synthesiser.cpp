#include <fluidsynth.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>

#include "audio/synthesiser.hpp"

namespace rb {
namespace {

constexpr int polyphony = 256;

// A group's gain is an attenuation added to each of its voices. That leaves the channel whole (its pedal, its
// legato, a hi-hat that chokes), takes the reverb down with the note, and costs nothing while gains stand
// still. Attenuation cannot be negative, so all voices are turned down by `max_group_gain` and the output up
// again. Generators that the SoundFont standard leaves unused let each voice remember what has been done to
// it.
constexpr int group_generator = GEN_UNUSED1;

struct Adjustment {
  int generator, added_so_far;
};
constexpr Adjustment attenuation{GEN_ATTENUATION, GEN_UNUSED2}, tuning{GEN_FINETUNE, GEN_UNUSED3};

void adjust(fluid_voice_t* voice, Adjustment what, float amount) {
  const float change = amount - fluid_voice_gen_get(voice, what.added_so_far);
  if (change == 0) return;
  fluid_voice_gen_set(voice, what.added_so_far, amount);
  fluid_voice_gen_incr(voice, what.generator, change);
  fluid_voice_update_param(voice, what.generator);
}

float attenuation_centibels(float gain) {
  constexpr float silence = 2000;
  return gain > 0 ? std::clamp(std::round(-200 * std::log10(gain / max_group_gain)), 0.0F, silence) : silence;
}

constexpr std::string_view remedy = "install fluid-soundfont-gm, or name an SF2 or SF3 file with --soundfont";

std::string system_soundfont(fluid_settings_t* settings) {
  char* distributions_choice = nullptr;
  fluid_settings_getstr_default(settings, "synth.default-soundfont", &distributions_choice);
  for (const char* path :
       std::array<const char*, 3>{"/usr/share/sounds/sf2/FluidR3_GM.sf2",
                                  "/usr/share/soundfonts/FluidR3_GM.sf2", distributions_choice}) {
    std::error_code unreadable;
    if (path != nullptr && std::filesystem::is_regular_file(path, unreadable)) return path;
  }
  throw Error("no General MIDI SoundFont was found; " + std::string(remedy));
}

[[noreturn]] void refuse(const std::string& path, const std::string& cause) {
  throw Error(path, cause + "; " + std::string(remedy));
}

/// FluidSynth does not say why a file failed.
void check_soundfont(const std::string& path) {
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  std::ifstream file;
  if (!failure) file.open(path, std::ios::binary);
  if (!file.is_open()) refuse(path, "the SoundFont is missing or cannot be read");
  std::string header(12, '\0');
  file.read(header.data(), std::ssize(header));
  if (!header.starts_with("RIFF") || !header.ends_with("sfbk")) refuse(path, "not a SoundFont");
  if (ByteReader(as_bytes(header).subspan(4), path).little_endian(4) + std::uintmax_t{8} > size) {
    refuse(path, "the SoundFont is cut short");
  }
}

/// A file that the SoundFont loader refuses would go on to a DLS loader, which complains on the terminal. A
/// loader between the two takes every file, as a font without presets.
void keep_from_other_loaders(fluid_synth_t* synth, fluid_settings_t* settings) {
  const auto load_nothing = [](fluid_sfloader_t*, const char*) {
    return new_fluid_sfont([](fluid_sfont_t*) { return ""; },
                           [](fluid_sfont_t*, int, int) -> fluid_preset_t* { return nullptr; }, nullptr,
                           nullptr, delete_fluid_sfont);
  };
  // The last added is the first tried.
  fluid_synth_add_sfloader(synth, new_fluid_sfloader(load_nothing, delete_fluid_sfloader));
  fluid_synth_add_sfloader(synth, new_fluid_defsfloader(settings));
}

class FluidSynthesiser final : public Synthesiser {
 public:
  FluidSynthesiser(const std::string& soundfont, int rate) {
    for (int level = 0; level < LAST_LOG_LEVEL; ++level) fluid_set_log_function(level, nullptr, nullptr);
    settings_.reset(new_fluid_settings());
    const std::string path = soundfont.empty() ? system_soundfont(settings_.get()) : soundfont;
    check_soundfont(path);
    fluid_settings_setnum(settings_.get(), "synth.sample-rate", rate);
    fluid_settings_setint(settings_.get(), "synth.midi-channels", midi_channels);
    fluid_settings_setint(settings_.get(), "synth.polyphony", polyphony);
    fluid_settings_setint(settings_.get(), "synth.threadsafe-api", 0);
    fluid_settings_setint(settings_.get(), "synth.lock-memory", 0);
    // At the default of 2, the chorus makes FluidR3's leads and pads up to 16 dB louder, in antiphase.
    fluid_settings_setnum(settings_.get(), "synth.chorus.level", 0.25);
    synth_.reset(new_fluid_synth(settings_.get()));
    keep_from_other_loaders(synth(), settings_.get());
    font_id_ = fluid_synth_sfload(synth(), path.c_str(), 0);
    attenuations_.fill(attenuation_centibels(0));
    font_ = fluid_synth_get_sfont_by_id(synth(), font_id_);
    fluid_sfont_iteration_start(font_);
    if (fluid_sfont_iteration_next(font_) == nullptr) refuse(path, "the SoundFont is damaged");
  }

  void reset() noexcept override {
    fluid_synth_all_sounds_off(synth(), -1);
    // The rest of the step under way is old sound, and one more frees the voices. A reset clears the reverb's
    // delay lines but not its filters, so those drain for a step before the second.
    std::array<float, 4 * step> discarded{};
    for (const int frames : {2 * step - phase_, step}) {
      render(std::span(discarded).first(2 * frames));
      fluid_synth_system_reset(synth());
    }
    for (int channel = 0; channel < midi_channels; ++channel) {
      if (is_drum_channel(channel)) select_preset(channel, drum_bank, 0);
    }
  }

  void send(const MidiEvent& event, int group) noexcept override {
    using Kind = MidiEvent::Kind;
    const int channel = event.channel;
    switch (event.kind) {
      case Kind::note_on: start_note(event, group); break;
      case Kind::note_off: fluid_synth_noteoff(synth(), channel, event.number); break;
      case Kind::key_pressure: fluid_synth_key_pressure(synth(), channel, event.number, event.value); break;
      case Kind::control: fluid_synth_cc(synth(), channel, event.number, event.value); break;
      case Kind::preset: select_preset(channel, event.value / 128, event.value % 128); break;
      case Kind::bend: fluid_synth_pitch_bend(synth(), channel, event.value); break;
      case Kind::bend_range: fluid_synth_pitch_wheel_sens(synth(), channel, event.value); break;
      case Kind::pressure: fluid_synth_channel_pressure(synth(), channel, event.value); break;
    }
  }

  void release_all() noexcept override {
    for (int channel = 0; channel < midi_channels; ++channel) {
      for (const int controller : {cc::sustain, cc::sostenuto, cc::all_notes_off}) {
        fluid_synth_cc(synth(), channel, controller, 0);
      }
    }
  }

  void set_gains(const GroupGains& gains) noexcept override {
    if (gains == gains_) return;
    for (int group = 0; group < max_note_groups; ++group) {
      if (gains[group] != gains_[group]) attenuations_[group] = attenuation_centibels(gains[group]);
    }
    gains_ = gains;
    for (fluid_voice_t* voice : sounding_voices()) {
      adjust(voice, attenuation,
             attenuations_[static_cast<int>(fluid_voice_gen_get(voice, group_generator))]);
    }
    hand_over_voice_changes();
  }

  void render(std::span<float> stereo) noexcept override {
    const int frames = stereo.size() / 2;
    fluid_synth_write_float(synth(), frames, stereo.data(), 0, 2, stereo.data(), 1, 2);
    for (float& sample : stereo) sample *= max_group_gain;
    phase_ = (phase_ + frames) % step;
  }

 private:
  fluid_synth_t* synth() { return synth_.get(); }

  std::span<fluid_voice_t*> sounding_voices() {
    fluid_synth_get_voicelist(synth(), voices_.data(), voices_.size(), -1);
    return {voices_.begin(), std::ranges::find(voices_, nullptr)};
  }

  /// Changes made straight to voices wait in a queue, which any call to the synthesiser flushes on its way
  /// out.
  void hand_over_voice_changes() { fluid_synth_get_active_voice_count(synth()); }

  void start_note(const MidiEvent& note, int group) {
    fluid_synth_noteon(synth(), note.channel, note.number, note.value);
    for (fluid_voice_t* voice : sounding_voices()) {
      const bool same_key =
          fluid_voice_get_key(voice) == note.number && fluid_voice_get_channel(voice) == note.channel;
      if (!same_key || fluid_voice_is_on(voice) == 0) continue;
      fluid_voice_gen_set(voice, group_generator, group);
      adjust(voice, attenuation, attenuations_[group]);
      adjust(voice, tuning, note.cents);
    }
    hand_over_voice_changes();
  }

  /// A sound that the SoundFont lacks falls back as it does on a GS module: to the plain one of its program,
  /// or to the first kit of its family of eight.
  void select_preset(int channel, int bank, int program) {
    const bool drums = bank == drum_bank;
    fluid_synth_set_channel_type(synth(), channel, drums ? CHANNEL_TYPE_DRUM : CHANNEL_TYPE_MELODIC);
    const int plain_bank = drums ? drum_bank : 0;
    for (const auto& [try_bank, try_program] :
         {std::pair(bank, program), {plain_bank, drums ? program / 8 * 8 : program}, {plain_bank, 0}}) {
      if (fluid_sfont_get_preset(font_, try_bank, try_program) == nullptr) continue;
      fluid_synth_program_select(synth(), channel, font_id_, try_bank, try_program);
      return;
    }
    fluid_synth_unset_program(synth(), channel);
  }

  std::unique_ptr<fluid_settings_t, decltype(&delete_fluid_settings)> settings_{nullptr,
                                                                                delete_fluid_settings};
  std::unique_ptr<fluid_synth_t, decltype(&delete_fluid_synth)> synth_{nullptr, delete_fluid_synth};
  int font_id_ = 0;
  fluid_sfont_t* font_ = nullptr;
  int phase_ = 0;  ///< Frames since the step began.
  GroupGains gains_{};
  std::array<float, max_note_groups> attenuations_{};
  std::array<fluid_voice_t*, polyphony + 1> voices_{};
};

}  // namespace

std::unique_ptr<Synthesiser> load_synthesiser(const std::string& soundfont, int rate) {
  return std::make_unique<FluidSynthesiser>(soundfont, rate);
}

}  // namespace rb

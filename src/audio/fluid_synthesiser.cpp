#include <fluidsynth.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <new>
#include <optional>

#include "audio/send_effects.hpp"
#include "audio/soundfont_file.hpp"
#include "audio/synthesiser.hpp"

namespace rb {
namespace {

constexpr int widest_bend = 72;  // Semitones. FluidSynth ignores a wider range.

/// FluidSynth marks idle voices as being on channel 255, and may crash if that one is used. It shares with
/// the last channel of the port before.
int usable(int channel) { return channel == 255 ? channel - midi_port_channels : channel; }

// Changes to voices wait for the next step in a queue of 64 places a voice. What does not fit is lost, and a
// voice that loses its start or its end is never free again.
constexpr int places_to_start_voice = 64, places_to_change_voice = 8;
constexpr int queue_places = Synthesiser::max_voices * places_to_start_voice;
constexpr int places_for_any_event = queue_places / 4;

// A group's gain is an attenuation added to each of its voices. That leaves the channel whole (its pedal, its
// legato, a hi-hat that chokes), takes the reverb down with the note, and costs nothing while gains stand
// still. Attenuation cannot be negative, so all voices are turned down by `max_group_gain` and the output up
// again. Generators that the SoundFont standard leaves unused let each voice remember what has been done to
// it.
constexpr int group_generator = GEN_UNUSED1;  // From 1, so that 0 is a new voice.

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

template <class Made>
Made* or_throw(Made* made) {
  if (made == nullptr) throw std::bad_alloc();
  return made;
}

/// The log belongs to the whole process, and may be in use on another thread later on.
void silence_log() {
  [[maybe_unused]] static const bool once = [] {
    for (int level = 0; level < LAST_LOG_LEVEL; ++level) fluid_set_log_function(level, nullptr, nullptr);
    return true;
  }();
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
  fluid_synth_add_sfloader(synth, or_throw(new_fluid_sfloader(load_nothing, delete_fluid_sfloader)));
  fluid_synth_add_sfloader(synth, or_throw(new_fluid_defsfloader(settings)));
}

/// Runs FluidSynth's send buses through our effects. Its own enter OpenMP, which allocates on every block.
class EffectsRack {
 public:
  void clear() {
    reverb_.clear();
    chorus_.clear();
    next_ = end_ = 0;
  }

  /// Takes whole steps from `synth`, and keeps what is left over for the next call.
  void render(fluid_synth_t* synth, std::span<float> stereo) {
    while (!stereo.empty()) {
      if (next_ == end_)
        synthesise(synth, std::min<int>((stereo.size() + 2 * step - 1) / (2 * step), most_steps));
      const std::size_t count = std::min(stereo.size(), end_ - next_);
      std::copy_n(&ready_[next_], count, stereo.begin());
      stereo = stereo.subspan(count);
      next_ += count;
    }
  }

 private:
  static constexpr int step = Synthesiser::step, most_steps = 8;
  using Bus = std::array<float, most_steps * step>;

  void synthesise(fluid_synth_t* synth, int steps) {
    for (Bus& bus : buses_) std::fill_n(bus.begin(), steps * step, 0.0F);
    auto& [left, right, to_reverb, to_chorus] = buses_;
    std::array dry{left.data(), right.data()};
    std::array<float*, 4> sends{to_reverb.data(), nullptr, to_chorus.data(), nullptr};  // Each is mono.
    fluid_synth_process(synth, steps * step, sends.size(), sends.data(), dry.size(), dry.data());
    for (int first = 0; first < steps * step; first += step) {
      const auto step_of = [first](const Bus& bus) {
        Signal signal;
        std::copy_n(&bus[first], step, signal.begin());
        return signal;
      };
      StereoSignal sound{step_of(left), step_of(right)};
      reverb_.add(step_of(to_reverb), sound);
      chorus_.add(step_of(to_chorus), sound);
      for (int at = 0; at < step; ++at) {
        for (int side = 0; side < 2; ++side)
          ready_[2 * (first + at) + side] = sound[side][at] * max_group_gain;
      }
    }
    next_ = 0;
    end_ = 2 * steps * step;
  }

  Reverb reverb_;
  Chorus chorus_;
  std::array<Bus, 4> buses_{};
  std::array<float, 2 * most_steps * step> ready_{};
  std::size_t next_ = 0, end_ = 0;
};

class FluidSynthesiser final : public Synthesiser {
 public:
  FluidSynthesiser(const std::string& soundfont, int rate) {
    silence_log();
    settings_.reset(or_throw(new_fluid_settings()));
    char* distributions_choice = nullptr;
    fluid_settings_getstr_default(settings_.get(), "synth.default-soundfont", &distributions_choice);
    const std::string path = find_soundfont(soundfont, distributions_choice);
    create_synth(rate);
    keep_from_other_loaders(synth(), settings_.get());
    font_id_ = fluid_synth_sfload(synth(), path.c_str(), 0);
    if (font_id_ == FLUID_FAILED) refuse_soundfont(path, "the SoundFont cannot be loaded");
    attenuations_.fill(attenuation_centibels(0));
    font_ = fluid_synth_get_sfont_by_id(synth(), font_id_);
    fluid_sfont_iteration_start(font_);
    if (fluid_sfont_iteration_next(font_) == nullptr) refuse_soundfont(path, "the SoundFont is damaged");
  }

  void reset() noexcept override {
    make_room(queue_places);
    fluid_synth_all_sounds_off(synth(), -1);
    // The rest of the step under way is old sound, and one more frees the voices. A reset clears the delay
    // lines of FluidSynth's own reverb but not its filters, so those drain for a step before a second one.
    discard(2 * step - phase_);
    fluid_synth_system_reset(synth());
    if (rack_) {
      rack_->clear();
    } else if (!sketch_) {
      discard(step);
      fluid_synth_system_reset(synth());
    }
    legato_.reset();
    if (sketch_) fluid_synth_set_interp_method(synth(), -1, FLUID_INTERP_NONE);
    for (int channel = 0; channel < midi_channels; ++channel) {
      if (is_drum_channel(channel)) select_preset(channel, drum_bank, 0);
    }
  }

  void limit_voices(int count) override {
    reset();  // A voice that is sounding when it falls outside the limit is never freed.
    fluid_synth_set_polyphony(synth(), count);
  }

  void send(const MidiEvent& event, int group) noexcept override {
    using Kind = MidiEvent::Kind;
    const int channel = usable(event.channel);
    make_room(places_for_any_event);
    switch (event.kind) {
      case Kind::note_on:
        fluid_synth_noteon(synth(), channel, event.number, event.value);
        latest_groups_[channel] = group;
        break;
      case Kind::note_off: fluid_synth_noteoff(synth(), channel, event.number); break;
      case Kind::key_pressure: fluid_synth_key_pressure(synth(), channel, event.number, event.value); break;
      case Kind::control:
        fluid_synth_cc(synth(), channel, event.number, event.value);
        if (event.number == cc::legato) legato_[channel] = event.value >= 64;
        break;
      case Kind::preset: select_preset(channel, event.value / 128, event.value % 128); break;
      case Kind::bend: fluid_synth_pitch_bend(synth(), channel, event.value); break;
      case Kind::bend_range:
        fluid_synth_pitch_wheel_sens(synth(), channel, std::min<int>(event.value, widest_bend));
        break;
      case Kind::pressure: fluid_synth_channel_pressure(synth(), channel, event.value); break;
    }
    follow_voices(channel, event);
  }

  void release_all() noexcept override {
    make_room(places_for_any_event);
    queued_ += places_to_change_voice * std::ssize(sounding_voices());
    for (int channel = 0; channel < midi_channels; ++channel) {
      for (const int controller : {cc::sustain, cc::sostenuto, cc::all_notes_off}) {
        fluid_synth_cc(synth(), usable(channel), controller, 0);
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
             attenuations_[std::max(static_cast<int>(fluid_voice_gen_get(voice, group_generator)) - 1, 0)]);
      ++queued_;
    }
    hand_over_voice_changes();
  }

  void render(std::span<float> stereo) noexcept override {
    const int frames = stereo.size() / 2;
    if (rack_) {
      rack_->render(synth(), stereo);
    } else {
      fluid_synth_write_float(synth(), frames, stereo.data(), 0, 2, stereo.data(), 1, 2);
      for (float& sample : stereo) sample *= max_group_gain;
    }
    if (frames > (step - phase_) % step) queued_ = 0;
    phase_ = (phase_ + frames) % step;
  }

 private:
  fluid_synth_t* synth() { return synth_.get(); }

  void create_synth(int rate) {
    fluid_settings_t* settings = settings_.get();
    sketch_ = rate == sketch_rate;
    fluid_settings_setnum(settings, "synth.sample-rate", rate);
    fluid_settings_setint(settings, "synth.midi-channels", midi_channels);
    fluid_settings_setint(settings, "synth.polyphony", max_voices);
    fluid_settings_setint(settings, "synth.threadsafe-api", 0);
    fluid_settings_setint(settings, "synth.lock-memory", 0);
    fluid_settings_setint(settings, "synth.reverb.active", 0);
    fluid_settings_setint(settings, "synth.chorus.active", 0);
    // With its effects off, FluidSynth fills the send buses only for LADSPA plug-ins, of which it gets none.
    fluid_settings_setint(settings, "synth.ladspa.active", sketch_ ? 0 : 1);
    // At the default of 2, the chorus makes FluidR3's leads and pads up to 16 dB louder, in antiphase.
    fluid_settings_setnum(settings, "synth.chorus.level", 0.25);
    synth_.reset(or_throw(new_fluid_synth(settings)));
    if (fluid_synth_get_ladspa_fx(synth()) != nullptr) {
      rack_.emplace();
    } else if (!sketch_) {
      fluid_synth_reverb_on(synth(), -1, 1);
      fluid_synth_chorus_on(synth(), -1, 1);
    }
  }

  void discard(int frames) {
    std::array<float, 4 * step> discarded{};
    render(std::span(discarded).first(2 * frames));
  }

  /// Only the start of a step empties the queue. In a flood of events, a step of sound is given up for that.
  void make_room(int places) {
    if (queued_ + places > queue_places) discard(step);
  }

  std::span<fluid_voice_t*> sounding_voices() {
    fluid_synth_get_voicelist(synth(), voices_.data(), voices_.size(), -1);
    return {voices_.begin(), std::ranges::find(voices_, nullptr)};
  }

  /// Changes made straight to voices wait in a queue, which any call to the synthesiser flushes on its way
  /// out.
  void hand_over_voice_changes() { fluid_synth_get_active_voice_count(synth()); }

  /// Gives a note's voices its group and tuning. A note-off starts voices too, when a legato line falls back
  /// on a key that is still held.
  void follow_voices(int channel, const MidiEvent& event) {
    for (fluid_voice_t* voice : sounding_voices()) {
      if (fluid_voice_get_channel(voice) != channel) continue;
      const bool is_new = fluid_voice_gen_get(voice, group_generator) == 0;
      const bool struck = event.kind == MidiEvent::Kind::note_on && fluid_voice_is_on(voice) != 0 &&
                          fluid_voice_get_key(voice) == event.number;
      const bool is_note = event.kind == MidiEvent::Kind::note_on || event.kind == MidiEvent::Kind::note_off;
      const bool touched = !is_note || fluid_voice_get_key(voice) == event.number || legato_[channel];
      queued_ += is_new ? places_to_start_voice : touched ? places_to_change_voice : 0;
      if (!is_new && !struck) continue;
      const int group = latest_groups_[channel];
      fluid_voice_gen_set(voice, group_generator, group + 1);
      adjust(voice, attenuation, attenuations_[group]);
      adjust(voice, tuning, event.cents);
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
  std::optional<EffectsRack> rack_;  ///< None in a sketch, or where FluidSynth is built without LADSPA.
  bool sketch_ = false;
  int queued_ = 0;
  int font_id_ = 0;
  fluid_sfont_t* font_ = nullptr;
  int phase_ = 0;  ///< Frames since the step began.
  GroupGains gains_{};
  std::array<float, max_note_groups> attenuations_{};
  std::array<int, midi_channels> latest_groups_{};
  std::bitset<midi_channels> legato_;
  std::array<fluid_voice_t*, max_voices + 1> voices_{};
};

}  // namespace

std::unique_ptr<Synthesiser> load_synthesiser(const std::string& soundfont, int rate) {
  return std::make_unique<FluidSynthesiser>(soundfont, rate);
}

}  // namespace rb

#pragma once

#include <memory>
#include <span>
#include <string>

#include "rasterbeat/audio/player.hpp"
#include "song/midi_sequence.hpp"

namespace rb {

/// A General MIDI sound source, for one thread at a time. Once loaded, it never locks or allocates.
class Synthesiser {
 public:
  /// It works in steps of this many frames. What it is told takes effect when the next step begins.
  static constexpr int step = 64;
  static constexpr int max_voices = 256;
  /// At this rate it is for measuring, not for hearing, and cuts every corner that leaves loudness alone.
  static constexpr int sketch_rate = 8000;

  virtual ~Synthesiser() = default;

  /// Cuts all sound, restores every initial value, and begins a step.
  virtual void reset() noexcept = 0;
  /// Resets, and from then on lets the least important voices give way past `count`. This alone may allocate.
  virtual void limit_voices(int count) = 0;
  /// `group` matters only to a note-on.
  virtual void send(const MidiEvent& event, int group) noexcept = 0;
  /// Lets go of all keys and pedals.
  virtual void release_all() noexcept = 0;
  /// Sounding notes glide to their group's gain over one step.
  virtual void set_gains(const GroupGains& gains) noexcept = 0;
  virtual void render(std::span<float> stereo) noexcept = 0;
};

/// `rate` is 48 kHz or the sketch rate. An empty `soundfont` means the system's. Throws an Error that says
/// what to do if it cannot be used.
std::unique_ptr<Synthesiser> load_synthesiser(const std::string& soundfont, int rate);

}  // namespace rb

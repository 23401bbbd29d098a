#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "audio/synthesiser.hpp"

// A General MIDI synthesiser's two effects, at 48 kHz. Each takes the sum of what the voices send to it, and
// adds to the dry sound. Their level, decay and width are those of FluidSynth's own.

namespace rb {

/// One step of one signal.
using Signal = std::array<float, Synthesiser::step>;
using StereoSignal = std::array<Signal, 2>;

/// A feedback delay network. No delay is shorter than a step, so a whole step is worked at once, in vectors.
class Reverb {
 public:
  Reverb();

  void clear() noexcept;
  void add(Signal send, StereoSignal& sound) noexcept;

 private:
  class Delay {
   public:
    explicit Delay(std::size_t frames) : ring_(frames) {}

    std::size_t frames() const { return ring_.size(); }
    void clear();
    /// What comes out during the step that `write` is given next.
    Signal read() const;
    void write(const Signal& signal);

   private:
    std::vector<float> ring_;
    std::size_t oldest_ = 0;
  };

  static constexpr int line_count = 8;

  std::array<Delay, 2> diffusers_;
  std::array<Delay, line_count> lines_;
  std::array<float, line_count> decays_{};
};

/// An echo on each side, whose delays slowly swing against each other.
class Chorus {
 public:
  void clear() noexcept { *this = {}; }
  void add(const Signal& send, StereoSignal& sound) noexcept;

 private:
  static constexpr int memory = 7 * Synthesiser::step;

  std::array<float, memory + Synthesiser::step> recent_{};
  int phase_ = 0;    ///< In steps.
  float swing_ = 0;  ///< From -1 to 1, as the last step ended.
};

}  // namespace rb

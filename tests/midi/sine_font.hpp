#pragma once

#include <cmath>
#include <complex>
#include <filesystem>
#include <fstream>
#include <numbers>
#include <span>
#include <vector>

#include "midi/smf.hpp"
#include "support/folder.hpp"

// A SoundFont of pure tones that start and stop at once. Pitch tells which of its presets is playing.

namespace test {

/// Returns the path of a file that lasts until the tests end.
inline std::string scratch_file(const std::string& name, std::string_view bytes = {}) {
  static const ScratchFolder folder;
  std::ofstream(folder.path / name, std::ios::binary) << bytes;
  return folder.path / name;
}

/// Semitones above key 60 of bank 0, program 0.
inline constexpr int second_program = 12, variation_bank = 7, standard_kit = -12, room_kit = -5;

inline double hertz(double semitones) { return 480 * std::exp2(semitones / 12); }

inline std::string riff_chunk(const std::string& tag, const std::string& body) {
  return tag + little_endian(body.size(), 4) + body;
}

inline std::string words(std::initializer_list<int> values) {
  std::string bytes;
  for (const int value : values) bytes += little_endian(value, 2);
  return bytes;
}

inline constexpr int sine_frames = 4800;

inline std::string sine_samples() {
  std::string samples;
  for (int i = 0; i < sine_frames; ++i)
    samples += words({int(30000 * std::sin(2 * std::numbers::pi * i / 100))});
  return samples;
}

/// An SF2; or an SF3, given `sine_samples` as Ogg Vorbis.
inline std::string sine_font(const std::string& ogg = "") {
  constexpr int instrument = 41, coarse_tune = 51, sample_id = 53, sample_modes = 54;
  struct Preset {
    int bank, program, tune;
  };
  const std::string name(20, '\0');
  std::string presets, zones, generators;
  int index = 0;
  for (const Preset preset : {Preset{0, 0, 0},
                              {0, 1, second_program},
                              {8, 0, variation_bank},
                              {128, 0, standard_kit},
                              {128, 8, room_kit}}) {
    presets += name + words({preset.program, preset.bank, index}) + std::string(12, '\0');
    zones += words({2 * index++, 0});
    generators += words({coarse_tune, preset.tune, instrument, 0});
  }
  const bool packed = !ogg.empty();
  const std::string sample = name + words({0, 0, packed ? int(ogg.size()) : sine_frames, 0}) +
                             words({1000, 0, 3000, 0, 48000, 0, 60, 0, packed ? 0x11 : 1});
  const std::string tables =
      riff_chunk("phdr", presets + name + words({0, 0, index}) + std::string(12, '\0')) +
      riff_chunk("pbag", zones + words({2 * index, 0})) + riff_chunk("pmod", std::string(10, '\0')) +
      riff_chunk("pgen", generators + words({0, 0})) +
      riff_chunk("inst", name + words({0}) + name + words({1})) + riff_chunk("ibag", words({0, 0, 2, 0})) +
      riff_chunk("imod", std::string(10, '\0')) +
      riff_chunk("igen", words({sample_modes, 1, sample_id, 0, 0, 0})) +
      riff_chunk("shdr", sample + std::string(46, '\0'));
  const std::string data = (packed ? ogg : sine_samples()) + std::string(92 + ogg.size() % 2, '\0');
  return riff_chunk("RIFF", "sfbk" +
                                riff_chunk("LIST", "INFO" + riff_chunk("ifil", words({packed ? 3 : 2, 1}))) +
                                riff_chunk("LIST", "sdta" + riff_chunk("smpl", data)) +
                                riff_chunk("LIST", "pdta" + tables));
}

inline const std::string& sine_font_path() {
  static const std::string path = scratch_file("sine.sf2", sine_font());
  return path;
}

/// Interleaved stereo at 48 kHz, where 1 is full scale.
struct Recording {
  std::vector<float> stereo;

  /// The amplitude of one pitch on one side, over the 0.2 s from `seconds`.
  double tone(double semitones, double seconds, int side = 0) const {
    constexpr int frames = 9600;
    const double turn = 2 * std::numbers::pi;
    std::complex<double> sum;
    for (int i = 0; i < frames; ++i) {
      const double sample = stereo.at(2 * (rb::from_seconds(seconds).count() + i) + side);
      sum +=
          sample * (1 - std::cos(turn * i / frames)) * std::polar(1.0, turn * hertz(semitones) * i / 48000);
    }
    return std::abs(sum) * 2 / frames;
  }

  double peak(double from, double to) const {
    float most = 0;
    for (auto at = 2 * rb::from_seconds(from).count(); at < 2 * rb::from_seconds(to).count(); ++at) {
      most = std::max(most, std::abs(stereo.at(at)));
    }
    return most;
  }

  /// Whether there is sound, and all of it at that pitch.
  bool only(double semitones, double seconds) const {
    const double all = peak(seconds, seconds + 0.2);
    return all > 1e-3 && tone(semitones, seconds) > 0.95 * all;
  }

  /// When sound next starts, in seconds.
  double onset(double after) const {
    std::size_t at = 2 * rb::from_seconds(after).count();
    while (at < stereo.size() && std::abs(stereo[at]) < 1e-3) ++at;
    return static_cast<double>(at) / 2 / 48000;
  }
};

inline double decibels(double ratio) { return 20 * std::log10(ratio); }

}  // namespace test

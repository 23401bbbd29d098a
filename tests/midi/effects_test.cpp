// Our reverb and chorus against FluidSynth's own, by their answers to a click.
#include <fluidsynth.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "midi/sine_font.hpp"
#include "rasterbeat/audio/player.hpp"

namespace rb {
namespace {

using namespace test;
using Stereo = std::vector<float>;

constexpr int reverb_send = 91, chorus_send = 93, frames = 2 * sample_rate;

/// Every note is one sample, before a loop of silence.
const std::string& click_font() {
  static const std::string path = [] {
    std::string font = sine_font(), samples(2 * sine_frames, '\0');
    samples.replace(2 * 500, 2, words({30000}));
    return scratch_file("click.sf2", font.replace(font.find("smpl") + 8, samples.size(), samples));
  }();
  return path;
}

Stereo ours(int controller, int value) {
  const std::string send = hex("00 B0") + static_cast<char>(controller) + static_cast<char>(value);
  const Song song = song_of(midi_header(0, 1) + track_chunk(send + hex("00 90 3C 7F, 60 3C 00")));
  GroupGains gains{};
  gains[0] = 1;
  Stereo stereo(2 * frames);
  make_player(song, {.soundfont = click_font()})->render(stereo, gains, gains);
  return stereo;
}

Stereo fluidsynths(int controller, int value) {
  fluid_settings_t* settings = new_fluid_settings();
  fluid_settings_setnum(settings, "synth.sample-rate", sample_rate);
  // Version 2.3's defaults, but for the chorus's level.
  for (const auto& [name, setting] : {std::pair("synth.reverb.room-size", 0.2),
                                      {"synth.reverb.damp", 0},
                                      {"synth.reverb.width", 0.5},
                                      {"synth.reverb.level", 0.9},
                                      {"synth.chorus.level", 0.25}}) {
    fluid_settings_setnum(settings, name, setting);
  }
  fluid_synth_t* synth = new_fluid_synth(settings);
  fluid_synth_sfload(synth, click_font().c_str(), 1);
  fluid_synth_cc(synth, 0, controller, value);
  fluid_synth_noteon(synth, 0, 60, 127);
  Stereo stereo(2 * frames);
  fluid_synth_write_float(synth, frames, stereo.data(), 0, 2, stereo.data(), 1, 2);
  delete_fluid_synth(synth);
  delete_fluid_settings(settings);
  return stereo;
}

/// What the effect adds.
Stereo wet(Stereo (*play)(int, int), int controller) {
  Stereo stereo = play(controller, 127);
  std::ranges::transform(stereo, play(controller, 0), stereo.begin(), std::minus());
  return stereo;
}

/// Through a resonator about an octave wide.
Stereo band(Stereo stereo, double hertz) {
  const double turn = 2 * std::numbers::pi * hertz / sample_rate, width = std::sin(turn) / 2.8;
  const double feedback = 2 * std::cos(turn);
  const Stereo input = stereo;
  for (std::size_t at = 4; at < stereo.size(); ++at) {
    const double fed_back = feedback * stereo[at - 2] - (1 - width) * stereo[at - 4];
    stereo[at] = (width * (input[at] - input[at - 4]) + fed_back) / (1 + width) + 1e-20;
  }
  return stereo;
}

/// In decibels, of all that comes after a time.
double energy(const Stereo& stereo, SongTime from = {}) {
  const auto first = stereo.begin() + 2 * from.count();
  return 10 * std::log10(std::inner_product(first, stereo.end(), first, 0.0));
}

/// How alike the two sides are, from -1 to 1.
double correlation(const Stereo& stereo) {
  double sum = 0;
  for (std::size_t at = 0; at < stereo.size(); at += 2) sum += 2.0 * stereo[at] * stereo[at + 1];
  return sum / std::pow(10, energy(stereo) / 10);
}

TEST(Reverb, HasFluidSynthsLevelSpectrumDecayAndWidth) {
  const Stereo mine = wet(ours, reverb_send), oracle = wet(fluidsynths, reverb_send);
  EXPECT_NEAR(energy(mine), energy(oracle), 0.3);
  EXPECT_NEAR(correlation(mine), correlation(oracle), 0.05);
  for (const double hertz : {125, 250, 500, 1000, 2000, 4000, 8000, 16000}) {
    const Stereo my_band = band(mine, hertz), its_band = band(oracle, hertz);
    for (const SongTime from : {0ms, 250ms, 500ms, 1000ms}) {
      EXPECT_NEAR(energy(my_band, from), energy(its_band, from), 1.5 + 2 * to_seconds(from))
          << hertz << " Hz from " << to_seconds(from);
    }
  }
}

TEST(Chorus, HasFluidSynthsLevelAndSpectrumButSurvivesAMonoSpeaker) {
  const Stereo mine = wet(ours, chorus_send), oracle = wet(fluidsynths, chorus_send);
  for (const double hertz : {250, 500, 1000, 2000, 4000, 8000})
    EXPECT_NEAR(energy(band(mine, hertz)), energy(band(oracle, hertz)), 1.5) << hertz;
  EXPECT_LT(energy(mine, 25ms), energy(mine) - 60);
  EXPECT_GT(correlation(mine), -0.1);
}

}  // namespace
}  // namespace rb

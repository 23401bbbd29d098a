#include "audio/loudness.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace rb {
namespace {

/// Music peaks up to about 18 dB above its loudness, so at this level the limiter has little to do.
constexpr double target_lufs = -20;
constexpr float highest_peak = 0.8F;
constexpr float greatest_boost = 30;
constexpr SongTime furthest_excerpt = 15min;

using Frame = std::array<double, 2>;

/// A first-order filter that passes what is above its corner.
class HighPass {
 public:
  HighPass(double corner, int rate) : decay_(std::exp(-2 * std::numbers::pi * corner / rate)) {}

  Frame operator()(const Frame& input) {
    // The constant keeps silence from decaying into slow, denormal numbers.
    for (int side = 0; side < 2; ++side)
      output_[side] = decay_ * output_[side] + ((1 + decay_) / 2 * (input[side] - input_[side]) + 1e-20);
    input_ = input;
    return output_;
  }

 private:
  double decay_;
  Frame input_{}, output_{};
};

/// Mean power as the ear weighs it, after ITU-R BS.1770: deep bass counts less, and treble 4 dB more.
double weighted_power(std::span<const float> stereo, int rate) {
  constexpr double bass_corner = 38, treble_corner = 2000, treble_boost = 0.585;
  HighPass first(bass_corner, rate), second(bass_corner, rate), treble(treble_corner, rate);
  double sum = 0;
  for (std::size_t at = 0; at < stereo.size(); at += 2) {
    const Frame passed = second(first({stereo[at], stereo[at + 1]})), high = treble(passed);
    const double left = passed[0] + treble_boost * high[0], right = passed[1] + treble_boost * high[1];
    sum += left * left + right * right;
  }
  return sum * 2 / stereo.size();
}

double mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

}  // namespace

float levelling_gain(const Song& song, Skimmer& skimmer) {
  if (song.notes.empty()) return 1;
  const auto [rate, excerpts, excerpt_length] = skimmer.sampling();
  std::vector<float> stereo(2 * excerpt_length.count() * rate / sample_rate);

  std::vector<double> powers;
  float peak = 0;
  const SongTime first = song.notes.front().start;
  const SongTime last = std::min(song.notes.back().start, first + furthest_excerpt);
  SongTime heard_until{};
  for (int excerpt = 0; excerpt < excerpts; ++excerpt) {
    // Each starts on a note, so that the rests of a sparse song cannot hide it.
    const SongTime wanted =
        std::max(heard_until, first + (last - first) * (2 * excerpt + 1) / (2 * excerpts));
    const auto note = std::ranges::lower_bound(song.notes, wanted, {}, &Note::start);
    if (note == song.notes.end()) break;
    skimmer.listen(note->start, stereo);
    heard_until = note->start + excerpt_length;
    powers.push_back(weighted_power(stereo, rate));
    for (const float sample : stereo) peak = std::max(peak, std::abs(sample));
  }
  if (peak == 0) return 1;

  // As in the standard, passages that are 10 dB below the rest do not count.
  std::erase_if(powers, [gate = mean(powers) / 10](double power) { return power < gate; });
  const double lufs = -0.691 + 10 * std::log10(mean(powers));
  return std::min(
      {static_cast<float>(std::pow(10, (target_lufs - lufs) / 20)), highest_peak / peak, greatest_boost});
}

}  // namespace rb

// A tracker's sample has no name or pitch that can be trusted, so both are read from its sound and its use.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>

#include "song/analysis_steps.hpp"

namespace rb::analysis {
namespace {

constexpr int window = 256;  ///< Points compared for each trial period.
constexpr int longest_period = 96;
using Excerpt = std::array<std::uint8_t, window + longest_period + 1>;

struct Period {
  int sixteenths = 0;   ///< Its length, in sixteenths of a sample.
  int roughness = 100;  ///< How much one cycle differs from the next: 0 for a pure tone, near 100 for noise.
};

/// 12 log2(`high` / `low`), to the nearest whole number.
int semitones_between(std::int64_t low, std::int64_t high) {
  if (high < low) return -semitones_between(high, low);
  constexpr std::int64_t one = 1 << 16, semitone = 69'433, quarter_tone = 67'456;
  int semitones = 0;
  for (std::int64_t ratio = high * one / low; ratio > quarter_tone; ratio = ratio * one / semitone)
    ++semitones;
  return semitones;
}

/// Means of `stride` samples, from after the attack, scaled to fill a byte. A short loop is repeated.
Excerpt excerpt_of(const Waveform& waveform, int stride) {
  const int size = static_cast<int>(waveform.samples.size());
  std::array<int, Excerpt{}.size()> sums{};
  int at = std::clamp(size - static_cast<int>(sums.size()) * stride, 0, size / 4);
  for (int& sum : sums) {
    for (int step = 0; step < stride && at < size; ++step) {
      sum += waveform.samples[at++];
      if (at == size && waveform.loops) at = 0;
    }
  }
  const auto [low, high] = std::ranges::minmax(sums);
  const std::int64_t scale = (std::int64_t{255} << 24) / (high - low + 1);
  Excerpt excerpt{};
  for (std::size_t i = 0; i < sums.size(); ++i)
    excerpt[i] = static_cast<std::uint8_t>((sums[i] - low) * scale >> 24);
  return excerpt;
}

/// The first shift at which the wave nearly matches itself, as in de Cheveigne and Kawahara's YIN.
Period period_of(const Waveform& waveform, int stride) {
  const Excerpt excerpt = excerpt_of(waveform, stride);
  std::array<int, longest_period + 2> difference{};
  for (int shift = 1; shift <= longest_period + 1; ++shift) {
    int sum = 0;
    for (int i = 0; i < window; ++i) sum += std::abs(excerpt[i] - excerpt[i + shift]);
    difference[shift] = sum;
  }
  constexpr int clearly_smoother = 12;
  Period best;
  int total = difference[1] + difference[2];
  for (int shift = 3; shift <= longest_period; ++shift) {
    const int before = difference[shift - 1], here = difference[shift], after = difference[shift + 1];
    total += here;
    if (here > before || here > after || total == 0) continue;
    // The dip is a V, whose point lies between the samples.
    const int offset = 8 * (before - after) / (std::max(before, after) - here + 1);
    const int roughness = 100 * std::max(here - std::abs(before - after) / 2, 0) * shift / total;
    if (roughness + clearly_smoother < best.roughness) best = {(16 * shift + offset) * stride, roughness};
  }
  return best;
}

/// Tries ever coarser excerpts, down to the lowest pitch that the sample could have at `rate`.
Period find_period(const Waveform& waveform, std::int64_t rate) {
  constexpr int lowest_hertz = 35, clear_tone = 20, coarsest = 27;
  Period best;
  for (int stride = 1; stride <= coarsest && best.roughness > clear_tone; stride *= 3) {
    const Period period = period_of(waveform, stride);
    if (period.roughness + 10 < best.roughness) best = period;
    if (rate < std::int64_t{lowest_hertz} * longest_period * stride) break;
  }
  return best;
}

/// Whether the last half is under half as strong as the first.
bool dies_away(const Waveform& waveform) {
  constexpr std::size_t points = 128;
  const std::size_t half = waveform.samples.size() / 2;
  std::int64_t early = 0, late = 0;
  for (std::size_t i = 0; i < half; i += half / points + 1) {
    early += std::abs(waveform.samples[i]);
    late += std::abs(waveform.samples[half + i]);
  }
  return 2 * late < early;
}

}  // namespace

void identify_sample(Part& part, std::span<const Note> all_notes, const NoteList& notes) {
  constexpr int middle_c = 60, middle_c_centihertz = 26'163, noisy = 55, tonal = 25;
  std::array<int, 256> uses{};
  for (const int index : notes) ++uses[all_notes[index].key];
  const int usual_key = static_cast<int>(std::ranges::max_element(uses) - uses.begin());
  const auto keys = std::ranges::count_if(uses, [&](int count) { return count * 50 > std::ssize(notes); });
  const bool one_key = uses[usual_key] * 10 >= std::ssize(notes) * 8;

  const Waveform& waveform = part.waveform;
  const std::int64_t rate = std::max(waveform.rate, 1);
  const std::int64_t usual_rate = (rate << (usual_key + 6) / 12) >> middle_c / 12;  // To the nearest octave.
  const Period period = find_period(waveform, usual_rate);
  part.transpose =
      period.sixteenths == 0
          ? 0
          : semitones_between(std::int64_t{middle_c_centihertz} * period.sixteenths, rate * 1600);

  // Whatever is played at many pitches is an instrument, however it sounds.
  const bool struck = !waveform.loops || dies_away(waveform);
  const bool brief = !waveform.loops && std::ssize(waveform.samples) * 4 < usual_rate;
  const bool drum = one_key ? struck || period.roughness > noisy
                            : (keys <= 3 && brief) || (keys <= 2 && struck && period.roughness > tonal) ||
                                  (keys <= 4 && struck && period.roughness > noisy);
  if (drum) part.role = Role::drums;
  if (part.role == Role::drums) part.transpose = 0;
}

}  // namespace rb::analysis

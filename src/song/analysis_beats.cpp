// Beat tracking, for songs played freely against a tempo map that means nothing. The period is the commonest
// distance between accents, and the beats are the chain of chords that best keeps to it.

#include <algorithm>
#include <array>
#include <cstdlib>

#include "song/analysis_steps.hpp"

namespace rb::analysis {
namespace {

/// Fewer chords say too little to overrule the file.
constexpr int least_chords = 48;
constexpr int mean_accent = 100;
constexpr SongTime default_period = 500ms;

struct Chord {
  SongTime time{};
  std::int64_t accent = 0;  ///< Loud and long notes. The song's mean is `mean_accent`.
  std::int64_t weight = 0;  ///< Its lowest and longest note: what marks the start of a bar.
};

std::vector<Chord> chords_of(const Song& song) {
  constexpr int middle_c = 60;
  std::vector<Chord> chords;
  std::int64_t total = 0;
  for (const Note& note : song.notes) {
    if (chords.empty() || note.start - chords.back().time > chord_spread) chords.push_back({note.start});
    const std::int64_t held = std::min<SongTime>(note.length, 2s).count() / 1024;
    const std::int64_t accent = (note.loudness + 1) * (16 + std::min<std::int64_t>(held, 32));
    const int depth = std::clamp(middle_c + 6 - pitch_of(song, note), 2, 24);
    chords.back().accent += accent;
    chords.back().weight = std::max(chords.back().weight, depth * (8 + held));
    total += accent;
  }
  total = std::max<std::int64_t>(total, 1);
  for (Chord& chord : chords) {
    chord.accent =
        std::min<std::int64_t>(chord.accent * mean_accent * std::ssize(chords) / total, 4 * mean_accent);
  }
  return chords;
}

/// Whether accents gather on the beats, or the notes were quantised to them.
bool beats_fit(const Song& song, const std::vector<Chord>& chords) {
  const SongTime mean_beat = song.length / std::ssize(song.beats);
  if (mean_beat < 100ms || mean_beat > 3s) return false;
  const auto near = [](std::int64_t position, int grid, int tolerance) {
    return (std::abs(position) + tolerance) % grid <= 2 * tolerance;
  };
  std::int64_t total = 0, on_beat = 0, quantised = 0;
  for (const Chord& chord : chords) {
    const std::int64_t position = beat_position(song, chord.time);
    total += chord.accent;
    if (near(position, beat_parts, beat_parts / 16)) on_beat += chord.accent;
    if (near(position, beat_parts / 8, 6) || near(position, beat_parts / 6, 6)) quantised += chord.accent;
  }
  // Chance would put an eighth on the beats, and a sixth on the fine grid.
  return on_beat * 4 >= total || (quantised * 4 >= total * 3 && on_beat * 10 >= total);
}

SongTime find_period(const std::vector<Chord>& chords) {
  constexpr SongTime bin = 10ms;
  constexpr int shortest = 32, favourite = 60, longest = 110, bins = 4 * longest + 4;
  constexpr std::size_t most_chords_heard = 1000;
  std::array<std::int64_t, bins> pairs{};
  const std::size_t stride = chords.size() / most_chords_heard + 1;
  for (std::size_t from = 0; from < chords.size(); from += stride) {
    for (std::size_t to = from + 1; to < chords.size(); ++to) {
      const std::int64_t distance = (chords[to].time - chords[from].time + bin / 2) / bin;
      if (distance >= bins) break;
      pairs[distance] += chords[from].accent * chords[to].accent;
    }
  }
  const auto around = [&](int at) {
    return pairs[at - 2] + 2 * pairs[at - 1] + 2 * pairs[at] + 2 * pairs[at + 1] + pairs[at + 2];
  };
  SongTime best = default_period;
  std::int64_t best_score = 0;
  for (int period = shortest; period <= longest; ++period) {
    // A true beat also shows at its half and its multiples; a dotted one does not.
    const std::int64_t support =
        around(period / 2) + around(period) + around(2 * period) + around(4 * period);
    const std::int64_t score =
        support * (100 + 100 * std::min(period, favourite) / std::max(period, favourite));
    if (score > best_score) best_score = score, best = period * bin;
  }
  return best;
}

std::int64_t beats_in(SongTime span, SongTime period) { return (span + period / 2) / period; }

/// The chords that fall on beats. Beats with no chord may lie between them.
std::vector<int> follow_pulse(const std::vector<Chord>& chords, SongTime period) {
  constexpr int most_beats_apart = 4;
  constexpr int stiffness = 60 * mean_accent;  // A beat that is a tenth out costs 0.6 of a mean accent.
  struct Chain {
    std::int64_t score = 0;
    int previous = -1;
  };
  std::vector<Chain> chains(chords.size());
  Chain distant;  // The best chain that ended too long ago for its phase to matter.
  int oldest = 0;
  const std::int64_t per_period = (std::int64_t{1} << 32) / period.count();
  for (int at = 0; at < std::ssize(chords); ++at) {
    for (; beats_in(chords[at].time - chords[oldest].time, period) > most_beats_apart; ++oldest) {
      if (chains[oldest].score > distant.score) distant = {chains[oldest].score, oldest};
    }
    Chain best = distant;
    for (int from = oldest; from < at; ++from) {
      const std::int64_t span =
          (chords[at].time - chords[from].time).count() * per_period >> 24;  // 256 a beat
      if (span < 128) break;
      const std::int64_t error = (span + 128) % 256 - 128;
      const std::int64_t score = chains[from].score - (stiffness * error * error >> 16);
      if (score > best.score) best = {score, from};
    }
    chains[at] = {best.score + chords[at].accent, best.previous};
  }
  std::vector<int> pulse;
  int at = static_cast<int>(std::ranges::max_element(chains, {}, &Chain::score) - chains.begin());
  for (; at >= 0; at = chains[at].previous) pulse.push_back(at);
  std::ranges::reverse(pulse);
  return pulse;
}

/// Which beats start bars of `metre` beats, and how much more weight they have than chance would give them.
/// An odd bar is allowed at a price, since one lost beat would otherwise shift all that follow.
std::pair<std::int64_t, std::vector<int>> place_bars(const std::vector<std::int64_t>& weights, int metre) {
  const int count = static_cast<int>(weights.size());
  std::int64_t mean = 0;
  for (const std::int64_t weight : weights) mean += weight;
  mean = mean / count + 1;
  std::vector<std::int64_t> scores(count);
  std::vector<int> previous(count, -1);
  for (int beat = 0; beat < count; ++beat) {
    for (int length = 2; beat >= metre && length <= std::min(metre + 1, beat); ++length) {
      const std::int64_t score = scores[beat - length] - (length == metre ? 0 : 5 * mean);
      if (previous[beat] < 0 || score > scores[beat]) scores[beat] = score, previous[beat] = beat - length;
    }
    scores[beat] += weights[beat] - mean;
  }
  const auto last = std::max_element(scores.end() - std::min(metre, count), scores.end());
  std::vector<int> bars;
  for (int beat = static_cast<int>(last - scores.begin()); beat >= 0; beat = previous[beat])
    bars.push_back(beat);
  std::ranges::reverse(bars);
  return {*last, bars};
}

void track_beats(Song& song, const std::vector<Chord>& chords) {
  const SongTime period = find_period(chords);
  const std::vector<int> pulse = follow_pulse(chords, period);
  std::vector<std::int64_t> weights;
  song.beats.clear();
  const auto add_beat = [&](SongTime time, std::int64_t weight) {
    song.beats.push_back(time);
    weights.push_back(weight);
  };
  const SongTime first = chords[pulse.front()].time;
  for (SongTime time = first % period; time < first; time += period) add_beat(time, 0);
  for (const int index : pulse) {
    const SongTime from = index == pulse.front() ? first : song.beats.back();
    const SongTime span = chords[index].time - from;
    const std::int64_t steps = beats_in(span, period);
    for (int step = 1; step < steps; ++step) add_beat(from + span * step / steps, 0);
    add_beat(chords[index].time, chords[index].weight);
  }
  while (song.beats.back() + period < song.length) add_beat(song.beats.back() + period, 0);

  const auto [triple_score, triple] = place_bars(weights, 3);
  const auto [common_score, common] = place_bars(weights, 4);
  song.bars.clear();
  for (const int beat : triple_score * 4 > common_score * 5 ? triple : common)
    song.bars.push_back(song.beats[beat]);
}

}  // namespace

void mend_beats(Song& song) {
  const std::vector<Chord> chords = chords_of(song);
  if (song.beats.empty() || (std::ssize(chords) >= least_chords && !beats_fit(song, chords))) {
    track_beats(song, chords);
  }
}

}  // namespace rb::analysis

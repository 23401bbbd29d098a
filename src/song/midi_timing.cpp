#include "song/midi_timing.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace rb {
namespace {

constexpr std::int64_t default_quarter = 500'000;  // Microseconds: 120 beats a minute.
using SamplesPerMicrosecond = std::ratio<sample_rate, 1'000'000>;

/// Sequencers hurry through their set-up at absurd tempos. Beats that near each other are left out.
constexpr SongTime shortest_beat = 50ms;

constexpr auto tick_of = [](const auto& change) -> std::int64_t { return change.tick; };

/// Stable, and by radix, since a file may hold millions of changes and still has to be refused quickly.
template <class Change>
void sort_by_tick(std::vector<Change>& changes) {
  if (std::ranges::is_sorted(changes, {}, tick_of)) return;
  constexpr int digit_bits = 11, digits = 1 << digit_bits;
  const std::int64_t last = std::ranges::max(changes, {}, tick_of).tick;
  std::vector<Change> sorted(changes.size());
  for (int shift = 0; last >> shift != 0; shift += digit_bits) {
    const auto digit_of = [shift](const Change& change) { return tick_of(change) >> shift & (digits - 1); };
    std::vector<std::size_t> places(digits + 1);
    for (const Change& change : changes) ++places[digit_of(change) + 1];
    std::partial_sum(places.begin(), places.end(), places.begin());
    for (const Change& change : changes) sorted[places[digit_of(change)]++] = change;
    changes.swap(sorted);
  }
}

/// Marks the beats of one meter, up to `end_tick`.
void mark_meter(Song& song, const TempoMap& tempo, const MeterChange& meter, std::int64_t end_tick) {
  // 6/8, 9/8 and 12/8 are felt in dotted notes.
  const int notes_per_beat =
      meter.numerator > 3 && meter.numerator % 3 == 0 && meter.denominator >= 8 ? 3 : 1;
  const int beats_per_bar = meter.numerator / notes_per_beat;
  const std::int64_t scaled_beat =
      4 * tempo.ticks_per_quarter() * notes_per_beat;  // Ticks x the denominator.
  for (std::int64_t beat = 0;;) {
    const std::int64_t tick = meter.tick + beat * scaled_beat / meter.denominator;
    const SongTime time = tempo.time_at(tick);
    if (tick >= end_tick || time >= song.length) return;
    if (song.beats.empty() || time - song.beats.back() >= shortest_beat) song.beats.push_back(time);
    const bool starts_bar = beat % beats_per_bar == 0;
    if (starts_bar && (song.bars.empty() || song.bars.back() < song.beats.back())) {
      song.bars.push_back(song.beats.back());
    }
    const std::int64_t too_soon = tempo.tick_at(song.beats.back() + shortest_beat) - meter.tick;
    beat = std::max(beat + 1, too_soon * meter.denominator / scaled_beat);
  }
}

}  // namespace

std::int64_t TempoMap::Stretch::elapsed_at(std::int64_t later_tick) const {
  constexpr std::int64_t most = std::int64_t{1} << 56;  // Weeks, at the finest division.
  std::int64_t span = 0;
  return __builtin_mul_overflow(later_tick - tick, tick_length, &span) || span > most - elapsed
             ? most
             : elapsed + span;
}

TempoMap::TempoMap(std::uint16_t division, std::vector<TempoChange> changes) {
  sort_by_tick(changes);
  if (division >= 0x8000) {
    // Ticks are parts of a film frame, where 29 stands for 29.97 frames a second. Tempo only places the
    // beats.
    const int frames = 0x100 - (division >> 8);
    const std::int64_t second = frames == 29 ? 1'001'000 : 1'000'000;
    divisor_ = (frames == 29 ? 30 : frames) * (division & 0xFF);
    const std::int64_t quarter =
        changes.empty() ? default_quarter : static_cast<std::int64_t>(changes.front().microseconds);
    ticks_per_quarter_ = std::max<std::int64_t>(1, (quarter * divisor_ + second / 2) / second);
    first_tick_length_ = second;
    return;
  }
  divisor_ = ticks_per_quarter_ = division;
  first_tick_length_ = default_quarter;
  changes_ = std::move(changes);
  elapsed_.reserve(changes_.size());
  for (const TempoChange& change : changes_)
    elapsed_.push_back(stretch_after(elapsed_.size()).elapsed_at(change.tick));
}

TempoMap::Stretch TempoMap::stretch_after(std::size_t changes) const {
  if (changes == 0) return {.tick_length = first_tick_length_};
  return {tick_of(changes_[changes - 1]), elapsed_[changes - 1],
          static_cast<std::int64_t>(changes_[changes - 1].microseconds)};
}

SongTime TempoMap::time_at(std::int64_t tick) const {
  const Stretch stretch =
      stretch_after(std::ranges::upper_bound(changes_, tick, {}, tick_of) - changes_.begin());
  const std::int64_t divisor = divisor_ * SamplesPerMicrosecond::den;
  return SongTime((stretch.elapsed_at(tick) * SamplesPerMicrosecond::num + divisor / 2) / divisor);
}

std::int64_t TempoMap::tick_at(SongTime time) const {
  const std::int64_t elapsed =
      time.count() * divisor_ * SamplesPerMicrosecond::den / SamplesPerMicrosecond::num;
  const Stretch stretch = stretch_after(std::ranges::upper_bound(elapsed_, elapsed) - elapsed_.begin());
  return stretch.tick + (elapsed - stretch.elapsed) / stretch.tick_length;
}

void mark_beats(Song& song, const TempoMap& tempo, std::vector<MeterChange> meters) {
  sort_by_tick(meters);
  MeterChange current;
  for (const MeterChange& next : meters) {
    mark_meter(song, tempo, current, next.tick);
    current = next;
  }
  mark_meter(song, tempo, current, std::numeric_limits<std::int64_t>::max());
}

}  // namespace rb

// The rules, read straight off a finished chart. This shares no code with the generator: it takes from
// analysis only which notes are the tune, and finds phrases, repeats and energy for itself.

#include "chart/checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace game {
namespace {

using rb::to_seconds;
using Fault = std::optional<std::string>;
using Phrase = std::vector<const rb::Note*>;

std::string at(SongTime time) { return fmt::format("at {:.3f} s", to_seconds(time)); }

/// The first of `notes` that starts at or after `time`.
auto first_from(const std::vector<rb::Note>& notes, SongTime time) {
  return std::ranges::lower_bound(notes, time, {}, &rb::Note::start);
}

/// The target that is this very note, if any.
const Target* target_of(const Chart& chart, const rb::Note& note) {
  const auto found = std::ranges::lower_bound(chart.targets, note.start, {}, &Target::time);
  const bool same = found != chart.targets.end() && found->time == note.start && found->part == note.part &&
                    found->key == note.key;
  return same ? &*found : nullptr;
}

SongTime sounding_between(const rb::Song& song, SongTime from, SongTime to) {
  SongTime sum{};
  for (auto note = first_from(song.notes, from); song.notes.end() - note > 1 && note->start < to; ++note) {
    sum += std::min(note[1].start - note->start, longest_sounding_gap);
  }
  return sum;
}

/// How many targets come of taking every chord, earliest first, that the gap and the limit on bursts allow.
std::int64_t most_possible(const rb::Song& song, const Limits& limits) {
  std::vector<SongTime> times;
  for (auto note = song.notes.begin(); note != song.notes.end();
       note = first_from(song.notes, note->start + rb::chord_spread + SongTime{1})) {
    const auto in_burst = times.end() - std::ranges::lower_bound(times, note->start - burst_span);
    if (times.empty() ||
        (note->start >= times.back() + limits.least_gap && in_burst < limits.most_in_burst)) {
      times.push_back(note->start);
    }
  }
  return std::ssize(times);
}

Fault check_rate(const rb::Song& song, const Chart& chart) {
  if (chart.targets.empty()) return "table: the chart has no targets";
  const Limits limits = limits_of(chart.difficulty);
  const SongTime sounding = sounding_between(song, SongTime::min(), SongTime::max());
  const std::int64_t count = std::ssize(chart.targets);
  const bool too_many = count > 1 && count * 100s > sounding * limits.most_rate;
  const bool too_few =
      count * 100s < sounding * limits.least_rate && 4 * count < 3 * most_possible(song, limits);
  if (!too_many && !too_few) return {};
  return fmt::format("table: {} targets in {:.1f} s of music are too {} for {} to {} a second", count,
                     to_seconds(sounding), too_many ? "many" : "few", limits.least_rate / 100.0,
                     limits.most_rate / 100.0);
}

/// The first target that comes less than `span` after the one `count` before it.
Fault check_spacing(const Chart& chart, std::size_t count, SongTime span, std::string_view fault) {
  for (std::size_t i = count; i < chart.targets.size(); ++i) {
    const SongTime time = chart.targets[i].time;
    if (time < chart.targets[i - count].time + span) return fmt::format("table: {} {}", fault, at(time));
  }
  return {};
}

Fault check_notes(const rb::Song& song, const Chart& chart) {
  for (const Target& target : chart.targets) {
    const auto chord = std::ranges::equal_range(song.notes, target.time, {}, &rb::Note::start);
    if (std::ranges::none_of(chord, [&](const rb::Note& note) {
          return note.part == target.part && note.key == target.key && note.length == target.length;
        })) {
      return fmt::format("rule 1: the target {} is no note of the song", at(target.time));
    }
  }
  return {};
}

/// A chart follows the tune if it takes a fair share of it, or is mostly made of it.
Fault check_lead(const rb::Song& song, const Chart& chart, const rb::Tune& tune) {
  const auto taken =
      std::ranges::count_if(tune.notes, [&](int index) { return target_of(chart, song.notes[index]); });
  if (taken * 4 >= std::min(std::ssize(tune.notes), std::ssize(chart.targets))) return {};
  return fmt::format("rule 2: only {} of {} targets follow the tune", taken, chart.targets.size());
}

Fault check_holes(const rb::Song& song, const Chart& chart) {
  for (std::size_t i = 1; i < chart.targets.size(); ++i) {
    const SongTime from = chart.targets[i - 1].time, to = chart.targets[i].time;
    const auto note = first_from(song.notes, from + hole_margin);
    if (to - from > longest_wait && note != song.notes.end() && note->start <= to - hole_margin) {
      return fmt::format("rule 2: a hole of {:.1f} s opens {}", to_seconds(to - from), at(from));
    }
  }
  return {};
}

Fault check_nesting(const rb::Song& song, const Chart& chart, std::optional<int> part) {
  if (chart.difficulty == Difficulty::easy) return {};
  const int easier = static_cast<int>(chart.difficulty) - 1;
  for (const Target& target : make_chart(song, static_cast<Difficulty>(easier), part).targets) {
    if (!std::ranges::binary_search(chart.targets, target.time, {}, &Target::time)) {
      return fmt::format("rule 3: the {} chart's target {} is missing", difficulty_names[easier],
                         at(target.time));
    }
  }
  return {};
}

std::vector<Phrase> phrases_of(const rb::Song& song, const rb::Tune& tune) {
  const auto bar_of = [&](const rb::Note& note) {
    return std::ranges::upper_bound(song.bars, note.start + rb::chord_spread) - song.bars.begin();
  };
  const auto continues = [&](const Phrase& phrase, const rb::Note& note) {
    const std::int64_t rest =
        rb::beat_position(song, note.start) - rb::beat_position(song, phrase.back()->end());
    return note.part == phrase.back()->part && rest < rb::beat_parts &&
           bar_of(note) < bar_of(*phrase.front()) + 4 && std::ssize(phrase) < rb::max_phrase_notes;
  };
  std::vector<Phrase> phrases;
  for (const int index : tune.notes) {
    if (phrases.empty() || !continues(phrases.back(), song.notes[index])) phrases.emplace_back();
    phrases.back().push_back(&song.notes[index]);
  }
  return phrases;
}

Fault check_repeats(const rb::Song& song, const Chart& chart, const std::vector<Phrase>& phrases) {
  constexpr int no_target = -1;
  std::map<std::vector<std::pair<int, std::int64_t>>, std::vector<int>> lanes_by_melody;
  for (const Phrase& phrase : phrases) {
    if (phrase.size() < 4) continue;
    std::vector<std::pair<int, std::int64_t>> melody;
    std::vector<int> lanes;
    const std::int64_t start = rb::beat_position(song, phrase.front()->start);
    for (const rb::Note* note : phrase) {
      const std::int64_t twelfths = 12 * (rb::beat_position(song, note->start) - start);
      melody.emplace_back(note->key, (twelfths + rb::beat_parts / 2) / rb::beat_parts);
      const Target* target = target_of(chart, *note);
      lanes.push_back(target != nullptr ? target->lane : no_target);
    }
    if (lanes_by_melody.try_emplace(melody, lanes).first->second != lanes) {
      return fmt::format("rule 4: the phrase {} is charted unlike the one it repeats",
                         at(phrase.front()->start));
    }
  }
  return {};
}

Fault check_contour(const Chart& chart, const std::vector<Phrase>& phrases) {
  for (const Phrase& phrase : phrases) {
    const Target* before = nullptr;
    for (const rb::Note* note : phrase) {
      const Target* target = target_of(chart, *note);
      if (target == nullptr) continue;
      if (before != nullptr && target->lane != before->lane &&
          (target->lane <=> before->lane) != (target->key <=> before->key)) {
        return fmt::format("rule 5: the lane does not follow the pitch {}", at(target->time));
      }
      before = target;
    }
  }
  return {};
}

Fault check_lanes(const Chart& chart) {
  const Limits limits = limits_of(chart.difficulty);
  int pitch_changes = 0, shown = 0;
  const Target* before = nullptr;
  for (const Target& target : chart.targets) {
    if (target.lane < limits.lowest_lane || target.lane > limits.highest_lane) {
      return fmt::format("rule 5: there is no lane {} for the target {}", target.lane, at(target.time));
    }
    if (before != nullptr && target.lane == before->lane && target.time - before->time < least_gap_in_lane) {
      return fmt::format("rule 5: two targets are too close in one lane {}", at(target.time));
    }
    if (before != nullptr && target.key != before->key) ++pitch_changes, shown += target.lane != before->lane;
    before = &target;
  }
  if (2 * shown >= pitch_changes) return {};
  return fmt::format("rule 5: only {} of {} changes of pitch change lane", shown, pitch_changes);
}

std::optional<double> energy_ratio(const rb::Song& song, const Chart& chart) {
  struct Block {
    double seconds = 0, loudness = 0, targets = 0;
  };
  std::vector<Block> blocks;
  for (std::size_t bar = 0; bar < song.bars.size(); bar += 8) {
    const SongTime from = bar == 0 ? SongTime::min() : song.bars[bar];
    const SongTime to = bar + 8 < song.bars.size() ? song.bars[bar + 8] : SongTime::max();
    Block block{to_seconds(sounding_between(song, from, to))};
    std::for_each(first_from(song.notes, from), first_from(song.notes, to),
                  [&](const rb::Note& note) { block.loudness += note.loudness; });
    const auto first_target = [&](SongTime time) {
      return std::ranges::lower_bound(chart.targets, time, {}, &Target::time);
    };
    block.targets = static_cast<double>(first_target(to) - first_target(from));
    if (block.seconds >= to_seconds(longest_sounding_gap)) blocks.push_back(block);
  }
  if (blocks.size() < 4) return {};
  std::ranges::stable_sort(blocks, {}, [](const Block& block) { return block.loudness / block.seconds; });
  const auto rate = [&](auto quarter, double Block::*what) {
    double sum = 0, seconds = 0;
    for (std::size_t i = 0; i < blocks.size() / 4; ++i)
      sum += quarter[i].*what, seconds += quarter[i].seconds;
    return std::max(sum, 1.0) / seconds;
  };
  if (rate(blocks.rbegin(), &Block::loudness) < 1.5 * rate(blocks.begin(), &Block::loudness)) return {};
  return rate(blocks.rbegin(), &Block::targets) / rate(blocks.begin(), &Block::targets);
}

}  // namespace

ChartReport check_chart(const rb::Song& song, const Chart& chart, std::optional<int> part) {
  const rb::Tune tune = rb::follow_part(song, part.value_or(song.structure.lead));
  // The other checks need targets that lie within the song and in order.
  if (const Fault fault = check_notes(song, chart)) return {{*fault}};
  if (const Fault fault = check_spacing(chart, 1, SongTime{}, "targets are out of order")) return {{*fault}};

  const Limits limits = limits_of(chart.difficulty);
  const std::vector<Phrase> phrases = phrases_of(song, tune);
  ChartReport report{.energy_ratio = energy_ratio(song, chart)};
  for (const Fault& fault : {
           check_rate(song, chart),
           check_spacing(chart, limits.most_in_burst, burst_span + SongTime{1},
                         "too many targets come in 4 s"),
           check_spacing(chart, 1, limits.least_gap, "two targets are too close"),
           check_lead(song, chart, tune),
           check_holes(song, chart),
           check_nesting(song, chart, part),
           check_repeats(song, chart, phrases),
           check_contour(chart, phrases),
           check_lanes(chart),
       }) {
    if (fault) report.faults.push_back(*fault);
  }
  return report;
}

}  // namespace game

#include "chart/draft.hpp"

#include <algorithm>
#include <numeric>

namespace game {
namespace {

using rb::beat_parts;

/// Quicker bars hold too few targets to share them out evenly, and are taken in groups.
constexpr SongTime shortest_bar = 1400ms;

/// How strong a moment is in the metre: the bar's first beat, its middle, a beat, an eighth, a triplet.
class Metre {
 public:
  explicit Metre(const rb::Song& song) : song_(song) {}

  /// Times must not fall from call to call.
  int strength(SongTime time) {
    constexpr int slack = beat_parts / 10;
    for (; next_bar_ < song_.bars.size() && song_.bars[next_bar_] <= time + 2 * rb::chord_spread;
         ++next_bar_) {
      bar_start_ = rb::beat_position(song_, song_.bars[next_bar_]);
    }
    const std::int64_t in_bar = std::abs(rb::beat_position(song_, time) - bar_start_);
    const auto on = [&](int grid) { return (in_bar + slack) % grid <= 2 * slack; };
    if (in_bar <= slack) return 64;
    if (on(2 * beat_parts)) return 56;
    if (on(beat_parts)) return 48;
    if (on(beat_parts / 2)) return 24;
    // In swing, the last third of a beat is the eighth.
    return (in_bar + beat_parts / 3 + slack / 2) % beat_parts <= slack ? 16 : 0;
  }

 private:
  const rb::Song& song_;
  std::size_t next_bar_ = 0;
  std::int64_t bar_start_ = 0;
};

/// How much each part's notes are worth as fills, beside their loudness.
std::vector<int> part_appeals(const rb::Song& song) {
  std::vector<int> appeals(song.parts.size());
  int appeal = 48;
  for (const int part : song.structure.prominence) {
    appeals[part] = song.parts[part].role == rb::Role::drums ? 24 : appeal;
    appeal = std::max(appeal - 4, 16);
  }
  return appeals;
}

int audibility(const rb::Song& song, const std::vector<int>& appeals, const rb::Note& note) {
  constexpr int last_kick_or_snare = 40;  // In General MIDI.
  const rb::Part& part = song.parts[note.part];
  const bool cymbal = part.role == rb::Role::drums && part.channel && note.key > last_kick_or_snare;
  return (note.loudness + appeals[note.part]) / (cymbal ? 2 : 1);
}

void add_candidates(Draft& draft, const rb::Song& song, const rb::Tune& tune, Fills fills) {
  const std::vector<int> appeals = part_appeals(song);
  const auto rank = [&](int index) {
    return std::pair(audibility(song, appeals, song.notes[index]), song.notes[index].key);
  };
  const auto candidate_for = [&](int index) {
    const rb::Note& note = song.notes[index];
    return Candidate{.time = note.start, .note = index, .part = note.part, .key = note.key};
  };
  const int count = static_cast<int>(song.notes.size());
  int in_tune = 0, phrase = 0, passage = 0;
  for (int index = 0; index < count;) {
    const std::size_t first = draft.candidates.size();
    draft.chords.push_back(song.notes[index].start);
    int fill = -1;
    for (; index < count && song.notes[index].start - draft.chords.back() <= rb::chord_spread; ++index) {
      if (in_tune < std::ssize(tune.notes) && tune.notes[in_tune] == index) {
        if (in_tune == tune.phrases[phrase].first + tune.phrases[phrase].count)
          passage += tune.phrases[++phrase].after_rest;
        Candidate& candidate = draft.candidates.emplace_back(candidate_for(index));
        candidate.phrase = phrase;
        candidate.passage = passage;
        candidate.place = in_tune++ - tune.phrases[phrase].first;
      } else if (fill < 0 || (fills == Fills::most_audible && rank(index) > rank(fill))) {
        fill = index;
      }
    }
    if (fill < 0) continue;
    Candidate candidate = candidate_for(fill);
    candidate.weight = static_cast<std::uint8_t>(rank(fill).first / 3);
    const auto chord = std::span(draft.candidates).subspan(first);
    const auto after = std::ranges::upper_bound(chord, fill, {}, &Candidate::note) - chord.begin();
    draft.candidates.insert(draft.candidates.begin() + static_cast<std::ptrdiff_t>(first) + after, candidate);
  }
}

/// Strong beats weigh most. So, in the tune, do long notes and the starts of phrases. The last note before a
/// silence comes first, while its twins still have room: nothing else could fill the hole that it would
/// leave.
void weigh_candidates(Draft& draft, const rb::Song& song, const rb::Tune& tune) {
  constexpr int phrase_start = 30, before_silence = 79, in_the_clear = 40;
  Metre metre(song);
  std::size_t next = 0;  // The tune's next note.
  for (Candidate& candidate : draft.candidates) {
    int weight = candidate.weight + metre.strength(candidate.time);
    next += candidate.in_tune();
    const SongTime to_next =
        next < tune.notes.size() ? song.notes[tune.notes[next]].start - candidate.time : 1h;
    if (candidate.in_tune()) {
      weight += static_cast<int>(std::min<SongTime>(to_next, 750ms) / 10ms);
      weight += (candidate.place == 0 ? phrase_start : 0) + song.notes[candidate.note].velocity / 16;
      if (to_next > longest_sounding_gap) {
        const auto chord = std::ranges::upper_bound(draft.chords, candidate.time);
        if (chord != draft.chords.end() && *chord - candidate.time > longest_sounding_gap)
          weight += before_silence;
      }
    } else {
      const rb::Note before = next > 0 ? song.notes[tune.notes[next - 1]] : rb::Note{.start = -1h};
      candidate.crowds_tune = std::min(to_next, candidate.time - before.start) < least_gap_in_lane;
      candidate.under_tune = candidate.time < before.end();
      weight += candidate.under_tune ? 0 : in_the_clear;
    }
    candidate.weight = static_cast<std::uint8_t>(weight);
  }
}

/// A counting sort, which keeps the order of time among equals.
std::vector<Offer> order_by_weight(const std::vector<Candidate>& candidates) {
  const auto rank = [](const Candidate& candidate) {
    return (candidate.in_tune() ? 255 : 511) - candidate.weight;
  };
  std::array<int, 513> starts{};
  for (const Candidate& candidate : candidates) ++starts[rank(candidate) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Offer> order(candidates.size());
  for (int index = 0; const Candidate& it : candidates)
    order[starts[rank(it)]++] = {index++,       it.bar,        0, it.weight, it.quarter, it.in_tune(),
                                 it.under_tune, it.crowds_tune};
  return order;
}

void add_playings(Draft& draft, const rb::Tune& tune) {
  draft.playings.resize(tune.phrases.size());
  for (const rb::Phrase& phrase : tune.phrases) draft.originals.push_back(phrase.original);
  for (int index = 0; index < std::ssize(draft.candidates); ++index) {
    const Candidate& candidate = draft.candidates[index];
    if (!candidate.in_tune()) continue;
    auto& playings = draft.playings[draft.originals[candidate.phrase]];
    if (candidate.place == 0) playings.emplace_back().reserve(tune.phrases[candidate.phrase].count);
    playings.back().push_back(index);
  }
}

void add_bars(Draft& draft, const rb::Song& song) {
  constexpr int calmest_percent = 75, most_intense_percent = 112;
  std::vector<SongTime> starts = rb::group_bars(song, shortest_bar);
  starts.push_back(std::max(song.length, starts.back() + shortest_bar));
  auto section = song.structure.sections.begin();
  for (std::size_t bar = 0; bar + 1 < starts.size(); ++bar) {
    while (section->end <= starts[bar] && section + 1 != song.structure.sections.end()) ++section;
    const int percent = calmest_percent + (most_intense_percent - calmest_percent) * section->energy / 100;
    draft.bars.push_back((starts[bar + 1] - starts[bar]) * percent / 100);
  }
  int bar = 0;
  for (Candidate& candidate : draft.candidates) {
    while (bar + 1 < std::ssize(draft.bars) && starts[bar + 1] <= candidate.time + rb::chord_spread) ++bar;
    candidate.bar = bar;
  }
}

void count_peers(Draft& draft) {
  constexpr int alike = 8;
  std::vector<int> counts(draft.bars.size());
  auto peer = draft.by_weight.begin();
  for (Offer& offer : draft.by_weight) {
    if (!offer.in_tune) break;
    for (; peer != draft.by_weight.end() && peer->in_tune && peer->weight >= offer.weight - alike; ++peer)
      ++counts[peer->bar];
    offer.peers = counts[offer.bar];
  }
}

/// Adds up the sounding time, and finds the calmest and the most intense quarter of the eight-bar blocks.
void measure_energy(Draft& draft, const rb::Song& song) {
  constexpr std::size_t block_bars = 8;
  struct Block {
    SongTime sounding{};
    std::int64_t loudness = 0;
    Quarter quarter = Quarter::middle;
  };
  std::vector<Block> blocks(song.bars.size() / block_bars + 1);
  std::size_t at = 0;
  const auto block_at = [&](SongTime time) -> Block& {
    while ((at + 1) * block_bars < song.bars.size() && song.bars[(at + 1) * block_bars] <= time) ++at;
    return blocks[at];
  };
  for (std::size_t index = 0; index < song.notes.size(); ++index) {
    const rb::Note& note = song.notes[index];
    const SongTime next = song.notes[std::min(index + 1, song.notes.size() - 1)].start;
    Block& block = block_at(note.start);
    block.loudness += note.loudness;
    block.sounding += std::min(next - note.start, longest_sounding_gap);
  }
  std::vector<Block*> ranked;
  for (Block& block : blocks) {
    draft.sounding += block.sounding;
    if (block.sounding >= longest_sounding_gap) ranked.push_back(&block);
  }
  std::ranges::stable_sort(ranked, [](const Block* a, const Block* b) {
    return a->loudness * b->sounding < b->loudness * a->sounding;
  });
  Block calm, intense;
  const auto join = [](Block& sum, Block& block, Quarter quarter) {
    block.quarter = quarter;
    sum.loudness += block.loudness;
    sum.sounding += block.sounding;
  };
  for (std::size_t i = 0; i < ranked.size() / 4; ++i) {
    join(calm, *ranked[i], Quarter::calm);
    join(intense, *ranked[ranked.size() - 1 - i], Quarter::intense);
  }
  // A little under rule 6's ratio of 1.5.
  if (3 * intense.loudness * calm.sounding <= 4 * calm.loudness * intense.sounding) return;
  draft.calm_sounding = calm.sounding;
  draft.intense_sounding = intense.sounding;
  at = 0;
  for (Candidate& candidate : draft.candidates) candidate.quarter = block_at(candidate.time).quarter;
}

}  // namespace

bool Draft::too_quick(int original, int from, int to) const {
  return std::ranges::any_of(playings[original], [&](const std::vector<int>& playing) {
    return candidates[playing[to]].time - candidates[playing[from]].time < least_gap_in_lane;
  });
}

Draft make_draft(const rb::Song& song, const rb::Tune& tune, Fills fills) {
  Draft draft;
  add_candidates(draft, song, tune, fills);
  weigh_candidates(draft, song, tune);
  add_playings(draft, tune);
  add_bars(draft, song);
  measure_energy(draft, song);
  draft.by_weight = order_by_weight(draft.candidates);
  count_peers(draft);
  return draft;
}

}  // namespace game

// The tune through the whole song: who has it when, its phrases, and which of them repeat.

#include <algorithm>
#include <cstdlib>
#include <map>

#include "song/analysis_steps.hpp"

namespace rb::analysis {
namespace {

/// A shorter rest is a breath, and the listener waits for the same voice.
constexpr SongTime shortest_rest = 2500ms;
/// Unless another voice, silent for this long, enters to answer it.
constexpr SongTime shortest_answer = 900ms;
/// A looping sample rings for ever, but holds the ear only this long.
constexpr SongTime longest_hold = 4s;
/// A note this far from its neighbours is a stab or a drone, and leaves the tune to a livelier part.
constexpr SongTime loneliness = 1800ms;
constexpr SongTime breath = 250ms;
constexpr int least_notes_to_take_over = 3;
constexpr int most_parts_tried = 48;

struct Rest {
  SongTime from{}, until{};
};

/// Adds what `notes` leave of `whole`, where that is long enough for an answer.
void add_rests(const Song& song, const NoteList& notes, Rest whole, std::vector<Rest>& rests) {
  for (std::size_t at = 0; at < notes.size(); ++at) {
    const Note& note = walk_to(song, notes, at);
    if (note.start - whole.from >= shortest_answer) rests.push_back({whole.from, note.start});
    whole.from = note.start + std::clamp(note.length, breath, longest_hold);
  }
  if (whole.until - whole.from >= shortest_answer) rests.push_back(whole);
}

/// The notes of `melody` that take the tune over in a rest.
NoteList answer_in(const Song& song, const NoteList& melody, Rest rest) {
  const auto start_of = [&](int index) { return song.notes[index].start; };
  const auto first = std::ranges::lower_bound(melody, rest.from, {}, start_of);
  const auto last = std::ranges::lower_bound(first, melody.end(), rest.until - breath, {}, start_of);
  if (last - first < least_notes_to_take_over) return {};
  const bool enters =
      first == melody.begin() || start_of(*first) - song.notes[first[-1]].end() >= shortest_answer;
  if (rest.until - rest.from < shortest_rest && !enters) return {};
  // The rest has to be a real one at this tempo too, or the newcomer would cut a phrase in two.
  if (beat_position(song, rest.until) - beat_position(song, rest.from) < 2 * beat_parts) return {};
  NoteList answer;
  for (auto note = first; note != last; ++note) {
    const bool alone = (note == first || start_of(*note) - start_of(note[-1]) > loneliness) &&
                       (note + 1 == last || start_of(note[1]) - start_of(*note) > loneliness);
    if (!alone) answer.push_back(*note);
  }
  return answer;
}

/// Adds the notes of `melody` that fall in the rests of `tune`, and returns the rests that are left.
std::vector<Rest> hand_over(const Song& song, const NoteList& melody, const std::vector<Rest>& rests,
                            NoteList& tune) {
  const std::ptrdiff_t before = std::ssize(tune);
  std::vector<Rest> left;
  for (const Rest rest : rests) {
    const NoteList answer = answer_in(song, melody, rest);
    add_rests(song, answer, rest, left);
    tune.insert(tune.end(), answer.begin(), answer.end());
  }
  std::inplace_merge(tune.begin(), tune.begin() + before, tune.end());
  return left;
}

std::vector<Phrase> cut_phrases(const Song& song, const NoteList& tune,
                                const std::vector<std::int64_t>& positions) {
  constexpr int most_bars = 4;
  std::vector<Phrase> phrases;
  std::ptrdiff_t bar = 0, first_bar = 0;
  for (int at = 0; at < std::ssize(tune); ++at) {
    const Note& note = walk_to(song, tune, at);
    // A note played just ahead of the bar line belongs to the new bar.
    while (bar < std::ssize(song.bars) && song.bars[bar] <= note.start + chord_spread) ++bar;
    const Note& before = song.notes[tune[std::max(at - 1, 0)]];
    const bool after_rest = at == 0 || (positions[at] - positions[at - 1] >= beat_parts &&
                                        positions[at] - beat_position(song, before.end()) >= beat_parts);
    if (after_rest || before.part != note.part || bar - first_bar >= most_bars ||
        phrases.back().count == max_phrase_notes) {
      phrases.push_back(
          {.first = at, .original = static_cast<int>(phrases.size()), .after_rest = after_rest});
      first_bar = bar;
    }
    ++phrases.back().count;
  }
  return phrases;
}

/// Phrases repeat if their onsets round to the same twelfths of a beat. So that a player's unevenness does
/// not part them, a rhythm met for the first time also joins one that is nowhere two twelfths away.
void find_repeats(const Song& song, Tune& tune, const std::vector<std::int64_t>& positions) {
  constexpr int least_notes = 4, twelfth = beat_parts / 12;
  constexpr std::size_t most_variants = 16;
  using Sequence = std::vector<std::int64_t>;
  struct Rhythms {
    std::map<Sequence, int> originals;
    std::vector<std::pair<Sequence, int>> variants;
  };
  std::map<Sequence, Rhythms> by_keys;
  Sequence keys, rhythm;
  for (Phrase& phrase : tune.phrases) {
    if (phrase.count < least_notes) continue;
    keys.clear();
    rhythm.clear();
    for (int at = phrase.first; at < phrase.first + phrase.count; ++at) {
      keys.push_back(song.notes[tune.notes[at]].key);
      rhythm.push_back((positions[at] - positions[phrase.first] + twelfth / 2) / twelfth);
    }
    Rhythms& known = by_keys[keys];
    const auto [entry, is_new] = known.originals.try_emplace(rhythm, phrase.original);
    if (is_new) {
      const auto alike = std::ranges::find_if(known.variants, [&](const auto& variant) {
        return std::ranges::equal(variant.first, rhythm, [](auto a, auto b) { return std::abs(a - b) <= 1; });
      });
      if (alike != known.variants.end()) {
        entry->second = alike->second;
      } else if (known.variants.size() < most_variants) {
        known.variants.emplace_back(*entry);
      }
    }
    phrase.original = entry->second;
  }
}

}  // namespace

Tune weave_tune(const Song& song, const std::vector<NoteList>& melodies, int part) {
  Tune tune{.notes = melodies[part]};
  std::vector<Rest> rests;
  add_rests(song, tune.notes, {-breath, song.length + breath}, rests);
  int tried = 0;
  for (const int other : song.structure.prominence) {
    if (other != part && ++tried <= most_parts_tried)
      rests = hand_over(song, melodies[other], rests, tune.notes);
  }
  std::vector<std::int64_t> positions;
  positions.reserve(tune.notes.size());
  for (const int index : tune.notes) positions.push_back(beat_position(song, song.notes[index].start));
  tune.phrases = cut_phrases(song, tune.notes, positions);
  find_repeats(song, tune, positions);
  return tune;
}

}  // namespace rb::analysis

// The melody inside one part. The ear follows what is high and loud, moves by small steps, and stays with a
// note while it is held. The melody is the path through the tops of the chords that does that best.

#include <algorithm>
#include <cstdlib>

#include "song/analysis_steps.hpp"

namespace rb::analysis {
namespace {

// Scores are in steps of velocity.
constexpr int semitone = 2;
constexpr int ordinary_gain = 30;  ///< For a note as high and loud as the melody around it.
constexpr int overlap_cost = 26;   ///< For leaving a note that is still held.
constexpr int widest_step = 4, widest_leap = 12;
constexpr SongTime legato = 60ms;  ///< Fingers overlap this much without meaning two voices.

int salience(const Note& note) { return semitone * note.key + note.velocity; }

/// Each chord's most salient note, and how many of the chords show a second voice: a note still held,
/// or more than one hand can span.
std::pair<NoteList, std::size_t> chord_tops(const Song& song, const NoteList& notes, bool drums) {
  // In a kit, kick and snare lie below the cymbals.
  const auto rank = [&](const Note& note) {
    return drums ? note.velocity - semitone * note.key : salience(note);
  };
  NoteList tops;
  std::size_t accompanied = 0;
  SongTime held_until{};
  for (std::size_t at = 0; at < notes.size();) {
    constexpr int octave = 12;
    std::uint8_t low = 255, high = 0;
    int top = notes[at];
    const SongTime start = song.notes[top].start;
    const bool overlaps = held_until > start + legato;
    for (; at < notes.size() && song.notes[notes[at]].start - start <= chord_spread; ++at) {
      const Note& note = walk_to(song, notes, at);
      if (rank(note) > rank(song.notes[top])) top = notes[at];
      held_until = std::max(held_until, note.end());
      low = std::min(low, note.key), high = std::max(high, note.key);
    }
    accompanied += overlaps || high - low > octave;
    tops.push_back(top);
  }
  return {std::move(tops), accompanied};
}

/// What each note is worth to the melody, against the more salient half of those around it. So a soft passage
/// keeps its tune. Rising above the melody earns nothing, since that is also what ornaments do.
std::vector<int> gains_of(const Song& song, const NoteList& tops) {
  constexpr int block = 8, reach = 20;
  const int count = static_cast<int>(tops.size());
  std::vector<int> gains(count);
  for (int first = 0; first < count; first += block) {
    const std::span around(tops.begin() + std::max(first - reach, 0),
                           tops.begin() + std::min(first + block + reach, count));
    int total = 0, leaders = 0, keys = 0, velocities = 0;
    for (const int index : around) total += salience(song.notes[index]);
    for (const int index : around) {
      const Note& note = song.notes[index];
      const int leads = salience(note) * std::ssize(around) >= total;
      leaders += leads, keys += leads * note.key, velocities += leads * note.velocity;
    }
    for (int at = first; at < std::min(first + block, count); ++at) {
      const Note& note = walk_to(song, tops, at);
      gains[at] = ordinary_gain + semitone * std::min(note.key - keys / leaders, 0) + note.velocity -
                  velocities / leaders;
    }
  }
  return gains;
}

int step_cost(const Note& from, const Note& to) {
  constexpr SongTime forgetting = 600ms;  // After such a rest, a leap is easier.
  const int leap = std::clamp(std::abs(to.key - from.key) - widest_step, 0, widest_leap);
  const SongTime rest = to.start - from.end();
  return (rest > forgetting ? leap / 2 : leap * 3 / 2) + (rest < -legato ? overlap_cost : 0);
}

NoteList best_path(const Song& song, const NoteList& tops) {
  constexpr int memory = 6, restart_cost = 10;
  struct Step {
    int note = 0, score = 0, previous = -1;
  };
  const std::vector<int> gains = gains_of(song, tops);
  std::vector<Step> steps;
  steps.reserve(tops.size());
  Step forgotten;  // The best way here from further back than `memory`.
  for (std::size_t at = 0; at < tops.size(); ++at) {
    if (gains[at] <= 0) continue;
    const int count = static_cast<int>(steps.size()), lost = count - memory - 1;
    if (lost >= 0 && steps[lost].score - restart_cost > forgotten.score) {
      forgotten = {.score = steps[lost].score - restart_cost, .previous = lost};
    }
    Step best = forgotten;
    for (int from = count - 1; from > std::max(lost, -1); --from) {
      if (steps[from].score <= best.score) continue;
      const int score = steps[from].score - step_cost(song.notes[steps[from].note], song.notes[tops[at]]);
      if (score > best.score) best = {.score = score, .previous = from};
    }
    steps.push_back({tops[at], best.score + gains[at], best.previous});
  }
  if (steps.empty()) return tops;
  NoteList melody;
  int at = static_cast<int>(std::ranges::max_element(steps, {}, &Step::score) - steps.begin());
  for (; at >= 0; at = steps[at].previous) melody.push_back(steps[at].note);
  std::ranges::reverse(melody);
  return melody;
}

}  // namespace

NoteList melody_of(const Song& song, const NoteList& notes) {
  const bool drums = song.parts[song.notes[notes.front()].part].role == Role::drums;
  auto [tops, accompanied] = chord_tops(song, notes, drums);
  const bool one_voice = accompanied * 5 <= tops.size();
  if (one_voice || drums) return std::move(tops);
  return best_path(song, tops);
}

}  // namespace rb::analysis

// Which part is the lead? The one that is tuneful, loud, in a singing register, and there for much of the
// song.

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "song/analysis_steps.hpp"

namespace rb::analysis {
namespace {

/// What a musician would notice of a part. Shares are percentages.
struct Traits {
  int pitch = 0;     ///< The melody's mean.
  int loudness = 0;  ///< The melody's mean.
  int single = 0;    ///< The share of its notes that are melody, not chord or accompaniment.
  int steps = 0;     ///< The share of the melody's moves that are a third or less, and not a repeat.
  SongTime playing{};
};

Traits traits_of(const Song& song, const NoteList& notes, const NoteList& melody) {
  if (melody.empty()) return {};
  std::int64_t pitch = 0, loudness = 0, steps = 0;
  SongTime playing{};
  const Note* previous = &song.notes[melody.front()];
  for (const int index : melody) {
    const Note& note = song.notes[index];
    const int interval = std::abs(note.key - previous->key);
    pitch += pitch_of(song, note);
    loudness += note.loudness;
    steps += interval >= 1 && interval <= 4;
    playing += std::min<SongTime>(note.start - previous->start, 1s);
    previous = &note;
  }
  const auto mean = [&](std::int64_t sum) { return static_cast<int>(sum / std::ssize(melody)); };
  return {mean(pitch), mean(loudness), static_cast<int>(100 * melody.size() / notes.size()),
          mean(100 * steps), playing};
}

constexpr int highest_bass = 50;

std::int64_t tunefulness(const Traits& traits) {
  return std::int64_t{traits.loudness + 1} * (50 + traits.single) * (30 + traits.steps) *
         std::clamp(traits.pitch - 44, 2, 22);
}

}  // namespace

void assign_roles(Song& song, const std::vector<NoteList>& notes, const std::vector<NoteList>& melodies) {
  std::vector<std::int64_t> prominence, claim;
  for (std::size_t index = 0; index < song.parts.size(); ++index) {
    const Traits traits = traits_of(song, notes[index], melodies[index]);
    Role& role = song.parts[index].role;
    if (role != Role::drums) role = traits.pitch <= highest_bass ? Role::bass : Role::harmony;
    prominence.push_back(role == Role::drums ? -1 : tunefulness(traits));
    claim.push_back(role == Role::drums ? -1 : tunefulness(traits) * (traits.playing / 100ms + 1));
  }
  std::vector<int>& order = song.structure.prominence;
  order.resize(song.parts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](int part) { return prominence[part]; });
  song.structure.lead = static_cast<int>(std::ranges::max_element(claim) - claim.begin());
  Role& role = song.parts[song.structure.lead].role;
  if (role != Role::drums) role = Role::lead;
}

}  // namespace rb::analysis

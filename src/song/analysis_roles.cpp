// Which part is the lead? The one that is tuneful, loud, in a singing register, and there for much of the
// song.

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdlib>
#include <numeric>

#include "song/analysis_steps.hpp"

namespace rb::analysis {
namespace {

/// What a musician would notice of a part's melody. Shares are percentages.
struct Traits {
  int pitch = 0;     ///< The mean.
  int loudness = 0;  ///< The mean.
  int single = 0;    ///< The share of the part's notes that are melody, not chord or accompaniment.
  int steps = 0;     ///< The share of moves that are a third or less. A repeated pitch counts half.
  int looping = 0;  ///< The share of notes that end a figure of four just heard, as in a riff or an arpeggio.
  int even = 0;     ///< The share of notes that last as long as the one before.
  int pace = 0;     ///< Notes in ten seconds of playing.
  int keys = 0;     ///< How many different ones.
  SongTime playing{};
};

/// How strong a tracker's sample is, as a percentage of the usual: a square wave is far louder than a pluck.
int strength_of(const Waveform& waveform) {
  constexpr std::size_t attack = 4096;
  constexpr int usual_level = 8000;
  if (waveform.samples.empty()) return 100;
  const std::span start(waveform.samples.data(), std::min(waveform.samples.size(), attack));
  int level = 0;
  for (const int sample : start) level += std::abs(sample);
  return std::clamp(40 + 60 * (level / static_cast<int>(start.size())) / usual_level, 40, 160);
}

Traits traits_of(const Song& song, const NoteList& notes, const NoteList& melody) {
  if (melody.empty()) return {};
  std::int64_t pitch = 0, loudness = 0, half_steps = 0, looping = 0, even = 0;
  SongTime playing{}, last_gap{};
  std::array<std::uint32_t, 16> figures{};  // The latest, each as four keys of one byte.
  std::uint32_t figure = 0;
  std::bitset<256> keys;
  const Note* previous = &song.notes[melody.front()];
  for (std::size_t at = 0; at < melody.size(); ++at) {
    const Note& note = walk_to(song, melody, at);
    const int interval = std::abs(note.key - previous->key);
    const SongTime gap = note.start - previous->start;
    pitch += pitch_of(song, note);
    loudness += note.loudness;
    keys[note.key] = true;
    half_steps += interval == 0 ? 1 : interval <= 4 ? 2 : 0;
    figure = figure << 8 | note.key;
    looping += std::ranges::count(figures, figure) > 0;
    figures[at % figures.size()] = figure;
    even += std::chrono::abs(gap - last_gap) * 8 < gap;
    playing += std::min<SongTime>(gap, 1s);
    last_gap = gap;
    previous = &note;
  }
  const auto mean = [&](std::int64_t sum) { return static_cast<int>(sum / std::ssize(melody)); };
  return {.pitch = mean(pitch),
          .loudness = mean(loudness) * strength_of(song.parts[previous->part].waveform) / 100,
          .single = static_cast<int>(100 * melody.size() / notes.size()),
          .steps = mean(50 * half_steps),
          .looping = mean(100 * looping),
          .even = mean(100 * even),
          .pace = static_cast<int>(std::ssize(melody) * 10s / (playing + 1s)),
          .keys = static_cast<int>(keys.count()),
          .playing = playing};
}

/// A product, so that a part has to be good in every way. Each constant says how little its trait can matter.
std::int64_t tunefulness(const Traits& traits) {
  constexpr int lowest_sung = 44, highest_sung = 106, scale = 8, walking = 20;
  const int singing = std::clamp(std::min(traits.pitch - lowest_sung, highest_sung - traits.pitch), 2, 20);
  return std::int64_t{traits.loudness + 1} * singing * (50 + traits.single) * (25 + traits.steps) *
         (140 - traits.looping) * (200 - traits.even) * std::min(traits.keys, scale) *
         std::min(traits.pace, walking) / 16384;
}

/// Any low part is a bass. So is the lowest single line of a band, even if it lies higher.
void find_basses(Song& song, const std::vector<Traits>& traits) {
  constexpr int low = 50, lowish = 57, single_line = 80;
  int lowest = -1;
  for (int part = 0; part < std::ssize(traits); ++part) {
    Role& role = song.parts[part].role;
    if (role == Role::drums) continue;
    role = traits[part].pitch <= low ? Role::bass : Role::harmony;
    if (lowest < 0 || traits[part].pitch < traits[lowest].pitch) lowest = part;
  }
  if (lowest >= 0 && traits[lowest].pitch <= lowish && traits[lowest].single >= single_line) {
    song.parts[lowest].role = Role::bass;
  }
}

}  // namespace

void assign_roles(Song& song, const std::vector<NoteList>& notes, const std::vector<NoteList>& melodies) {
  std::vector<Traits> traits;
  traits.reserve(notes.size());
  for (std::size_t part = 0; part < notes.size(); ++part)
    traits.push_back(traits_of(song, notes[part], melodies[part]));
  find_basses(song, traits);

  const auto pitched = [&](int part) { return song.parts[part].role != Role::drums; };
  const auto appeal = [&](int part) {
    return pitched(part) ? tunefulness(traits[part]) : traits[part].loudness;
  };
  std::vector<int>& order = song.structure.prominence;
  order.resize(song.parts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{},
                           [&](int part) { return std::pair(pitched(part), appeal(part)); });

  // A tune leaves room to breathe, so playing for more than two thirds of the song proves nothing further.
  song.structure.lead = std::ranges::max(order, {}, [&](int part) {
    return std::pair(pitched(part),
                     appeal(part) * (std::min(traits[part].playing, song.length * 2 / 3) / 100ms + 1));
  });
  if (pitched(song.structure.lead)) song.parts[song.structure.lead].role = Role::lead;
}

}  // namespace rb::analysis

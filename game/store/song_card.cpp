#include "store/song_card.hpp"

#include <algorithm>
#include <cstdlib>

namespace game {
namespace {

constexpr int slice_count = std::tuple_size_v<decltype(SongCard::shape)>;
using Sums = std::array<std::int64_t, slice_count>;

// The effort of the busy stretches: a target counts 4, and each lane crossed to reach it 1.
int rating_of(const Chart& expert) {
  constexpr SongTime stretch = 8s;
  // Each rating asks 15% more than the one before.
  constexpr std::array steps{100, 115, 132, 152, 175, 201, 231, 266, 306};
  std::vector<int> efforts;
  SongTime stretch_end = SongTime::min();
  int lane = lane_count / 2;
  for (const Target& target : expert.targets) {
    if (target.time >= stretch_end) {
      efforts.push_back(0);
      stretch_end = target.time + stretch;
    }
    efforts.back() += 4 + std::abs(target.lane - lane);
    lane = target.lane;
  }
  if (efforts.empty()) return 1;
  std::ranges::sort(efforts);
  return 1 +
         static_cast<int>(std::ranges::upper_bound(steps, efforts[efforts.size() * 3 / 4]) - steps.begin());
}

// Adds `amount` to each slice in which the note sounds.
void add_note(Sums& sums, const rb::Song& song, const rb::Note& note, int amount) {
  const auto slice_at = [&](SongTime time) {
    return std::clamp<std::int64_t>(time * slice_count / std::max(song.length, SongTime{1}), 0,
                                    slice_count - 1);
  };
  const std::int64_t last = slice_at(std::max(note.start, note.end() - SongTime{1}));
  for (std::int64_t slice = slice_at(note.start); slice <= last; ++slice) sums[slice] += amount;
}

decltype(SongCard::shape) shape_of(const rb::Song& song) {
  constexpr int fine = 256;
  Sums energy{}, pitch{}, tune_notes{};
  for (const rb::Note& note : song.notes) add_note(energy, song, note, note.loudness);
  for (const int index : song.structure.tune.notes) {
    const rb::Note& note = song.notes[index];
    add_note(pitch, song, note, fine * (note.key + song.parts[note.part].transpose));
    add_note(tune_notes, song, note, 1);
  }
  std::int64_t lowest = INT64_MAX, highest = INT64_MIN;
  for (int slice = 0; slice < slice_count; ++slice) {
    if (tune_notes[slice] == 0) continue;
    pitch[slice] /= tune_notes[slice];
    lowest = std::min(lowest, pitch[slice]);
    highest = std::max(highest, pitch[slice]);
  }
  const std::int64_t loudest = std::max<std::int64_t>(std::ranges::max(energy), 1);
  decltype(SongCard::shape) shape;
  for (int slice = 0; slice < slice_count; ++slice) {
    shape[slice].energy = energy[slice] * 255 / loudest;
    if (tune_notes[slice] > 0)
      shape[slice].pitch = lowest == highest ? 128 : 1 + (pitch[slice] - lowest) * 254 / (highest - lowest);
  }
  return shape;
}

}  // namespace

SongCard make_card(const rb::Song& song) {
  return {.id = {song.hash, song.dialect},
          .title = song.title,
          .format = song.format,
          .length = song.length,
          .rating = rating_of(make_chart(song, Difficulty::expert)),
          .shape = shape_of(song)};
}

}  // namespace game

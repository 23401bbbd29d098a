#include "song/module_notes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "rasterbeat/core/text.hpp"
#include "song/song_limits.hpp"

namespace rb::tracker {
namespace {

using Rows = std::span<const Transcript::Row>;

constexpr SongTime attack = 80ms;
constexpr SongTime shortest_beat = 330ms;
constexpr SongTime longest_beat = 800ms;

std::uint8_t velocity_of(int volume) { return std::clamp(2 * volume, 1, 127); }

// How loud, on average, the notes on every `stride`th row are.
std::int64_t accent(Rows rows, int stride) {
  std::int64_t weight = 0;
  for (const Transcript::Row& row : rows) weight += row.number % stride == 0 ? row.weight : 0;
  return weight * stride;
}

// A tracker has no time signature. By custom a beat is four rows and a bar four beats, but a fast speed
// doubles the rows, and a pattern cut to a multiple of twelve rows is in threes or in triplets.
void add_beats(Song& song, Rows pattern, SongTime end) {
  const SongTime row_length = (end - pattern.front().start) / std::ssize(pattern);
  const bool in_threes = pattern.size() % 12 == 0 && accent(pattern, 12) >= accent(pattern, 16);
  const bool triplets = in_threes && accent(pattern, 6) > accent(pattern, 4);
  int beat_rows = triplets ? 6 : 4;
  while (beat_rows < 32 && row_length * beat_rows < shortest_beat) beat_rows *= 2;
  while (beat_rows % 2 == 0 && row_length * beat_rows > longest_beat) beat_rows /= 2;
  const int bar_rows = beat_rows * (in_threes && !triplets ? 3 : 4);
  for (const Transcript::Row& row : pattern) {
    if (row.number % beat_rows != 0) continue;
    // Jumps can bring a pattern's first row round far sooner than a beat.
    if (!song.beats.empty() && row.start - song.beats.back() < shortest_beat / 2) continue;
    song.beats.push_back(row.start);
    if (row.number % bar_rows == 0) song.bars.push_back(row.start);
  }
}

}  // namespace

Transcript::Transcript(std::string_view file) : file_(file) { sounding_.fill(-1); }

void Transcript::start_row(int order, int row) { rows_.push_back({now_, tick_, order, row}); }

void Transcript::start_note(int channel, int instrument, int key, int volume) {
  stop_note(channel);
  sounding_[channel] = static_cast<int>(notes_.size());
  notes_.push_back({.start = now_,
                    .part = static_cast<std::uint16_t>(instrument),
                    .key = static_cast<std::uint8_t>(std::clamp(key, 0, 127)),
                    .velocity = velocity_of(volume)});
  onsets_.push_back({tick_, channel});
  if (!rows_.empty()) rows_.back().weight += volume;
}

void Transcript::stop_note(int channel, SongTime into_tick) {
  if (!sounding(channel)) return;
  Note& note = notes_[sounding_[channel]];
  note.length = now_ + into_tick - note.start;
  sounding_[channel] = -1;
}

void Transcript::hear(int channel, int volume) {
  if (!sounding(channel)) return;
  Note& note = notes_[sounding_[channel]];
  if (now_ - note.start < attack) note.velocity = std::max(note.velocity, velocity_of(volume));
}

void Transcript::end_tick(SongTime end) {
  now_ = end;
  ++tick_;
  check_song_limits(file_, notes_.size(), now_);
}

Song Transcript::finish(int next_order, int next_row, const std::function<Part(int)>& describe, Pass& pass) {
  for (int channel = 0; channel < max_any_channels; ++channel) stop_note(channel);
  Song song{.length = now_, .notes = std::move(notes_)};

  std::array<bool, 256> used{};
  std::array<std::uint16_t, used.size()> parts{};
  for (const Note& note : song.notes) used[note.part] = true;
  for (int instrument = 0; instrument < std::ssize(used); ++instrument) {
    if (!used[instrument]) continue;
    parts[instrument] = song.parts.size();
    song.parts.push_back(describe(instrument));
  }
  for (Note& note : song.notes) {
    note.part = parts[note.part];
    note.loudness = note.velocity;
  }

  for (auto first = rows_.begin(); first != rows_.end();) {
    const auto last =
        std::find_if(first, rows_.end(), [&](const Row& row) { return row.order != first->order; });
    add_beats(song, {first, last}, last == rows_.end() ? now_ : last->start);
    first = last;
  }

  const auto again = std::ranges::find_if(
      rows_, [&](const Row& row) { return row.order == next_order && row.number == next_row; });
  pass = {.ticks = tick_, .loop_tick = again == rows_.end() ? 0 : again->tick, .onsets = std::move(onsets_)};
  return song;
}

std::string name_from(std::string_view field) {
  return trimmed(printable(field.substr(0, field.find('\0'))));
}

void report_cut_short(Song& song, std::string_view file, std::size_t size) {
  if (song.notes.empty()) throw Error(file, "the file is cut short before its first note", size);
  song.warnings.push_back(
      fmt::format("the file is cut short at byte {}, so some of its sound is missing", size));
}

}  // namespace rb::tracker

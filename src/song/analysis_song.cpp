#include <fmt/core.h>

#include <algorithm>

#include "rasterbeat/core/error.hpp"
#include "song/analysis_steps.hpp"

namespace rb {
namespace {

std::vector<analysis::NoteList> melodies_of(const Song& song, const std::vector<analysis::NoteList>& parts) {
  std::vector<analysis::NoteList> melodies;
  melodies.reserve(parts.size());
  for (const analysis::NoteList& notes : parts) melodies.push_back(analysis::melody_of(song, notes));
  return melodies;
}

}  // namespace

std::vector<analysis::NoteList> analysis::notes_by_part(const Song& song) {
  std::vector<int> counts(song.parts.size());
  for (const Note& note : song.notes) ++counts[note.part];
  std::vector<NoteList> parts(counts.size());
  for (std::size_t part = 0; part < parts.size(); ++part) parts[part].reserve(counts[part]);
  for (int index = 0; index < std::ssize(song.notes); ++index) parts[song.notes[index].part].push_back(index);
  return parts;
}

void analyse(Song& song) {
  song.structure = {};
  if (song.notes.empty()) {
    song.structure.sections = {{.end = song.length}};
    return;
  }
  const std::vector<analysis::NoteList> notes = analysis::notes_by_part(song);
  for (std::size_t part = 0; part < notes.size(); ++part) {
    if (!song.parts[part].waveform.samples.empty()) {
      analysis::identify_sample(song.parts[part], song.notes, notes[part]);
    }
  }
  analysis::mend_beats(song);
  const std::vector<analysis::NoteList> melodies = melodies_of(song, notes);
  analysis::assign_roles(song, notes, melodies);
  song.structure.tune = analysis::weave_tune(song, melodies, song.structure.lead);
  song.structure.sections = analysis::find_sections(song);
}

Tune follow_part(const Song& song, int part) {
  if (part < 0 || part >= std::ssize(song.parts)) {
    throw Error(fmt::format("there is no part {}: the song has {}, counted from 0", part, song.parts.size()));
  }
  if (part == song.structure.lead) return song.structure.tune;
  return analysis::weave_tune(song, melodies_of(song, analysis::notes_by_part(song)), part);
}

std::int64_t beat_position(const Song& song, SongTime time) {
  const std::vector<SongTime>& beats = song.beats;
  if (beats.size() < 2) return time * beat_parts / 500ms;
  const auto next = std::upper_bound(beats.begin() + 1, beats.end() - 1, time);
  const SongTime length = std::max(next[0] - next[-1], SongTime{1});
  return (next - beats.begin() - 1) * beat_parts + ((time - next[-1]) * beat_parts + length / 2) / length;
}

std::vector<SongTime> group_bars(const Song& song, SongTime shortest) {
  std::vector<SongTime> starts{SongTime{}};
  for (const SongTime bar : song.bars) {
    if (bar - starts.back() >= shortest && bar < song.length) starts.push_back(bar);
  }
  return starts;
}

}  // namespace rb

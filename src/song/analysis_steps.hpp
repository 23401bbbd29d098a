#pragma once

#include <span>
#include <vector>

#include "rasterbeat/song/song.hpp"

/// The steps of `analyse`. All are integer arithmetic, so that every machine finds the same.
namespace rb::analysis {

/// Indices into Song::notes, rising.
using NoteList = std::vector<int>;

/// Each part's notes.
std::vector<NoteList> notes_by_part(const Song& song);

/// Finds the pulse in the notes, if the song's beats have nothing to do with them.
void mend_beats(Song& song);

/// Sets a tracker part's `transpose`, and its role if it is a drum, from its waveform and its notes.
void identify_sample(Part& part, std::span<const Note> all_notes, const NoteList& notes);

/// The melody among one part's notes: at most one of each chord, without accompaniment and echoes.
NoteList melody_of(const Song& song, const NoteList& notes);

/// Sets the roles, the lead and the order of prominence.
void assign_roles(Song& song, const std::vector<NoteList>& notes, const std::vector<NoteList>& melodies);

/// Joins the parts' melodies into one, starting with `part`'s, and cuts it into phrases.
Tune weave_tune(const Song& song, const std::vector<NoteList>& melodies, int part);

std::vector<Section> find_sections(const Song& song);

/// For a walk along a list. Its notes lie far apart, so in a long song each would have to be waited for.
inline const Note& walk_to(const Song& song, const NoteList& list, std::size_t at) {
  constexpr std::size_t ahead = 24;
  const Note* coming = &song.notes[list[std::min(at + ahead, list.size() - 1)]];
  __builtin_prefetch(&coming->start);
  __builtin_prefetch(&coming->loudness);
  return song.notes[list[at]];
}

/// The pitch that is heard.
inline int pitch_of(const Song& song, const Note& note) { return note.key + song.parts[note.part].transpose; }

}  // namespace rb::analysis

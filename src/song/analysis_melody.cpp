// The melody inside one part. The ear follows what is high and loud, and stays with a note while it is held.

#include <algorithm>

#include "song/analysis_steps.hpp"

namespace rb::analysis {
namespace {

constexpr int semitone = 2;  ///< In salience, where a step of velocity is 1.

int salience(const Note& note) { return semitone * note.key + note.velocity; }

}  // namespace

NoteList melody_of(const Song& song, const NoteList& notes) {
  NoteList melody;
  for (std::size_t at = 0; at < notes.size();) {
    int top = notes[at];
    const SongTime start = song.notes[top].start;
    for (; at < notes.size() && song.notes[notes[at]].start - start <= chord_spread; ++at) {
      if (salience(song.notes[notes[at]]) > salience(song.notes[top])) top = notes[at];
    }
    if (!melody.empty()) {
      const Note& held = song.notes[melody.back()];
      if (held.end() > start + 60ms && salience(song.notes[top]) < salience(held) - 8 * semitone) continue;
    }
    melody.push_back(top);
  }
  return melody;
}

}  // namespace rb::analysis

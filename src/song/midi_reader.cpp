#include "song/midi_reader.hpp"

#include <algorithm>
#include <array>

#include "song/midi_performance.hpp"
#include "song/song_limits.hpp"

namespace rb {
namespace {

using Channels = std::bitset<midi_channels>;

/// A longer wait between the last note and the end of the tracks is dead air, not part of the song.
constexpr SongTime longest_closing_rest = 10s;
constexpr SongTime ring_out = 2s;

// Windows 3 asked for each song twice: on channels 1 to 10, and for lesser synthesisers on 13 to 16.
constexpr Channels extended_channels{0x03FF}, base_channels{0xF000};
constexpr int base_drum_channel = 16;

SongTime song_length(const MidiSurvey& survey, const TempoMap& tempo) {
  const SongTime last_note = tempo.time_at(survey.last_note_tick);
  const SongTime end = tempo.time_at(survey.end_tick);
  const SongTime length = end - last_note > longest_closing_rest ? last_note + ring_out : end;
  return std::max(last_note, std::min(length, max_song_length));
}

bool has_double_layout(const MidiSurvey& survey) {
  Channels used;
  for (const MidiSurvey::Track& track : survey.tracks) used |= track.channels;
  return (used & extended_channels).any() && (used & base_channels).any() &&
         (used & ~(extended_channels | base_channels)).none();
}

/// Whether most of what channels 13 to 16 play is also on 1 to 10. Orchestras double parts too, so it also
/// takes Windows' mark, or a channel 16 that plays the very keys of the drums.
bool is_arranged_twice(const MidiPerformance& performance, bool has_windows_mark) {
  const auto channel_of = [&](const Note& note) { return *performance.parts[note.part].channel; };
  int base_notes = 0, doubled = 0, base_drums = 0, doubled_drums = 0;
  for (auto chord = performance.notes.begin(), end = chord; chord != performance.notes.end(); chord = end) {
    end = std::find_if(chord, performance.notes.end(),
                       [&](const Note& note) { return note.start != chord->start; });
    std::bitset<12> pitch_classes;
    std::bitset<midi_keys> drums;
    for (const Note& note : std::span(chord, end)) {
      if (extended_channels[channel_of(note) - 1]) pitch_classes.set(note.key % 12);
      if (is_drum_channel(channel_of(note) - 1)) drums.set(note.key);
    }
    for (const Note& note : std::span(chord, end)) {
      if (!base_channels[channel_of(note) - 1]) continue;
      ++base_notes;
      doubled += pitch_classes[note.key % 12];
      base_drums += channel_of(note) == base_drum_channel;
      doubled_drums += channel_of(note) == base_drum_channel && drums[note.key];
    }
  }
  return doubled * 2 > base_notes && (has_windows_mark || doubled_drums * 4 > base_drums * 3);
}

MidiPerformance perform_arrangement(Song& song, const MidiSurvey& survey, const TempoMap& tempo,
                                    Arrangement arrangement) {
  if (arrangement == Arrangement::extended) return perform_midi(survey, tempo, song.length, base_channels);
  MidiPerformance whole = perform_midi(survey, tempo, song.length, {});
  if (arrangement == Arrangement::all || !has_double_layout(survey)) return whole;
  if (is_arranged_twice(whole, survey.has_windows_mark)) {
    song.warnings.emplace_back("channels 13 to 16 repeat the song for Windows 3, and are left out");
    return perform_midi(survey, tempo, song.length, base_channels);
  }
  if (survey.has_windows_mark) {
    song.warnings.emplace_back(
        "channels 13 to 16 may repeat the song; the extended arrangement leaves them out");
  }
  return whole;
}

/// The first track's name, unless that is an instrument's, or what a sequencer calls every first track.
std::string title_of(const MidiSurvey& survey) {
  constexpr std::array<std::string_view, 9> placeholders = {"untitled",     "track",     "tempo",
                                                            "tempotrack",   "conductor", "conductortrack",
                                                            "controltrack", "seq",       "sequence"};
  if (survey.tracks.empty() || (survey.tracks.size() > 1 && survey.tracks[0].channels.any())) return "";
  std::string letters;
  for (const char letter : survey.tracks[0].name) {
    const char lower = letter | 0x20;
    if (lower >= 'a' && lower <= 'z') letters += lower;
  }
  return std::ranges::count(placeholders, letters) > 0 ? "" : survey.tracks[0].name;
}

void mark_loop(MidiSequence& sequence, const MidiSurvey& survey, const TempoMap& tempo, SongTime length) {
  // Some files use the marking controllers for other things, which shows in a loop too short to be music.
  constexpr SongTime shortest_loop = 1s;
  const SongTime start = tempo.time_at(survey.loop_start_tick.value_or(0));
  const SongTime end = std::min(length, tempo.time_at(survey.loop_end_tick.value_or(survey.end_tick)));
  const bool sensible = end - start >= shortest_loop;
  sequence.loop_start = sensible ? start : SongTime{};
  sequence.loop_end = sensible ? end : length;
}

}  // namespace

std::optional<Song> read_midi(Bytes bytes, std::string_view name, Arrangement arrangement) {
  const std::optional<MidiFile> file = split_midi_file(bytes, name);
  if (!file) return std::nullopt;
  MidiSurvey survey = survey_midi_file(*file);
  if (survey.cut_short && survey.notes == 0) {
    throw Error(name, "the file is cut short before its first note", bytes.size());
  }
  const TempoMap tempo(file->division, std::move(survey.tempos));
  Song song{.format = "midi", .title = title_of(survey), .length = song_length(survey, tempo)};
  check_song_limits(name, survey.notes, song.length);
  if (survey.cut_short) song.warnings.emplace_back("the file is cut short; what it has is played");

  MidiPerformance performance = perform_arrangement(song, survey, tempo, arrangement);
  song.parts = std::move(performance.parts);
  song.notes = std::move(performance.notes);
  mark_beats(song, tempo, std::move(survey.meters));
  MidiSequence sequence{.events = std::move(performance.events), .ports = survey.ports};
  mark_loop(sequence, survey, tempo, song.length);
  song.source = std::make_shared<const MidiSequence>(std::move(sequence));
  return song;
}

}  // namespace rb

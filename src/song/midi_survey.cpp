#include "song/midi_survey.hpp"

#include <algorithm>
#include <bit>

#include "rasterbeat/core/text.hpp"

namespace rb {
namespace {

constexpr std::size_t longest_name = 200;

std::string trimmed_name(Bytes payload) {
  return trimmed(printable(as_text(payload).substr(0, longest_name)));
}

/// `word` is in lower case.
bool says(Bytes payload, std::string_view word) {
  return std::ranges::equal(payload, word, {}, [](std::uint8_t letter) { return letter | 0x20; });
}

void note_meta_event(const MidiMessage& message, MidiSurvey& survey, MidiSurvey::Track& track) {
  constexpr std::string_view windows_mark{"\x00\x00\x41", 3};
  const Bytes payload = message.payload;
  if (message.first == MidiMessage::tempo && payload.size() >= 3) {
    const std::uint32_t microseconds = payload[0] << 16 | payload[1] << 8 | payload[2];
    const std::uint64_t tick = std::min(message.tick, TempoChange::last_tick);
    if (microseconds > 0) survey.tempos.push_back({tick, microseconds});
  } else if (message.first == MidiMessage::time_signature && payload.size() >= 2) {
    const bool sensible = payload[0] > 0 && payload[1] <= std::countr_zero(unsigned{finest_denominator});
    if (sensible) survey.meters.push_back({message.tick, payload[0], 1 << payload[1]});
  } else if (message.first == MidiMessage::track_name && track.name.empty() && !payload.empty()) {
    track.name = trimmed_name(payload);
  } else if (message.first == MidiMessage::marker) {
    if (says(payload, "loopstart")) survey.loop_start_tick = message.tick;
    if (says(payload, "loopend")) survey.loop_end_tick = message.tick;
  } else if (message.first == MidiMessage::vendor) {
    survey.has_windows_mark |= as_text(payload).starts_with(windows_mark);
  }
}

/// Controller 111 starts a loop in RPG Maker's songs, but ends the one that 110 starts in others.
void note_loop_mark(const MidiMessage& message, MidiSurvey& survey) {
  constexpr int paired_start = 110, start_or_end = 111, start = 116, end = 117;
  const bool started = survey.loop_start_tick && *survey.loop_start_tick < message.tick;
  const int controller = message.first;
  if (controller == end || (controller == start_or_end && started)) {
    survey.loop_end_tick = message.tick;
  } else if (!started && (controller == paired_start || controller == start_or_end || controller == start)) {
    survey.loop_start_tick = message.tick;
  }
}

/// Returns whether the track has its end-of-track event.
bool survey_track(MidiSurvey::Track& track, MidiSurvey& survey) {
  MidiTrackReader reader(track.bytes, track.start_tick);
  const MidiMessage& message = reader.message();
  bool ended = false;
  while (survey.notes <= max_song_notes && reader.advance()) {
    if (message.type == MidiMessage::note_on || message.type == MidiMessage::note_off) {
      const bool starts = message.type == MidiMessage::note_on;
      int& unreleased = survey.unreleased[message.channel * midi_keys + message.first];
      if (!starts && unreleased == 0) continue;
      unreleased += starts ? 1 : -1;
      survey.last_note_tick = std::max(survey.last_note_tick, message.tick);
      if (!starts) continue;
      ++survey.notes;
      track.channels.set(message.channel);
      survey.ports = std::max(survey.ports, message.channel / midi_port_channels + 1);
    } else if (message.type < MidiMessage::system_exclusive) {
      ++survey.settings;
      if (message.type == MidiMessage::control) note_loop_mark(message, survey);
    } else if (message.type == MidiMessage::meta) {
      note_meta_event(message, survey, track);
      ended = message.first == MidiMessage::end_of_track;
    }
  }
  survey.end_tick = std::max(survey.end_tick, message.tick);
  return ended;
}

}  // namespace

MidiSurvey survey_midi_file(const MidiFile& file) {
  MidiSurvey survey;
  bool ended = true;
  for (const Bytes bytes : file.tracks) {
    survey.tracks.push_back({bytes, file.tracks_in_turn ? survey.end_tick : 0});
    ended = survey_track(survey.tracks.back(), survey);
  }
  survey.cut_short = file.tracks_missing || (file.last_track_short && !ended);
  return survey;
}

}  // namespace rb

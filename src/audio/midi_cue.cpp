#include "audio/midi_cue.hpp"

#include <map>
#include <set>
#include <span>
#include <tuple>

namespace rb {
namespace {

using Kind = MidiEvent::Kind;
using Setting = std::tuple<int, Kind, int>;

bool is_setting(const MidiEvent& event) {
  if (event.kind == Kind::control)
    return event.number != cc::portamento_key && event.number != cc::all_sound_off;
  return event.kind != Kind::note_on && event.kind != Kind::note_off && event.kind != Kind::key_pressure;
}

Setting setting_of(const MidiEvent& event) { return {event.channel, event.kind, event.number}; }

}  // namespace

CueFinder::CueFinder(const Song& song)
    : song_(song),
      sequence_(*std::get<std::shared_ptr<const MidiSequence>>(song.source)),
      keys_(sequence_.ports * midi_port_channels * midi_keys) {}

Cue CueFinder::cue_at(SongTime time) {
  const std::vector<MidiEvent>& events = sequence_.events;
  std::map<Setting, MidiEvent> settings;
  for (; next_event_ < events.size() && events[next_event_].time() < time; ++next_event_) {
    const MidiEvent& event = events[next_event_];
    const int key = event.channel * midi_keys + event.number;
    if (is_setting(event)) settings[setting_of(event)] = event;
    if (event.kind == Kind::note_on) keys_[key] = {event, next_note_++};
    if (event.kind == Kind::note_off) keys_[key] = {};
  }
  Cue cue{next_event_, next_note_};
  for (const auto& [setting, event] : settings) cue.settings.push_back(event);
  for (const Cue::HeldNote& key : keys_) {
    if (key.event.value == 0) continue;
    // A drum that was struck earlier has died away, however long its key is held; so has a note that ends
    // just now.
    const Note& note = song_.notes[key.note];
    if (song_.parts[note.part].role != Role::drums && note.end() != time) cue.held.push_back(key);
  }
  return cue;
}

Cue CueFinder::seam_at(SongTime time) {
  Cue cue = cue_at(time);
  std::set<Setting> known;
  for (const MidiEvent& event : cue.settings) known.insert(setting_of(event));
  for (MidiEvent event : std::span(sequence_.events).subspan(next_event_)) {
    if (!is_setting(event) || !known.insert(setting_of(event)).second) continue;
    event.value = initial_value(event.kind, event.channel, event.number);
    cue.settings.push_back(event);
  }
  return cue;
}

}  // namespace rb

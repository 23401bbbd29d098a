#include "song/midi_performance.hpp"

#include <algorithm>
#include <numeric>

#include "song/midi_device.hpp"
#include "song/midi_names.hpp"

namespace rb {
namespace {

constexpr int none = -1;

/// Pairs note-ons with note-offs, and gives each note its part.
class Performer {
 public:
  Performer(const MidiSurvey& survey, MidiPerformance& result)
      : survey_(survey),
        result_(result),
        device_(survey.ports, result.events),
        keys_(survey.ports * midi_port_channels * midi_keys),
        held_on_channel_(survey.ports * midi_port_channels),
        part_of_sound_(keys_.size() * 2, none) {
    for (std::size_t key = 0; key < keys_.size(); ++key) keys_[key].unreleased = survey.unreleased[key];
    result.notes.reserve(survey.notes);
    result.events.reserve(survey.notes * 2 + survey.settings);
    next_on_key_.reserve(survey.notes);
  }

  void receive(const MidiMessage& message, int track, SongTime time) {
    if (message.channel >= held_on_channel_.size()) return;
    now_ = time;
    if (message.type == MidiMessage::note_on) return press(message, track);
    if (message.type == MidiMessage::note_off) return release(message.channel, message.first);
    const bool ends_notes = message.first == cc::all_sound_off || message.first >= cc::all_notes_off;
    if (message.type == MidiMessage::control && ends_notes) release_channel(message.channel);
    device_.receive(message, time);
  }

  /// Lets go of every key and pedal, and names the parts.
  void finish(SongTime length) {
    now_ = length;
    for (int channel = 0; channel < std::ssize(held_on_channel_); ++channel) {
      release_channel(channel);
      for (const std::uint8_t pedal : {cc::sustain, cc::sostenuto}) {
        device_.receive({0, MidiMessage::control, static_cast<std::uint8_t>(channel), pedal}, length);
      }
    }
    name_parts();
  }

 private:
  /// The notes that are held on one key of one channel: a queue, linked through `next_on_key_`.
  struct Key {
    int oldest = none, newest = none;
    int unreleased = 0;
  };

  void emit(MidiEvent::Kind kind, std::uint8_t channel, std::uint8_t key, std::int16_t velocity) {
    result_.events.push_back({static_cast<std::int32_t>(now_.count()), kind, channel, key, velocity,
                              static_cast<std::int16_t>(device_.cents(channel, key))});
  }

  std::uint16_t part_for(int channel, int track) {
    const bool drums = device_.plays_drums(channel);
    const int program = device_.program(channel);
    int& part = part_of_sound_[(channel * 2 + drums) * 128 + program];
    if (part == none) {
      part = result_.parts.size();
      result_.parts.push_back(
          {.role = drums ? Role::drums : Role::harmony, .channel = channel + 1, .program = program});
      track_of_part_.push_back(track);
    }
    return part;
  }

  void press(const MidiMessage& message, int track) {
    const int index = result_.notes.size();
    result_.notes.push_back(
        {.start = now_,
         .part = part_for(message.channel, track),
         .key = message.first,
         .velocity = message.second,
         .loudness = static_cast<std::uint8_t>(device_.loudness(message.channel, message.second))});
    next_on_key_.push_back(none);
    Key& key = keys_[message.channel * midi_keys + message.first];
    (key.oldest == none ? key.oldest : next_on_key_[key.newest]) = index;
    key.newest = index;
    ++held_on_channel_[message.channel];
    emit(MidiEvent::Kind::note_on, message.channel, message.first, message.second);
  }

  /// A synthesiser has one note on a key at a time, so it is told only when the last one ends.
  void end_oldest(int channel, int number) {
    Key& key = keys_[channel * midi_keys + number];
    Note& note = result_.notes[key.oldest];
    note.length = now_ - note.start;
    key.oldest = next_on_key_[key.oldest];
    --held_on_channel_[channel];
    if (key.oldest == none) emit(MidiEvent::Kind::note_off, channel, number, 0);
  }

  void release(int channel, int number) {
    Key& key = keys_[channel * midi_keys + number];
    if (key.oldest == none) return;
    end_oldest(channel, number);
    // A file that has too few note-offs for a key counts on one to end them all.
    for (; key.unreleased > 0 && key.oldest != none && result_.notes[key.oldest].start < now_;
         --key.unreleased) {
      end_oldest(channel, number);
    }
  }

  void release_channel(int channel) {
    for (int number = 0; held_on_channel_[channel] > 0; ++number) {
      for (Key& key = keys_[channel * midi_keys + number]; key.oldest != none; --key.unreleased) {
        end_oldest(channel, number);
      }
    }
  }

  /// A track's name is a part's if the track holds nothing else. An only track's name is the song's.
  void name_parts() {
    std::vector<int> parts_in_track(survey_.tracks.size());
    for (const int track : track_of_part_) ++parts_in_track[track];
    for (std::size_t index = 0; index < result_.parts.size(); ++index) {
      Part& part = result_.parts[index];
      const int track = track_of_part_[index];
      if (survey_.tracks.size() > 1 && parts_in_track[track] == 1) part.name = survey_.tracks[track].name;
      if (part.name.empty())
        part.name = part.role == Role::drums ? "Drums" : midi_program_names[*part.program];
    }
  }

  const MidiSurvey& survey_;
  MidiPerformance& result_;
  MidiDevice device_;
  std::vector<Key> keys_;
  std::vector<int> held_on_channel_, part_of_sound_, track_of_part_, next_on_key_;
  SongTime now_{};
};

/// A track's place in the merge. At one tick, resets go before settings and settings before notes, since a
/// channel may be set up in a later track than the one that plays it.
struct Turn {
  std::int64_t tick = 0;
  int rank = 0;  // The stage, and then the track.

  Turn(const MidiMessage& message, int track) : tick(message.tick), rank(stage_of(message) << 16 | track) {}

  static int stage_of(const MidiMessage& message) {
    return message.type >= MidiMessage::system_exclusive ? 0 : message.type != MidiMessage::note_on ? 1 : 2;
  }

  int track() const { return rank & 0xFFFF; }
  bool operator<(const Turn& other) const { return tick < other.tick + (rank < other.rank ? 1 : 0); }
};

/// Puts `turn` in place of the first in a heap. That is half the work of a pop and a push.
void replace_first(std::vector<Turn>& heap, const Turn turn) {
  std::size_t place = 0;
  for (std::size_t child = 1; child < heap.size(); place = child, child = 2 * child + 1) {
    child += child + 1 < heap.size() && heap[child + 1] < heap[child] ? 1 : 0;
    if (turn < heap[child]) break;
    heap[place] = heap[child];
  }
  heap[place] = turn;
}

void sort_parts_by_channel(MidiPerformance& performance) {
  std::vector<int> order(performance.parts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int part) { return *performance.parts[part].channel; });
  std::vector<Part> sorted;
  std::vector<std::uint16_t> place(order.size());
  for (const int part : order) {
    place[part] = sorted.size();
    sorted.push_back(std::move(performance.parts[part]));
  }
  performance.parts = std::move(sorted);
  for (Note& note : performance.notes) note.part = place[note.part];
}

}  // namespace

MidiPerformance perform_midi(const MidiSurvey& survey, const TempoMap& tempo, SongTime length,
                             const std::bitset<midi_channels>& muted) {
  std::vector<MidiTrackReader> readers;
  std::vector<Turn> turns;
  for (const MidiSurvey::Track& track : survey.tracks) {
    MidiTrackReader& reader = readers.emplace_back(track.bytes, track.start_tick);
    if (reader.advance()) turns.emplace_back(reader.message(), readers.size() - 1);
  }
  std::sort(turns.begin(), turns.end());

  MidiPerformance result;
  Performer performer(survey, result);
  std::int64_t tick = 0;
  SongTime time{};
  while (!turns.empty()) {
    const Turn turn = turns.front();
    if (turn.tick != tick) time = tempo.time_at(turn.tick);
    tick = turn.tick;
    if (time > length) break;
    MidiTrackReader& reader = readers[turn.track()];
    const MidiMessage& message = reader.message();
    if (message.type != MidiMessage::note_on || !muted[message.channel])
      performer.receive(message, turn.track(), time);
    if (reader.advance()) {
      replace_first(turns, {message, turn.track()});
    } else {
      const Turn last = turns.back();
      turns.pop_back();
      if (!turns.empty()) replace_first(turns, last);
    }
  }
  performer.finish(length);
  sort_parts_by_channel(result);
  return result;
}

}  // namespace rb

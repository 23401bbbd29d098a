#include "audio/midi_player.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>

#include "audio/gains.hpp"

namespace rb {
namespace {

using Kind = MidiEvent::Kind;

/// All that is needed to take up a song at some time.
struct Cue {
  struct HeldNote {
    MidiEvent event;
    std::size_t note = 0;
  };

  std::size_t next_event = 0, next_note = 0;
  std::vector<MidiEvent> settings;
  std::vector<HeldNote> held;
};

bool is_setting(const MidiEvent& event) {
  if (event.kind == Kind::control)
    return event.number != cc::portamento_key && event.number != cc::all_sound_off;
  return event.kind != Kind::note_on && event.kind != Kind::note_off && event.kind != Kind::key_pressure;
}

/// With `undo_later`, settings that first change after `time` are put back too, as a loop's seam needs.
Cue cue_at(const MidiSequence& sequence, SongTime time, bool undo_later) {
  Cue cue;
  std::map<std::tuple<int, Kind, int>, int> settings;
  std::vector<Cue::HeldNote> keys(sequence.ports * midi_port_channels * midi_keys);
  for (const MidiEvent& event : sequence.events) {
    const std::tuple setting(event.channel, event.kind, event.number);
    if (event.time() >= time) {
      if (!undo_later) break;
      if (is_setting(event))
        settings.try_emplace(setting, initial_value(event.kind, event.channel, event.number));
      continue;
    }
    ++cue.next_event;
    if (is_setting(event)) settings[setting] = event.value;
    if (event.kind == Kind::note_on)
      keys[event.channel * midi_keys + event.number] = {event, cue.next_note++};
    if (event.kind == Kind::note_off) keys[event.channel * midi_keys + event.number] = {};
  }
  for (const auto& [setting, value] : settings) {
    const auto [channel, kind, number] = setting;
    cue.settings.push_back({0, kind, static_cast<std::uint8_t>(channel), static_cast<std::uint8_t>(number),
                            static_cast<std::int16_t>(value)});
  }
  std::ranges::copy_if(keys, std::back_inserter(cue.held),
                       [](const auto& key) { return key.event.value > 0; });
  return cue;
}

/// A drum that was struck earlier has died away, however long its key is held; so has a note that ends just
/// now.
void drop_silent_notes(Cue& cue, const Song& song, SongTime time) {
  std::erase_if(cue.held, [&](const Cue::HeldNote& held) {
    const Note& note = song.notes[held.note];
    return song.parts[note.part].role == Role::drums || note.end() == time;
  });
}

class MidiPlayer final : public Player {
 public:
  MidiPlayer(const Song& song, const PlayerOptions& options, std::shared_ptr<Synthesiser> synthesiser)
      : sequence_(std::get<std::shared_ptr<const MidiSequence>>(song.source)),
        synthesiser_(std::move(synthesiser)),
        groups_(options.groups),
        speed_percent_(options.speed_percent),
        loops_(options.loop && sequence_->loop_end > sequence_->loop_start),
        origin_(options.from) {
    const SongTime loop_start = sequence_->loop_start;
    if (loops_) {
      if (origin_ > loop_start)
        origin_ = loop_start + (origin_ - loop_start) % (sequence_->loop_end - loop_start);
      seam_ = cue_at(*sequence_, loop_start, true);
      drop_silent_notes(seam_, song, loop_start);
    }
    start_ = cue_at(*sequence_, origin_, false);
    drop_silent_notes(start_, song, origin_);
  }

  void render(std::span<float> stereo, const GroupGains& from, const GroupGains& to) noexcept override {
    if (frame_ == 0) {
      std::array<float, 2 * head_start> skipped{};
      synthesise(skipped, from, from);
    }
    synthesise(stereo, from, to);
  }

 private:
  static constexpr int step = Synthesiser::step;
  /// Sampled instruments take up to 2 ms to speak, so the synthesiser runs ahead by half of that.
  static constexpr int head_start = SongTime(1ms).count();

  void synthesise(std::span<float> stereo, const GroupGains& from, const GroupGains& to) {
    const std::int64_t frames = stereo.size() / 2;
    const bool ramping = from != to;
    for (std::int64_t done = 0; done < frames;) {
      const int into_step = frame_ % step;
      if (into_step == 0) {
        synthesiser_->set_gains(ramping ? gains_at(from, to, std::min(done + step, frames), frames) : to);
        send_due_events();
      }
      const std::int64_t undisturbed =
          ramping || into_step != 0 ? step - into_step : next_due_frame() - frame_;
      const std::int64_t count = std::min(undisturbed, frames - done);
      synthesiser_->render(stereo.subspan(2 * done, 2 * count));
      done += count;
      frame_ += count;
    }
  }

  int group_of(std::size_t note) const { return note < groups_.size() ? groups_[note] : 0; }

  bool at_seam() const {
    const auto& events = sequence_->events;
    return loops_ && (next_event_ == events.size() || events[next_event_].time() >= sequence_->loop_end);
  }

  /// The start of the step that is nearest to the next event, which is at most 0.7 ms from it.
  std::int64_t next_due_frame() const {
    if (!loops_ && next_event_ == sequence_->events.size()) return std::numeric_limits<std::int64_t>::max();
    const SongTime time = at_seam() ? sequence_->loop_end : sequence_->events[next_event_].time();
    return ((time - origin_).count() * 100 / speed_percent_ + step / 2) / step * step;
  }

  void take_up(const Cue& cue) {
    for (const MidiEvent& setting : cue.settings) synthesiser_->send(setting, 0);
    for (const Cue::HeldNote& held : cue.held) synthesiser_->send(held.event, group_of(held.note));
    next_event_ = cue.next_event;
    next_note_ = cue.next_note;
  }

  void send_due_events() {
    if (frame_ == 0) {
      synthesiser_->reset();
      take_up(start_);
    }
    while (next_due_frame() <= frame_) {
      if (at_seam()) {
        origin_ -= sequence_->loop_end - sequence_->loop_start;
        synthesiser_->release_all();
        take_up(seam_);
      } else {
        const MidiEvent& event = sequence_->events[next_event_++];
        synthesiser_->send(event, event.kind == Kind::note_on ? group_of(next_note_++) : 0);
      }
    }
  }

  std::shared_ptr<const MidiSequence> sequence_;
  std::shared_ptr<Synthesiser> synthesiser_;
  std::vector<std::uint8_t> groups_;
  int speed_percent_;
  bool loops_;
  SongTime origin_;  ///< The time in the sequence that frame 0 stands for. Each pass of a loop moves it back.
  Cue start_, seam_;
  std::int64_t frame_ = 0;
  std::size_t next_event_ = 0, next_note_ = 0;
};

}  // namespace

std::unique_ptr<Player> make_midi_player(const Song& song, const PlayerOptions& options,
                                         std::shared_ptr<Synthesiser> synthesiser) {
  return std::make_unique<MidiPlayer>(song, options, std::move(synthesiser));
}

}  // namespace rb

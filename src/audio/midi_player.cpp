#include "audio/midi_player.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "audio/gains.hpp"
#include "audio/midi_cue.hpp"

namespace rb {
namespace {

using Kind = MidiEvent::Kind;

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
      seam_ = CueFinder(song).seam_at(loop_start);
    }
    start_ = CueFinder(song).cue_at(origin_);
    volumes_.fill(initial_value(Kind::control, 0, cc::volume));
  }

  /// Cuts the sound and goes on from a later place. Unlike a new player, it spares the synthesiser a reset.
  void jump(SongTime time, Cue cue) {
    for (int channel = 0; channel < channels(); ++channel) send_control(channel, cc::all_sound_off, 0);
    origin_ = time;
    start_ = std::move(cue);
    frame_ = 0;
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

  int channels() const { return sequence_->ports * midi_port_channels; }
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

  void send_control(std::uint8_t channel, std::uint8_t controller, std::int16_t value) {
    synthesiser_->send({0, Kind::control, channel, controller, value}, 0);
  }

  void send_volume(int channel) {
    send_control(channel, cc::volume, combined_volume(volumes_[channel], master_volume_));
  }

  void send(const MidiEvent& event) {
    if (event.kind == Kind::control && event.number == cc::master_volume) {
      master_volume_ = event.value;
      volumes_stale_ = true;
    } else if (event.kind == Kind::control && event.number == cc::volume) {
      volumes_[event.channel] = event.value;
      send_volume(event.channel);
    } else {
      synthesiser_->send(event, event.kind == Kind::note_on ? group_of(next_note_++) : 0);
    }
  }

  void take_up(const Cue& cue) {
    for (const MidiEvent& setting : cue.settings) send(setting);
    for (const Cue::HeldNote& held : cue.held) synthesiser_->send(held.event, group_of(held.note));
    next_event_ = cue.next_event;
    next_note_ = cue.next_note;
  }

  void send_due_events() {
    if (!std::exchange(started_, true)) synthesiser_->reset();
    if (frame_ == 0) take_up(start_);
    while (next_due_frame() <= frame_) {
      if (at_seam()) {
        origin_ -= sequence_->loop_end - sequence_->loop_start;
        synthesiser_->release_all();
        take_up(seam_);
      } else {
        send(sequence_->events[next_event_++]);
      }
    }
    if (!std::exchange(volumes_stale_, false)) return;
    for (int channel = 0; channel < channels(); ++channel) send_volume(channel);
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
  bool started_ = false, volumes_stale_ = false;
  int master_volume_ = initial_value(Kind::control, 0, cc::master_volume);
  std::array<int, midi_channels> volumes_{};
};

/// On average, counting a little for each note's release.
std::int64_t notes_at_once(const Song& song) {
  SongTime sum{};
  for (const Note& note : song.notes) sum += std::min<SongTime>(note.length, 4s) + 300ms;
  return sum / std::max<SongTime>(song.length, 1s);
}

/// Played as much faster as its rate is lower, the song keeps its time.
class MidiSkimmer final : public Skimmer {
 public:
  MidiSkimmer(const Song& song, const std::shared_ptr<Synthesiser>& synthesiser)
      : cues_(song),
        player_(song, {.speed_percent = 100 * sample_rate / Synthesiser::sketch_rate}, synthesiser) {
    // Two voices a note leave out only the faint tails, which are most of the work. A crowded song gets more
    // voices and fewer excerpts.
    constexpr int fewest_voices = 48;
    const int voices =
        std::clamp<std::int64_t>(2 * notes_at_once(song), fewest_voices, Synthesiser::max_voices);
    synthesiser->limit_voices(voices);
    sampling_.excerpts = sampling_.excerpts * fewest_voices / voices;
  }

  Sampling sampling() const override { return sampling_; }

  void listen(SongTime from, std::span<float> stereo) override {
    player_.jump(from, cues_.cue_at(from));
    player_.render(stereo, unit_gains, unit_gains);
  }

 private:
  Sampling sampling_{.rate = Synthesiser::sketch_rate};
  CueFinder cues_;
  MidiPlayer player_;
};

}  // namespace

std::unique_ptr<Player> make_midi_player(const Song& song, const PlayerOptions& options,
                                         std::shared_ptr<Synthesiser> synthesiser) {
  return std::make_unique<MidiPlayer>(song, options, std::move(synthesiser));
}

std::unique_ptr<Skimmer> skim_midi(const Song& song, const std::shared_ptr<Synthesiser>& synthesiser) {
  return std::make_unique<MidiSkimmer>(song, synthesiser);
}

}  // namespace rb

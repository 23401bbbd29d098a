#include "shell/soundtrack.hpp"

#include <utility>

namespace game {
namespace {

// Each featured part has the group of its place in Outline::parts.
constexpr int other_parts = max_featured_parts;
constexpr int tune = other_parts + 1;

constexpr float background_gain = 0.63F;  // -4 dB.
constexpr float dropped_gain = 0.126F;    // -18 dB.
constexpr SongTime drop_time = 30ms;
constexpr SongTime return_time = 4ms;
constexpr SongTime focus_time = 120ms;
// Longer than a frame and an audio buffer together.
constexpr SongTime schedule_lead = 150ms;

std::vector<std::uint8_t> note_groups(const rb::Song& song, const Outline& outline) {
  std::vector<std::uint8_t> of_part(song.parts.size(), other_parts);
  for (std::size_t place = 0; place < outline.parts.size(); ++place) of_part[outline.parts[place]] = place;
  const std::vector<bool> in_tune = tune_notes(song, outline.chart);
  std::vector<std::uint8_t> groups(song.notes.size());
  for (std::size_t i = 0; i < groups.size(); ++i) groups[i] = in_tune[i] ? tune : of_part[song.notes[i].part];
  return groups;
}

}  // namespace

Soundtrack::Soundtrack(Speakers& speakers, const Mode& mode, const Settings& settings, bool hits_on_notes)
    : settings_(settings), hits_on_notes_(hits_on_notes), mixer_(speakers.mixer) {
  std::vector<std::string_view> names{"hit",   "perfect", "miss",  "stray", "crash",
                                      "bonus", "leap",    "count", "clear", "fail"};
  if (!mode.hit_sound.empty()) names[hit] = names[perfect] = mode.hit_sound;
  names.insert(names.end(), mode.sounds.begin(), mode.sounds.end());
  for (const std::string_view name : names) sounds_.push_back(&speakers.sound(name));
  mixer_.set_music_volume(share(settings.music_volume));
}

void Soundtrack::start(const rb::Song& song, const Playthrough& game, SongTime from, int speed_percent) {
  const bool is_map = game.outline().is_map();
  mixer_.play(song, {.groups = is_map ? std::vector<std::uint8_t>() : note_groups(song, game.outline()),
                     .from = from,
                     .speed_percent = speed_percent,
                     .loop = is_map,
                     .soundfont = settings_.soundfont});
  for (int group = 0; group < tune; ++group) mixer_.set_group_gain(group, background_gain);
  scheduled_ = from;
  missing_ = ended_ = false;
  with_tune_ = true;
}

void Soundtrack::skip_to(SongTime time) {
  mixer_.seek(time);
  scheduled_ = time;
}

void Soundtrack::play(int effect, std::optional<SongTime> at) {
  const bool is_hit = effect == hit || effect == perfect;
  mixer_.play_effect(*sounds_[effect], share(is_hit ? settings_.hit_volume : settings_.effect_volume), at);
}

void Soundtrack::set_tune_gain(SongTime ramp) {
  mixer_.set_group_gain(tune, (with_tune_ ? 1 : background_gain) * (missing_ ? dropped_gain : 1), ramp);
}

void Soundtrack::answer(const Event& event) {
  using Kind = Event::Kind;
  switch (event.kind) {
    case Kind::hit:
      if (!hits_on_notes_) play(event.grade == Grade::perfect ? perfect : hit, {});
      if (std::exchange(missing_, false)) set_tune_gain(return_time);
      break;
    case Kind::miss:
      if (std::exchange(missing_, true)) break;
      play(miss, {});
      set_tune_gain(drop_time);
      break;
    case Kind::visit:
    case Kind::carry:
      with_tune_ = event.kind == Kind::carry;
      set_tune_gain(focus_time);
      for (int group = 0; group < other_parts; ++group) {
        mixer_.set_group_gain(group, group == event.index ? 1 : background_gain, focus_time);
      }
      break;
    case Kind::stray: play(stray, {}); break;
    case Kind::hurt: play(crash, {}); break;
    case Kind::bonus: play(bonus, {}); break;
    case Kind::leap: play(leap, {}); break;
    case Kind::sound: play(effect_count + event.index, {}); break;
    case Kind::regrade:
    case Kind::hold: break;
  }
}

void Soundtrack::schedule_ahead(const Playthrough& game, SongTime heard) {
  const SongTime from = std::exchange(scheduled_, std::max(scheduled_, heard + schedule_lead));
  const SongTime count_end = game.outline().is_map() ? 0s : game.outline().start() + count_in;
  for (SongTime time = game.outline().start(); time < count_end; time += 1s) {
    if (time >= from && time < scheduled_) play(count, time);
  }
  if (!hits_on_notes_ || missing_) return;
  const int end = game.judge().first_from(scheduled_);
  for (int target = game.judge().first_from(from); target < end; ++target) {
    play(hit, game.outline().chart.targets[target].time);
  }
}

void Soundtrack::follow(const Playthrough& game, SongTime heard) {
  for (const Event& event : game.judge().events()) answer(event);
  if (!game.over()) {
    schedule_ahead(game, heard);
  } else if (!std::exchange(ended_, true) && !game.forgiving()) {
    play(game.cleared() ? clear : fail, {});
    for (int group = 0; group <= tune && game.failed(); ++group) mixer_.set_group_gain(group, 0, 600ms);
  }
}

}  // namespace game

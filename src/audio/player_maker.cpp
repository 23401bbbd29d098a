#include "audio/player_maker.hpp"

#include <algorithm>

#include "audio/midi_player.hpp"
#include "audio/tracker_players.hpp"

namespace rb {
namespace {

bool is_midi(const Song& song) {
  return std::holds_alternative<std::shared_ptr<const MidiSequence>>(song.source);
}

void check(const Song& song, const PlayerOptions& options) {
  if (std::visit([](const auto& source) { return !source; }, song.source)) {
    throw Error("only a song from read_song can be played");
  }
  if (options.speed_percent < 50 || options.speed_percent > 150)
    throw Error("the speed must be from 50% to 150%");
  const bool each_has_one = options.groups.empty() || options.groups.size() == song.notes.size();
  if (!each_has_one ||
      std::ranges::any_of(options.groups, [](int group) { return group >= max_note_groups; })) {
    throw Error("each of the song's notes needs a group from 0 to 15");
  }
}

}  // namespace

int PlayerMaker::rate(const Song& song) const {
  return is_midi(song) ? sample_rate / midi_rate_divisor_ : sample_rate;
}

std::unique_ptr<Player> PlayerMaker::make(const Song& song, PlayerOptions options) {
  check(song, options);
  options.from = std::max(options.from, SongTime{});
  if (std::holds_alternative<std::shared_ptr<const Module>>(song.source))
    return make_module_player(song, options);
  if (!is_midi(song)) return make_foreign_player(song, options);
  if (!synthesiser_ || options.soundfont != soundfont_) {
    synthesiser_ = load_synthesiser(options.soundfont, rate(song));
    soundfont_ = options.soundfont;
  }
  options.speed_percent *= midi_rate_divisor_;
  return make_midi_player(song, options, synthesiser_);
}

std::unique_ptr<Player> make_player(const Song& song, const PlayerOptions& options) {
  return PlayerMaker().make(song, options);
}

}  // namespace rb

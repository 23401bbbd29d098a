#include "audio/player_maker.hpp"

#include <algorithm>

#include "audio/midi_player.hpp"
#include "audio/tracker_players.hpp"

namespace rb {
namespace {

template <class Source>
bool comes_from(const Song& song) {
  return std::holds_alternative<std::shared_ptr<const Source>>(song.source);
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

const std::shared_ptr<Synthesiser>& KeptSynthesiser::with(const std::string& soundfont) {
  if (coming_soundfont_ != soundfont) coming_ = {};  // This waits for its thread.
  if (!synthesiser_ || soundfont != soundfont_) {
    synthesiser_ = coming_.valid() ? coming_.get() : load_synthesiser(soundfont, rate_);
    soundfont_ = soundfont;
  }
  return synthesiser_;
}

bool KeptSynthesiser::prepare(const std::string& soundfont) {
  if (synthesiser_ && soundfont == soundfont_) return true;
  if (!coming_.valid() || coming_soundfont_ != soundfont) {
    coming_ = {};
    coming_soundfont_ = soundfont;
    coming_ = std::async(std::launch::async, load_synthesiser, soundfont, rate_);
  }
  return coming_.wait_for(0s) == std::future_status::ready;
}

std::unique_ptr<Player> PlayerMaker::make(const Song& song, PlayerOptions options) {
  check(song, options);
  options.from = std::max(options.from, SongTime{});
  if (comes_from<Module>(song)) return make_module_player(song, options);
  if (comes_from<ForeignModule>(song)) return make_foreign_player(song, options);
  return make_midi_player(song, options, for_players_.with(options.soundfont));
}

std::unique_ptr<Skimmer> PlayerMaker::skim(const Song& song, const std::string& soundfont) {
  if (comes_from<Module>(song)) return skim_module(song);
  if (comes_from<ForeignModule>(song)) return skim_foreign(song);
  return skim_midi(song, for_skimmers_.with(soundfont));
}

std::unique_ptr<Player> make_player(const Song& song, const PlayerOptions& options) {
  return PlayerMaker().make(song, options);
}

}  // namespace rb

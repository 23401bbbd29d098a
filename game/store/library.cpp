#include "store/library.hpp"

#include <algorithm>
#include <utility>

#include "rasterbeat/core/text.hpp"
#include "store/scanner.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;

Score score_of(const Replay& game) {
  const Tally& tally = game.tally;
  return {tally.score, tally.accuracy(), tally.best_combo, tally.rank(), game.cleared};
}

char better_rank(char one, char other) {
  constexpr std::string_view from_best = "SABCDF";
  return from_best.find(other) < from_best.find(one) ? other : one;
}

// A pasted address often brings white space along. In a path it may be meant.
std::string tidied(const std::string& place) {
  const std::string trimmed = rb::trimmed(place);
  return rb::is_url(trimmed) ? trimmed : place;
}

}  // namespace

struct Library::State {
  Database database;
  std::map<ScoreKey, Score> scores;
  std::map<ScoreKey, std::vector<std::uint8_t>> unsaved_replays;
  std::set<SongId> favourites;
  std::shared_ptr<Catalogue> catalogue;
  std::vector<Place> places;
  ScanProgress progress;
  News news;
  std::optional<Scanner> scanner;  // Last, so that it stops before the rest goes.

  explicit State(const fs::path& folder) : database(folder) {
    Stored stored;
    attempt([&] { database.load(stored); });
    scores = std::move(stored.scores);
    favourites = std::move(stored.favourites);
    scanner.emplace(database, stored, fs::absolute(folder) / "downloads",
                    [this](ScanUpdate& update) { take(update); });
    ScanUpdate first = scanner->first_update();
    take(first);
    news.songs_changed = false;
  }

  void attempt(auto work) {
    try {
      work();
    } catch (const rb::Error& error) {
      news.notices.emplace_back(error.what());
    }
  }

  void take(ScanUpdate& update) {
    progress = scanner->busy() ? std::move(update.progress) : ScanProgress();
    std::ranges::copy(update.news.added, std::back_inserter(news.added));
    std::ranges::move(update.news.notices, std::back_inserter(news.notices));
    if (!update.catalogue) return;
    catalogue = std::move(update.catalogue);
    places = std::move(update.places);
    news.songs_changed = true;
    for (const SongId song : favourites) show_favourite(song, true);
    for (const auto& entry : scores) show_rank(entry.first.song, entry.second);
  }

  void show_favourite(SongId song, bool favourite) const {
    if (SongCard* card = catalogue->card(song)) card->favourite = favourite;
  }

  void show_rank(SongId song, const Score& score) const {
    if (SongCard* card = catalogue->card(song); card != nullptr && score.cleared)
      card->best_rank = better_rank(card->best_rank, score.rank);
  }

  void show_ranks(SongId song) const {
    if (SongCard* card = catalogue->card(song)) card->best_rank = 0;
    for (auto entry = scores.lower_bound({song}); entry != scores.end() && entry->first.song == song; ++entry)
      show_rank(song, entry->second);
  }

  // Those that failed before get another try, since a full disk may have been cleared.
  void save_scores() {
    while (!unsaved_replays.empty()) {
      const auto& [key, replay] = *unsaved_replays.begin();
      if (const std::optional<Score> better = database.put_score(key, scores[key], replay)) {
        scores[key] = *better;
        show_ranks(key.song);
      }
      unsaved_replays.erase(unsaved_replays.begin());
    }
  }
};

Library::Library(const fs::path& folder) : state_(std::make_unique<State>(folder)) {}

Library::~Library() {
  state_->attempt([&] { state_->save_scores(); });
}

void Library::add(const std::string& place) {
  if (place.empty()) return;
  state_->scanner->add(tidied(place));
  state_->progress.busy = true;
}

void Library::rescan() {
  state_->scanner->rescan();
  state_->progress.busy = true;
}

void Library::cancel() { state_->scanner->cancel(); }

std::vector<std::string> Library::places() const {
  std::vector<std::string> names;
  names.reserve(state_->places.size());
  for (const Place& place : state_->places) names.push_back(rb::printable(place.name()));
  return names;
}

void Library::forget(int place) {
  if (place < 0 || place >= std::ssize(state_->places)) return;
  state_->scanner->forget(state_->places[place]);
  state_->places.erase(state_->places.begin() + place);
  state_->progress.busy = true;
}

Library::News Library::poll() {
  state_->scanner->poll();
  return std::exchange(state_->news, {});
}

std::span<const SongCard> Library::songs() const { return state_->catalogue->songs(); }

const ScanProgress& Library::progress() const { return state_->progress; }

std::span<const Unreadable> Library::unreadable() const { return state_->catalogue->unreadable(); }

std::vector<int> Library::find(std::string_view words, SongOrder order) const {
  return state_->catalogue->find(words, order);
}

rb::Song Library::open(SongId song, rb::Arrangement arrangement) const {
  return state_->catalogue->open(song, arrangement);
}

void Library::set_favourite(SongId song, bool favourite) {
  if (favourite) {
    state_->favourites.insert(song);
  } else {
    state_->favourites.erase(song);
  }
  state_->show_favourite(song, favourite);
  state_->attempt([&] { state_->database.put_favourite(song, favourite); });
}

std::optional<Score> Library::best(const ScoreKey& key) const {
  const auto found = state_->scores.find(key);
  return found == state_->scores.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Replay> Library::best_replay(const ScoreKey& key) {
  std::optional<Replay> replay;
  state_->attempt([&] {
    const auto unsaved = state_->unsaved_replays.find(key);
    const std::vector<std::uint8_t> bytes =
        unsaved != state_->unsaved_replays.end() ? unsaved->second : state_->database.load_replay(key);
    if (!bytes.empty()) replay = decode_replay(bytes, "the best game");
  });
  return replay;
}

bool Library::offer(const ScoreKey& key, const Replay& game) {
  const Score score = score_of(game);
  if (const std::optional<Score> before = best(key); before && !score.beats(*before)) return false;
  Replay replay = game;
  replay.song_hash = key.song.hash;
  replay.dialect = key.song.dialect;
  state_->unsaved_replays[key] = encode_replay(replay);
  state_->scores[key] = score;
  state_->show_ranks(key.song);
  state_->attempt([&] { state_->save_scores(); });
  return !state_->scores[key].beats(score);
}

}  // namespace game

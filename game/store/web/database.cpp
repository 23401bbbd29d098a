// Each record is a JSON file, which web/src/storage.ts copies to IndexedDB. A tab reads the store only when
// it starts, so a score's file is named after the score too: one tab never overwrites another's better one.
#include "store/database.hpp"

#include <emscripten/val.h>
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "rasterbeat/core/hash.hpp"
#include "rasterbeat/io/file.hpp"
#include "store/folders.hpp"

template <>
struct nlohmann::adl_serializer<rb::SongTime> {
  static void to_json(json& to, rb::SongTime time) { to = time.count(); }
  static void from_json(const json& from, rb::SongTime& time) {
    time = rb::SongTime(from.get<std::int64_t>());
  }
};

namespace game {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SongId, hash, dialect)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SongCard::Slice, energy, pitch)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SongCard, id, title, format, length, rating, shape)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Score, points, accuracy, best_combo, rank, cleared)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Place, path, url)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, member, cause, card)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KnownFile, place, stamp, found, findings)

namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::size_t max_record_bytes = std::size_t{64} << 20;
constexpr int follows_the_tune = -1;

json json_of(const ScoreKey& key) {
  return {{"song", key.song},
          {"mode", key.mode},
          {"difficulty", key.difficulty},
          {"part", key.part.value_or(follows_the_tune)}};
}

ScoreKey key_from(const json& key) {
  const int part = key.at("part");
  return {key.at("song"), key.at("mode"), key.at("difficulty"),
          part == follows_the_tune ? std::nullopt : std::optional(part)};
}

json score_record(const ScoreKey& key, const Score& score) {
  return {{"key", json_of(key)}, {"score", score}};
}

std::string text_of(const json& record) {
  return record.dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace

struct Database::State {
  fs::path folder;
  std::map<ScoreKey, Score> scores;

  fs::path path(const char* table, const json& key) const {
    return folder / table / fmt::format("{:016x}", rb::hash_bytes(rb::as_bytes(text_of(key))));
  }
  void put(const char* table, const json& key, const json& record) const {
    write_stored(path(table, key), rb::as_bytes(text_of(record)));
  }
  void drop(const char* table, const json& key) const { fs::remove(path(table, key)); }

  /// Passes over the records that cannot be read, and returns how many they were.
  int read(const char* table, const std::function<void(const json&)>& take) const {
    int damaged = 0;
    std::error_code no_records;
    for (const fs::path& file : fs::directory_iterator(folder / table, no_records)) {
      try {
        take(json::parse(rb::read_file(file, max_record_bytes)));
      } catch (const json::exception&) {
        ++damaged;
      }
    }
    return damaged;
  }
};

// The number is the format's version. Another version's records are never touched.
Database::Database(const fs::path& folder) : state_(std::make_unique<State>(folder / "web-1")) {}

Database::~Database() = default;

void Database::load(Stored& stored) {
  int damaged = state_->read("scores", [&](const json& record) {
    const Score score = record.at("score");
    Score& best = stored.scores.try_emplace(key_from(record.at("key")), score).first->second;
    if (score.beats(best)) best = score;
  });
  state_->scores = stored.scores;
  damaged +=
      state_->read("favourites", [&](const json& song) { stored.favourites.insert(song.get<SongId>()); });
  damaged += state_->read("places", [&](const json& place) { stored.places.push_back(place); });
  damaged += state_->read("files", [&](const json& file) {
    stored.files.push_back(std::make_shared<const KnownFile>(file.get<KnownFile>()));
  });
  if (damaged > 0)
    throw rb::Error(fmt::format("{} of the stored records are damaged, and are passed over", damaged));
}

std::vector<std::uint8_t> Database::load_replay(const ScoreKey& key) {
  const auto best = state_->scores.find(key);
  if (best == state_->scores.end()) return {};
  return read_stored(state_->path("replays", score_record(key, best->second)), max_record_bytes)
      .value_or(std::vector<std::uint8_t>());
}

void Database::put_files(const FileChanges& changes) {
  // A page cannot go back to where a file came from, so it keeps a copy for as long as the song is listed.
  const emscripten::val host = emscripten::val::module_property("host");
  for (const Place& place : changes.places) {
    host.call<void>("keep", place.path);
    state_->put("places", place.path, place);
  }
  for (const std::string& path : changes.forgotten) {
    state_->drop("places", path);
    host.call<void>("discard", path);
  }
  for (const std::string& path : changes.gone) state_->drop("files", path);
  for (const auto& file : changes.read) state_->put("files", file->place.path, *file);
}

void Database::put_favourite(SongId song, bool favourite) {
  favourite ? state_->put("favourites", song, song) : state_->drop("favourites", song);
}

std::optional<Score> Database::put_score(const ScoreKey& key, const Score& score, rb::Bytes replay) {
  const auto best = state_->scores.find(key);
  if (best != state_->scores.end() && !score.beats(best->second)) return best->second;
  const json record = score_record(key, score);
  write_stored(state_->path("replays", record), replay);
  state_->put("scores", record, record);
  if (best != state_->scores.end()) {
    for (const char* table : {"scores", "replays"}) state_->drop(table, score_record(key, best->second));
  }
  state_->scores[key] = score;
  return std::nullopt;
}

}  // namespace game

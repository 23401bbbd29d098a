#include "store/database.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <mutex>

#include "rasterbeat/core/text.hpp"
#include "store/sqlite.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;
using sqlite::Connection, sqlite::Statement;

// Any change to the tables is a new format version, with a migration.
constexpr int format_version = 1;
constexpr int application_id = 0x52426C62;
constexpr int follows_the_tune = -1;

constexpr const char* score_tables = R"(
  CREATE TABLE scores(hash INTEGER, dialect INTEGER, mode TEXT, difficulty INTEGER, part INTEGER,
                      points INTEGER, accuracy INTEGER, combo INTEGER, rank TEXT, cleared INTEGER, replay BLOB,
                      UNIQUE(hash, dialect, mode, difficulty, part));
  CREATE TABLE favourites(hash INTEGER, dialect INTEGER, PRIMARY KEY(hash, dialect)) WITHOUT ROWID;)";

// Paths are blobs, because a file's name may be any bytes.
constexpr const char* song_tables = R"(
  CREATE TABLE places(path BLOB PRIMARY KEY, url BLOB) WITHOUT ROWID;
  CREATE TABLE files(id INTEGER PRIMARY KEY, path BLOB UNIQUE, url BLOB, stamp INTEGER, found INTEGER);
  CREATE TABLE findings(file INTEGER, position INTEGER, member BLOB, cause TEXT, hash INTEGER, dialect INTEGER,
                        title TEXT, format TEXT, length INTEGER, rating INTEGER, shape BLOB,
                        PRIMARY KEY(file, position)) WITHOUT ROWID;)";

sqlite::Failure damage(std::string_view detail) { return {SQLITE_CORRUPT, detail}; }

// One SQLite file, which is made on the first write and never written once it is found damaged or newer.
class StoreFile {
 public:
  using Work = std::function<void(const Connection&)>;

  StoreFile(const fs::path& path, const char* tables) : path_(fs::absolute(path)), tables_(tables) {}

  void read(const Work& work) {
    if (std::error_code unreachable; fs::exists(path_, unreachable)) transact(false, work);
  }

  void write(const Work& work) { transact(true, work); }

 private:
  void transact(bool writes, const Work& work) {
    const std::lock_guard lock(mutex_);
    if (writes && !refusal_.empty()) throw rb::Error(path_.string(), refusal_);
    try {
      const Connection& connection = connect();
      const sqlite::Transaction transaction(connection, writes);
      if (is_blank(connection)) {
        if (!writes) return;
        connection.run(tables_);
        connection.run(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id,
                                   format_version)
                           .c_str());
      }
      // Reading comes first, so that a damaged file still gives what it can.
      if (!writes) work(connection);
      check_once(connection);
      if (writes) work(connection);
      transaction.commit();
    } catch (const sqlite::Failure& failure) {
      // Our statements are right, so a plain error means that the tables are not ours.
      if (failure.code != SQLITE_CORRUPT && failure.code != SQLITE_NOTADB && failure.code != SQLITE_ERROR) {
        throw rb::Error(path_.string(),
                        fmt::format("cannot be {}: {}", writes ? "written" : "read", failure.what()));
      }
      refuse("is damaged");
    }
  }

  const Connection& connect() {
    if (!connection_) {
      std::error_code reported_on_opening;
      // SQLite takes a file of one byte for an empty one.
      if (fs::file_size(path_, reported_on_opening) == 1) throw damage("cut short");
      fs::create_directories(path_.parent_path(), reported_on_opening);
      Connection connection(path_);
      // A commit is the deletion of the journal. Only EXTRA waits until that has reached the disk.
      connection.run("PRAGMA synchronous = EXTRA");
      connection_ = std::move(connection);
    }
    return *connection_;
  }

  // Asked in every transaction, since a newer copy of the game may have moved the file on meanwhile.
  bool is_blank(const Connection& connection) {
    const auto ask = [&](const char* sql) {
      Statement question(connection, sql);
      return question.run() ? question.number(0) : 0;
    };
    const std::int64_t application = ask("PRAGMA application_id"), version = ask("PRAGMA user_version");
    if (application == 0 && version == 0 && ask("SELECT count(*) FROM sqlite_master") == 0) return true;
    if (application == application_id && version > format_version) refuse("is from a newer Rasterbeat");
    if (application != application_id || version != format_version) throw damage("not our file");
    return false;
  }

  void check_once(const Connection& connection) {
    if (checked_ || !refusal_.empty()) return;
    Statement check(connection, "PRAGMA integrity_check(1)");
    if (!check.run() || check.text(0) != "ok") throw damage(check.text(0));
    checked_ = true;
  }

  [[noreturn]] void refuse(std::string_view state) {
    refusal_ = fmt::format("this file {}, so it is left as it is and nothing is saved to it", state);
    throw rb::Error(path_.string(), refusal_);
  }

  fs::path path_;
  const char* tables_;
  std::mutex mutex_;
  std::optional<Connection> connection_;
  std::string refusal_;
  bool checked_ = false;
};

int within(std::int64_t value, int lowest, int highest) {
  if (value < lowest || value > highest) throw damage("a value is out of range");
  return static_cast<int>(value);
}

SongId song_at(const Statement& row, int column) {
  const int dialect = within(row.number(column + 1), 0, static_cast<int>(rb::Dialect::hss));
  return {static_cast<std::uint64_t>(row.number(column)), static_cast<rb::Dialect>(dialect)};
}

Score score_at(const Statement& row, int column) {
  const std::string rank = row.text(column + 3);
  if (rank.size() != 1 || rank[0] < 'A' || rank[0] > 'Z') throw damage("a rank is no letter");
  return {row.number(column), within(row.number(column + 1), 0, 10'000),
          within(row.number(column + 2), 0, INT32_MAX), rank[0], row.number(column + 4) != 0};
}

Finding finding_at(const Statement& row, int column) {
  Finding finding{row.text(column), rb::printable(row.text(column + 1))};
  SongCard& card = finding.card;
  card.id = song_at(row, column + 2);
  card.title = rb::printable(row.text(column + 4));
  card.format = rb::printable(row.text(column + 5));
  card.length = SongTime{within(row.number(column + 6), 0, INT32_MAX)};
  card.rating = within(row.number(column + 7), 1, 10);
  const rb::Bytes shape = row.bytes(column + 8);
  if (shape.size() != sizeof card.shape) throw damage("a shape has the wrong size");
  for (std::size_t i = 0; i < card.shape.size(); ++i) card.shape[i] = {shape[2 * i], shape[2 * i + 1]};
  return finding;
}

// The key is the first five parameters.
bool run_on(Statement& statement, const ScoreKey& key, const auto&... more) {
  return statement.run(key.song.hash, static_cast<int>(key.song.dialect), key.mode,
                       static_cast<int>(key.difficulty), key.part.value_or(follows_the_tune), more...);
}

Statement select_by_key(const Connection& connection, std::string_view columns) {
  const std::string sql = fmt::format(
      "SELECT {} FROM scores WHERE (hash, dialect, mode, difficulty, part) = (?, ?, ?, ?, ?)", columns);
  return {connection, sql.c_str()};
}

void load_scores(const Connection& connection, Stored& stored) {
  Statement score(connection,
                  "SELECT hash, dialect, mode, difficulty, part, points, accuracy, combo, rank, cleared "
                  "FROM scores");
  for (bool more = score.run(); more; more = score.next()) {
    const int difficulty = within(score.number(3), 0, static_cast<int>(Difficulty::expert));
    ScoreKey key{song_at(score, 0), score.text(2), static_cast<Difficulty>(difficulty)};
    if (score.number(4) != follows_the_tune) key.part = within(score.number(4), 0, INT32_MAX);
    stored.scores.emplace(std::move(key), score_at(score, 5));
  }
  Statement favourite(connection, "SELECT hash, dialect FROM favourites");
  for (bool more = favourite.run(); more; more = favourite.next())
    stored.favourites.insert(song_at(favourite, 0));
}

void load_songs(const Connection& connection, Stored& stored) {
  Statement place(connection, "SELECT path, url FROM places");
  for (bool more = place.run(); more; more = place.next())
    stored.places.push_back({place.text(0), place.text(1)});

  // Both come in the order of the files, so one pass joins them.
  Statement file(connection, "SELECT id, path, url, stamp, found FROM files ORDER BY id");
  Statement finding(connection,
                    "SELECT file, member, cause, hash, dialect, title, format, length, rating, shape "
                    "FROM findings ORDER BY file, position");
  bool more_findings = finding.run();
  for (bool more = file.run(); more; more = file.next()) {
    KnownFile known{{file.text(1), file.text(2)}, static_cast<std::uint64_t>(file.number(3)), file.number(4)};
    for (; more_findings && finding.number(0) == file.number(0); more_findings = finding.next())
      known.findings.push_back(finding_at(finding, 1));
    stored.files.push_back(std::make_shared<const KnownFile>(std::move(known)));
  }
  if (more_findings) throw damage("a song has no file");
}

void store_files(const Connection& connection, const FileChanges& changes) {
  using rb::as_bytes;
  Statement put_place(connection, "REPLACE INTO places VALUES(?, ?)");
  Statement drop_place(connection, "DELETE FROM places WHERE path = ?");
  for (const Place& place : changes.places) put_place.run(as_bytes(place.path), as_bytes(place.url));
  for (const std::string& path : changes.forgotten) drop_place.run(as_bytes(path));

  Statement drop_findings(connection,
                          "DELETE FROM findings WHERE file = (SELECT id FROM files WHERE path = ?)");
  Statement drop_file(connection, "DELETE FROM files WHERE path = ?");
  const auto drop = [&](const std::string& path) {
    drop_findings.run(as_bytes(path));
    drop_file.run(as_bytes(path));
  };
  std::ranges::for_each(changes.gone, drop);

  Statement put_file(connection, "INSERT INTO files VALUES(NULL, ?, ?, ?, ?)");
  Statement put_finding(connection, "INSERT INTO findings VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (const auto& file : changes.read) {
    drop(file->place.path);
    put_file.run(as_bytes(file->place.path), as_bytes(file->place.url), file->stamp, file->found);
    const std::int64_t id = sqlite3_last_insert_rowid(connection.get());
    for (int position = 0; const auto& [member, cause, card] : file->findings) {
      const rb::Bytes shape(reinterpret_cast<const std::uint8_t*>(&card.shape), sizeof card.shape);
      put_finding.run(id, position++, as_bytes(member), cause, card.id.hash,
                      static_cast<int>(card.id.dialect), card.title, card.format, card.length.count(),
                      card.rating, shape);
    }
  }
}

}  // namespace

// Two files, so that a scan never holds up a score, and damage to the list of songs never costs one.
struct Database::State {
  explicit State(const fs::path& folder)
      : scores(folder / "scores.sqlite", score_tables), songs(folder / "songs.sqlite", song_tables) {}

  StoreFile scores, songs;
};

Database::Database(const fs::path& folder) : state_(std::make_unique<State>(folder)) {}

Database::~Database() = default;

void Database::load(Stored& stored) {
  std::string failures;
  const auto attempt = [&](StoreFile& file, auto load_into) {
    try {
      file.read([&](const Connection& connection) { load_into(connection, stored); });
    } catch (const rb::Error& error) {
      failures += fmt::format("{}{}", failures.empty() ? "" : "; ", error.what());
    }
  };
  attempt(state_->scores, load_scores);
  attempt(state_->songs, load_songs);
  if (!failures.empty()) throw rb::Error(failures);
}

std::vector<std::uint8_t> Database::load_replay(const ScoreKey& key) {
  std::vector<std::uint8_t> replay;
  state_->scores.read([&](const Connection& connection) {
    Statement select = select_by_key(connection, "replay");
    if (!run_on(select, key)) return;
    const rb::Bytes bytes = select.bytes(0);
    replay.assign(bytes.begin(), bytes.end());
  });
  return replay;
}

void Database::put_files(const FileChanges& changes) {
  state_->songs.write([&](const Connection& connection) { store_files(connection, changes); });
}

void Database::put_favourite(SongId song, bool favourite) {
  state_->scores.write([&](const Connection& connection) {
    Statement(connection, favourite ? "REPLACE INTO favourites VALUES(?, ?)"
                                    : "DELETE FROM favourites WHERE (hash, dialect) = (?, ?)")
        .run(song.hash, static_cast<int>(song.dialect));
  });
}

std::optional<Score> Database::put_score(const ScoreKey& key, const Score& score, rb::Bytes replay) {
  std::optional<Score> better;
  state_->scores.write([&](const Connection& connection) {
    if (Statement select = select_by_key(connection, "points, accuracy, combo, rank, cleared");
        run_on(select, key) && !score.beats(score_at(select, 0))) {
      better = score_at(select, 0);
      return;
    }
    Statement put(connection, "REPLACE INTO scores VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    run_on(put, key, score.points, score.accuracy, score.best_combo, std::string(1, score.rank),
           score.cleared, replay);
  });
  return better;
}

}  // namespace game

#pragma once

#include <sqlite3.h>

#include <cstring>
#include <filesystem>
#include <memory>
#include <string>

#include "rasterbeat/core/bytes.hpp"

// SQLite's calls with their errors thrown. Values are always bound, never pasted into a statement.
namespace game::sqlite {

struct Failure : rb::Error {
  Failure(int result, std::string_view cause) : Error(cause), code(result) {}
  int code;
};

inline int check(sqlite3* connection, int result) {
  if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return result;
  // The system's own words say more than "disk I/O error".
  const int system =
      result == SQLITE_IOERR || result == SQLITE_CANTOPEN ? sqlite3_system_errno(connection) : 0;
  throw Failure(result, system != 0 ? std::strerror(system) : sqlite3_errmsg(connection));
}

class Connection {
 public:
  /// `path` must be absolute, or it could be taken for a URI.
  explicit Connection(const std::filesystem::path& path) {
    constexpr int wait_for_other_copies_ms = 5000;
    sqlite3* opened = nullptr;
    const int result =
        sqlite3_open_v2(path.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
    handle_.reset(opened);  // Even a failure has to be closed.
    check(opened, result);
    sqlite3_busy_timeout(opened, wait_for_other_copies_ms);
    // Closing would otherwise write to a newer file that keeps a write-ahead log.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  }

  sqlite3* get() const { return handle_.get(); }
  void run(const char* sql) const { check(get(), sqlite3_exec(get(), sql, nullptr, nullptr, nullptr)); }

 private:
  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_{nullptr, sqlite3_close};
};

class Statement {
 public:
  Statement(const Connection& connection, const char* sql) : connection_(connection.get()) {
    sqlite3_stmt* prepared = nullptr;
    check(connection_, sqlite3_prepare_v2(connection_, sql, -1, &prepared, nullptr));
    handle_.reset(prepared);
  }

  /// Starts anew with these parameters, and returns whether there is a first row.
  bool run(const auto&... values) {
    sqlite3_reset(handle_.get());
    [[maybe_unused]] int index = 0;
    (check(connection_, bind(++index, values)), ...);
    return next();
  }

  bool next() { return check(connection_, sqlite3_step(handle_.get())) == SQLITE_ROW; }

  std::int64_t number(int column) const { return sqlite3_column_int64(handle_.get(), column); }

  /// Until the next row. The bytes must be asked for before their count.
  rb::Bytes bytes(int column) const {
    const auto* data = static_cast<const std::uint8_t*>(sqlite3_column_blob(handle_.get(), column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
  }

  std::string text(int column) const { return std::string(rb::as_text(bytes(column))); }

 private:
  int bind(int index, std::int64_t number) { return sqlite3_bind_int64(handle_.get(), index, number); }

  int bind(int index, const std::string& text) {
    return sqlite3_bind_text64(handle_.get(), index, text.c_str(), text.size(), SQLITE_TRANSIENT,
                               SQLITE_UTF8);
  }

  // A null pointer would bind NULL.
  int bind(int index, rb::Bytes bytes) {
    if (bytes.empty()) return sqlite3_bind_zeroblob(handle_.get(), index, 0);
    return sqlite3_bind_blob64(handle_.get(), index, bytes.data(), bytes.size(), SQLITE_TRANSIENT);
  }

  sqlite3* connection_;
  std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> handle_{nullptr, sqlite3_finalize};
};

/// Rolls back unless it is committed.
class Transaction {
 public:
  /// One that writes takes its lock at once: SQLite does not wait to turn a reader into a writer.
  Transaction(const Connection& connection, bool writes) : connection_(connection) {
    connection.run(writes ? "BEGIN IMMEDIATE" : "BEGIN");
  }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  // Some errors, such as a full disk, have rolled back already.
  ~Transaction() {
    if (sqlite3_get_autocommit(connection_.get()) == 0)
      sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
  }

  void commit() const { connection_.run("COMMIT"); }

 private:
  const Connection& connection_;
};

}  // namespace game::sqlite

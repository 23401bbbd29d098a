#pragma once

#include <atomic>

#include "store/catalogue.hpp"
#include "store/scan.hpp"
#include "store/worker.hpp"

namespace game {

/// What the background has to tell.
struct ScanUpdate {
  ScanProgress progress;
  std::shared_ptr<Catalogue> catalogue;  ///< Only if it has changed.
  std::vector<Place> places;             ///< With the catalogue.
  Library::News news;
};

/// Runs scans in the background, saves what they find, and makes the catalogues. For one thread.
class Scanner {
 public:
  /// `database` must outlive it. Only `poll` calls `deliver`.
  Scanner(Database& database, const Stored& stored, std::filesystem::path downloads,
          std::function<void(ScanUpdate&)> deliver);

  /// Of what is stored, and the bundled songs. Call it before any scan.
  ScanUpdate first_update();

  void add(const std::string& place);
  void rescan();
  void forget(const Place& place);
  void cancel() { ++cancellations_; }

  void poll() { worker_.poll(); }
  bool busy() const { return unfinished_ > 0; }

 private:
  struct Job;

  void start(Scan scan);
  bool step(Job& job);
  void save(Job& job, Library::News& news);
  void list(ScanUpdate& update);

  Database& database_;
  const std::filesystem::path downloads_;
  const std::function<void(ScanUpdate&)> deliver_;
  const KnownFiles bundled_;
  int unfinished_ = 0;
  std::atomic<int> cancellations_ = 0, running_ = 0, undelivered_ = 0;

  // Only the worker's jobs touch these.
  Shelf shelf_;
  std::size_t saved_changes_ = 0, listed_changes_ = 0;

  Worker worker_;  // Last, so that it stops before the rest goes.
};

}  // namespace game

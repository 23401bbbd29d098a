#pragma once

#include <deque>

#include "rasterbeat/io/download.hpp"
#include "store/file_reading.hpp"
#include "store/shelf.hpp"

namespace game {

/// Brings a shelf up to date with the disk, in short steps. Several can take turns on one shelf.
class Scan {
 public:
  /// Of all the shelf's places. It drops the files that it does not come across.
  explicit Scan(Shelf& shelf) : shelf_(shelf) {}

  /// Of a new path or URL. A download is kept in `downloads`, under a name made from its content.
  Scan(Shelf& shelf, std::string place, std::filesystem::path downloads);

  /// Returns whether there is more to do. A download waits at most `patience` for its server.
  bool step(std::chrono::milliseconds patience);

  ScanProgress progress() const;

  /// Hands over the notices so far and, once a new place is done, its songs.
  Library::News take_news();

 private:
  void begin();
  void fetch(std::chrono::milliseconds patience);
  void visit(const Place& place);
  void walk();
  void fail(const Place& place, const std::string& cause);
  void read();
  void keep(KnownFile file);
  void count(const KnownFile& file);
  void finish_adding();
  void finish_rescan();

  Shelf& shelf_;
  std::string name_;  // What the player gave. Empty in a rescan.
  std::filesystem::path downloads_;
  bool begun_ = false, finished_ = false;
  Place added_;

  std::unique_ptr<rb::Download> download_;
  std::deque<std::string> folders_;  // The first is being listed.
  std::filesystem::directory_iterator listing_;
  std::set<std::string> seen_;  // Files, and folders by their real paths.
  std::deque<KnownFile> unread_;
  std::optional<FileReading> reading_;
  std::int64_t done_ = 0;

  KnownFiles known_before_;
  std::vector<SongId> songs_;
  std::optional<Unreadable> first_failure_;
  Library::News news_;
};

}  // namespace game

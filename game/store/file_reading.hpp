#pragma once

#include "store/database.hpp"
#include "store/song_file.hpp"

namespace game {

/// Finds out what a file holds, a song at a time. What cannot be read becomes a finding, never an exception.
class FileReading {
 public:
  /// `file` has no findings yet.
  explicit FileReading(KnownFile file);

  std::size_t songs_left() const { return songs_ ? songs_->members().size() - file_.findings.size() : 0; }
  void read_next();

  /// Of the song that is read next.
  std::string place() const;

  KnownFile take() { return std::move(file_); }

 private:
  KnownFile file_;
  std::optional<SongFile> songs_;
};

}  // namespace game

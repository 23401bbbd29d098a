#include "store/file_reading.hpp"

#include "store/song_card.hpp"

namespace game {

FileReading::FileReading(KnownFile file) : file_(std::move(file)) {
  try {
    songs_.emplace(file_.place.path, file_.place.name());
  } catch (const std::exception& error) {
    file_.findings.push_back({.cause = cause_of(error, file_.place.name())});
    file_.stamp = 0;  // The cause may pass while the file stays the same.
  }
}

std::string FileReading::place() const {
  return member_place(file_.place.name(), songs_left() > 0 ? songs_->members()[file_.findings.size()] : "");
}

void FileReading::read_next() {
  Finding finding{songs_->members()[file_.findings.size()]};
  try {
    finding.card = make_card(songs_->read(file_.findings.size()));
  } catch (const std::exception& error) {
    finding.cause = cause_of(error, place());
  }
  file_.findings.push_back(std::move(finding));
}

}  // namespace game

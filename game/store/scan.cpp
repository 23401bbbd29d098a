#include "store/scan.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "rasterbeat/core/text.hpp"
#include "store/folders.hpp"
#include "store/song_card.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;

constexpr int entries_in_a_step = 256;

// The time of the last change of status catches what copying tools hide by setting the other.
std::uint64_t stamp_of(const struct stat& status) {
  return rb::Hasher()
      .add(card_version, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
           status.st_ctim.tv_nsec)
      .value();
}

std::int64_t microseconds_now() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
}

}  // namespace

Scan::Scan(Shelf& shelf, std::string place, fs::path downloads)
    : shelf_(shelf), name_(std::move(place)), downloads_(std::move(downloads)) {}

bool Scan::step(std::chrono::milliseconds patience) try {
  if (!std::exchange(begun_, true)) {
    begin();
  } else if (download_) {
    fetch(patience);
  } else if (!folders_.empty()) {
    walk();
  } else if (reading_ || !unread_.empty()) {
    read();
  } else {
    name_.empty() ? finish_rescan() : finish_adding();
    finished_ = true;
  }
  return !finished_;
} catch (const std::exception& error) {
  news_.notices.push_back(rb::printable(error.what()));
  return false;
}

ScanProgress Scan::progress() const {
  if (download_) return {true, download_->received(), download_->expected(), rb::printable(name_)};
  if (!folders_.empty()) return {true, std::ssize(unread_), 0, rb::printable(folders_.front())};
  const auto left = static_cast<std::int64_t>(unread_.size() + (reading_ ? reading_->songs_left() : 0));
  const std::string next = reading_          ? reading_->place()
                           : unread_.empty() ? name_
                                             : unread_.front().place.name();
  return {true, done_, done_ + left, rb::printable(next)};
}

Library::News Scan::take_news() { return std::exchange(news_, {}); }

void Scan::begin() {
  if (name_.empty()) {
    known_before_ = shelf_.files();
    for (const auto& entry : shelf_.places()) visit(entry.second);
  } else if (rb::is_url(name_)) {
    download_ = std::make_unique<rb::Download>(name_);
  } else {
    std::error_code error;
    added_ = {fs::canonical(name_, error).string()};
    if (error) throw rb::Error(name_, error.message());
    visit(added_);
    // At once, so that a rescan finishes what quitting cuts off.
    if (!folders_.empty()) shelf_.remember(added_);
  }
}

void Scan::fetch(std::chrono::milliseconds patience) {
  if (!download_->advance(patience)) return;
  const std::vector<std::uint8_t> bytes = std::exchange(download_, nullptr)->take();
  // The address counts too, since it can give the song its dialect and title.
  const std::uint64_t hash =
      rb::Hasher().add(rb::hash_bytes(bytes), rb::hash_bytes(rb::as_bytes(name_))).value();
  added_ = {(downloads_ / fmt::format("{:016x}", hash)).string(), name_};
  write_stored(added_.path, bytes);
  visit(added_);
}

void Scan::visit(const Place& place) {
  struct stat status {};
  if (::stat(place.path.c_str(), &status) != 0) {
    if (errno != ENOENT && errno != ENOTDIR) fail(place, std::generic_category().message(errno));
  } else if (S_ISDIR(status.st_mode)) {
    // By its real path, so that links cannot lead in circles.
    std::error_code error;
    const std::string folder = fs::canonical(place.path, error).string();
    if (!error && seen_.insert(folder).second) folders_.push_back(folder);
  } else if (!S_ISREG(status.st_mode)) {
    fail(place, "it is not a plain file");
  } else if (seen_.insert(place.path).second) {
    const KnownFile* known = shelf_.file(place.path);
    if (known != nullptr && known->stamp == stamp_of(status)) return count(*known);
    unread_.push_back({place, stamp_of(status)});
  }
}

void Scan::walk() {
  std::error_code error;
  if (listing_ == fs::end(listing_)) listing_ = fs::directory_iterator(folders_.front(), error);
  for (int i = 0; i < entries_in_a_step && !error && listing_ != fs::end(listing_); ++i) {
    const fs::path& path = listing_->path();
    std::error_code unknown;
    const bool wanted =
        listing_->is_directory(unknown) ? !path.filename().string().starts_with('.') : is_named_as_song(path);
    if (wanted) visit({path.string()});
    listing_.increment(error);
  }
  if (error) {
    listing_ = {};
    fail({folders_.front() + '/'}, error.message());
  }
  if (listing_ == fs::end(listing_)) folders_.pop_front();
  if (folders_.empty())
    std::ranges::sort(unread_, {}, [](const KnownFile& file) -> auto& { return file.place.path; });
}

void Scan::fail(const Place& place, const std::string& cause) {
  seen_.insert(place.path);
  keep({.place = place, .findings = {{.cause = rb::printable(cause)}}});
}

void Scan::read() {
  if (!reading_) {
    KnownFile file = std::move(unread_.front());
    unread_.pop_front();
    // Another scan may have got there first.
    if (const KnownFile* known = shelf_.file(file.place.path);
        known != nullptr && known->stamp == file.stamp) {
      ++done_;
      return count(*known);
    }
    reading_.emplace(std::move(file));
  }
  if (reading_->songs_left() > 0) reading_->read_next();
  ++done_;
  if (reading_->songs_left() > 0) return;
  keep(reading_->take());
  reading_.reset();
}

void Scan::keep(KnownFile file) {
  count(file);
  const KnownFile* known = shelf_.file(file.place.path);
  const bool fails_as_before =
      known != nullptr && known->stamp == 0 && file.stamp == 0 &&
      std::ranges::equal(known->findings, file.findings, {}, &Finding::cause, &Finding::cause);
  if (fails_as_before) return;
  file.found = known != nullptr ? known->found : microseconds_now();
  shelf_.put(std::move(file));
}

void Scan::count(const KnownFile& file) {
  if (name_.empty()) return;
  for (const Finding& finding : file.findings) {
    if (finding.cause.empty()) {
      if (songs_.empty()) shelf_.remember(added_);
      songs_.push_back(finding.card.id);
    } else if (!first_failure_) {
      first_failure_ = {member_place(file.place.name(), finding.member), finding.cause};
    }
  }
}

void Scan::finish_adding() {
  if (songs_.empty()) {
    if (std::error_code gone; !added_.url.empty()) fs::remove(added_.path, gone);
    if (first_failure_) throw rb::Error(first_failure_->place, first_failure_->cause);
    throw rb::Error(name_, "it holds no MIDI or tracker songs");
  }
  std::set<SongId> listed;
  for (const SongId song : songs_) {
    if (listed.insert(song).second) news_.added.push_back(song);
  }
}

void Scan::finish_rescan() {
  for (const auto& file : known_before_) {
    // One that has been put since belongs to another scan.
    if (!seen_.contains(file->place.path) && shelf_.file(file->place.path) == file.get())
      shelf_.drop(file->place.path);
  }
}

}  // namespace game

#include "cli/song_opener.hpp"

#include <fmt/core.h>

#include "cli/progress.hpp"
#include "rasterbeat/io/download.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;

std::vector<std::uint8_t> fetch(const std::string& url) {
  rb::Download download(url);
  Progress progress("Downloading", 100);
  while (!download.advance(std::chrono::milliseconds(100)))
    progress.show(download.expected() > 0 ? 100 * download.received() / download.expected() : 0);
  return download.take();
}

}  // namespace

SongAddress SongAddress::of(const std::string& input) {
  if (rb::is_url(input)) {
    const std::size_t mark = input.find('#');
    return {input.substr(0, mark), mark == std::string::npos ? "" : input.substr(mark + 1)};
  }
  for (std::size_t slash = 0; (slash = input.find('/', slash + 1)) != std::string::npos;) {
    if (std::error_code missing; fs::is_regular_file(input.substr(0, slash), missing))
      return {input.substr(0, slash), input.substr(slash + 1)};
  }
  return {input};
}

SongOpener::Opened::Opened(const std::string& file)
    : name(file), songs(rb::is_url(file) ? SongFile(fetch(file), file) : SongFile(fs::path(file), file)) {
  if (songs.members().empty()) throw rb::Error(file, "it holds no MIDI or tracker songs");
  for (std::size_t index = 0; const std::string& member : songs.members()) members.emplace(member, index++);
}

std::shared_ptr<SongOpener::Opened> SongOpener::open(const std::string& file) {
  std::unique_lock lock(mutex_);
  if (last_zip_ && last_zip_->name == file) return last_zip_;
  if (const auto known = downloads_.find(file); known != downloads_.end()) return known->second;
  lock.unlock();
  auto opened = std::make_shared<Opened>(file);
  lock.lock();
  if (rb::is_url(file)) {
    downloads_.emplace(file, opened);
  } else if (opened->songs.members().size() > 1) {
    last_zip_ = opened;
  }
  return opened;
}

std::vector<std::string> SongOpener::songs_at(const std::string& input) {
  const auto [file, member] = SongAddress::of(input);
  if (!member.empty() || (!rb::is_url(file) && extension_of(file) != ".zip")) return {input};
  const std::shared_ptr<Opened> opened = open(file);
  std::vector<std::string> songs;
  for (const std::string& name : opened->songs.members()) songs.push_back(member_place(file, name));
  return songs;
}

rb::Song SongOpener::read(const std::string& input, const rb::SongOptions& options) {
  const auto [file, member] = SongAddress::of(input);
  const std::shared_ptr<Opened> opened = open(file);
  const std::vector<std::string>& members = opened->songs.members();
  const auto named = opened->members.find(member);
  // A URL's fragment means nothing to a plain song.
  const bool is_only = members.size() == 1 && (member.empty() || (rb::is_url(file) && members[0].empty()));
  if (named == opened->members.end() && !is_only) {
    if (members[0].empty()) throw rb::Error(input, file + " is neither a folder nor a zip file");
    const std::string cause =
        member.empty() ? fmt::format("it holds {} songs", members.size()) : "it holds no song " + member;
    throw rb::Error(file, fmt::format("{}: name one, such as {}", cause, member_place(file, members[0])));
  }
  const std::lock_guard lock(opened->mutex);
  return opened->songs.read(is_only ? 0 : named->second, options);
}

}  // namespace game

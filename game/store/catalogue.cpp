#include "store/catalogue.hpp"

#include <algorithm>
#include <sstream>

#include "rasterbeat/core/text.hpp"
#include "rasterbeat/io/download.hpp"
#include "store/fold.hpp"
#include "store/song_file.hpp"

namespace game {
namespace {

std::string place_of(const KnownFile& file, const Finding& finding) {
  return rb::printable(member_place(file.place.name(), finding.member));
}

std::string file_name_of(const KnownFile& file, const Finding& finding) {
  if (finding.member.empty() && !file.place.url.empty())
    return rb::printable(rb::url_file_name(file.place.url));
  const std::string_view path = finding.member.empty() ? file.place.path : finding.member;
  return rb::printable(rb::without_folder(path));
}

// A zip may have several members of one name, so the hash decides.
rb::Song read_copy(const KnownFile& file, const Finding& finding, rb::Arrangement arrangement) {
  SongFile songs(file.place.path, file.place.name());
  for (std::size_t member = 0; member < songs.members().size(); ++member) {
    if (songs.members()[member] != finding.member) continue;
    rb::Song song = songs.read(member, {finding.card.id.dialect, arrangement});
    if (song.hash == finding.card.id.hash) return song;
  }
  throw rb::Error(place_of(file, finding), "the file has changed since it was listed");
}

}  // namespace

Catalogue::Catalogue(KnownFiles files) : files_(std::move(files)) {
  for (const auto& file : files_) {
    for (const Finding& finding : file->findings) {
      if (finding.cause.empty()) {
        copies_.push_back({finding.card.id, file.get(), &finding});
      } else {
        unreadable_.push_back({place_of(*file, finding), finding.cause});
      }
    }
  }
  std::ranges::stable_sort(copies_, {}, &Copy::song);

  struct Song {
    std::span<Copy> copies;
    Keys keys;
  };
  std::vector<Song> songs;
  for (auto first = copies_.begin(), copy = first; copy != copies_.end(); ++copy) {
    if (copy->song != first->song) first = copy;
    if (copy == first) songs.push_back({.keys = {fold(copy->finding->card.title), copy->file->found}});
    Song& song = songs.back();
    song.copies = {first, copy + 1};
    // No word holds a line break, and it sorts before every letter.
    song.keys.text += '\n' + fold(file_name_of(*copy->file, *copy->finding));
    song.keys.found = std::min(song.keys.found, copy->file->found);
  }
  std::ranges::stable_sort(songs, {}, [](const Song& song) -> auto& { return song.keys.text; });

  cards_.reserve(songs.size());
  keys_.reserve(songs.size());
  for (Song& song : songs) {
    for (Copy& copy : song.copies) copy.card = static_cast<int>(cards_.size());
    const Copy& first = song.copies.front();
    cards_.push_back(first.finding->card);
    cards_.back().place = place_of(*first.file, *first.finding);
    keys_.push_back(std::move(song.keys));
  }
}

std::span<const Catalogue::Copy> Catalogue::copies_of(SongId song) const {
  return std::ranges::equal_range(copies_, song, {}, &Copy::song);
}

SongCard* Catalogue::card(SongId song) {
  const std::span<const Copy> copies = copies_of(song);
  return copies.empty() ? nullptr : &cards_[copies.front().card];
}

std::vector<int> Catalogue::find(std::string_view words, SongOrder order) const {
  std::istringstream typed(fold(rb::printable(words)));
  std::vector<std::string> wanted;
  for (std::string word; typed >> word;) wanted.push_back(word);

  std::vector<int> found;
  for (int index = 0; index < std::ssize(keys_); ++index) {
    const auto is_in_text = [&](const std::string& word) {
      return keys_[index].text.find(word) != std::string::npos;
    };
    if (std::ranges::all_of(wanted, is_in_text)) found.push_back(index);
  }
  if (order == SongOrder::title) return found;
  std::ranges::stable_sort(found, {}, [&](int index) -> std::int64_t {
    if (order == SongOrder::length) return cards_[index].length.count();
    if (order == SongOrder::rating) return cards_[index].rating;
    if (order == SongOrder::newest) return ~keys_[index].found;
    return cards_[index].favourite ? 0 : 1;
  });
  return found;
}

rb::Song Catalogue::open(SongId song, rb::Arrangement arrangement) const {
  std::string first_failure;
  for (const Copy& copy : copies_of(song)) {
    try {
      return read_copy(*copy.file, *copy.finding, arrangement);
    } catch (const rb::Error& error) {
      if (first_failure.empty()) first_failure = error.what();
    }
  }
  throw rb::Error(first_failure.empty() ? "this song is not in the library" : first_failure);
}

}  // namespace game

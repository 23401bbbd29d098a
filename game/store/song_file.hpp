#pragma once

#include <filesystem>

#include "rasterbeat/io/archive.hpp"
#include "rasterbeat/song/song.hpp"

namespace game {

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// In a folder or a zip, only names say which files are meant as songs, or as archives of songs.
bool is_named_as_song(const std::filesystem::path& path);

/// An error's text without the "file: " that it may begin with.
std::string cause_of(const std::exception& error, std::string_view file);

/// How a zip's member is named: "pack.zip/song.mid", or "URL#song.mid". Just `file` if `member` is empty.
std::string member_place(const std::string& file, const std::string& member);

/// The songs of a plain, gzip or zip file. For one thread at a time.
class SongFile {
 public:
  /// `name` is a path or a URL. Throws if it is a zip that cannot be read.
  SongFile(std::vector<std::uint8_t> bytes, std::string name);
  SongFile(const std::filesystem::path& path, const std::string& name);

  /// The members of a zip that are named as songs, perhaps none. Any other file has one, with an empty name.
  const std::vector<std::string>& members() const { return members_; }

  /// Rising order is quickest. An error begins with the member's place.
  rb::Song read(std::size_t member, const rb::SongOptions& options = {});

 private:
  std::string name_;
  std::vector<std::uint8_t> plain_;
  std::unique_ptr<rb::Archive> archive_;
  std::vector<std::string> members_;
  std::vector<std::size_t> in_archive_;
};

}  // namespace game

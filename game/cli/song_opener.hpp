#pragma once

#include <map>
#include <mutex>

#include "store/song_file.hpp"

namespace game {

/// A song as the command line names it: a path or a URL, with perhaps a member of the zip there.
struct SongAddress {
  std::string file, member;

  /// Takes apart "pack.zip/song.mid" and "URL#song.mid".
  static SongAddress of(const std::string& input);
};

/// Reads the songs that a command names, downloading each URL once. Any thread may call it.
class SongOpener {
 public:
  /// The address of each song of a zip, or else just `input`. Throws if it is a zip or URL that gives none.
  std::vector<std::string> songs_at(const std::string& input);

  /// A zip of several songs needs a member.
  rb::Song read(const std::string& input, const rb::SongOptions& options);

 private:
  struct Opened {
    explicit Opened(const std::string& file);

    std::string name;
    SongFile songs;
    std::map<std::string_view, std::size_t> members;
    std::mutex mutex;
  };

  std::shared_ptr<Opened> open(const std::string& file);

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Opened>> downloads_;
  std::shared_ptr<Opened> last_zip_;
};

}  // namespace game

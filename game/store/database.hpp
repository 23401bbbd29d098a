#pragma once

#include <map>
#include <set>

#include "store/library.hpp"

namespace game {

/// Something that the player added.
struct Place {
  std::string path;  ///< Absolute: a file, a folder, or our copy of a download.
  std::string url;   ///< Of a download.

  const std::string& name() const { return url.empty() ? path : url; }
};

/// A song in a file, or why it cannot be played.
struct Finding {
  std::string member;  ///< Its name in a zip.
  std::string cause;   ///< Empty for a song.
  SongCard card;       ///< Without its place, favourite and rank.
};

/// A file that has been read. One with no findings is no song, and is passed over.
struct KnownFile {
  Place place;
  std::uint64_t stamp = 0;  ///< Changes when the file does. 0 has it read again.
  std::int64_t found = 0;   ///< Microseconds since 1970.
  std::vector<Finding> findings;
};

/// They never change, so threads can share them.
using KnownFiles = std::vector<std::shared_ptr<const KnownFile>>;

struct FileChanges {
  std::vector<Place> places;           ///< To remember.
  KnownFiles read;                     ///< Each replaces what was known at its path.
  std::vector<std::string> gone;       ///< Paths of files to forget.
  std::vector<std::string> forgotten;  ///< Paths of places to forget.
};

struct Stored {
  std::map<ScoreKey, Score> scores;
  std::set<SongId> favourites;
  std::vector<Place> places;
  KnownFiles files;
};

/// What a Library keeps between runs. Any thread may call it. A put happens whole, or throws an Error and
/// changes nothing. A store that turns out to be damaged or newer is never written to.
class Database {
 public:
  explicit Database(const std::filesystem::path& folder);
  ~Database();

  /// If it throws, `stored` has what could be read.
  void load(Stored& stored);

  /// Encoded. Empty if there is none.
  std::vector<std::uint8_t> load_replay(const ScoreKey& key);

  void put_files(const FileChanges& changes);
  void put_favourite(SongId song, bool favourite);

  /// Does nothing unless `score` beats the stored one, which another copy of the game may have put there.
  /// Returns the stored one in that case.
  std::optional<Score> put_score(const ScoreKey& key, const Score& score, rb::Bytes replay);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace game

#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "rules/replay.hpp"

namespace game {

/// A song is known by its content, so a moved file keeps its scores.
struct SongId {
  std::uint64_t hash = 0;
  rb::Dialect dialect = rb::Dialect::protracker;

  friend auto operator<=>(const SongId&, const SongId&) = default;
};

/// What the list shows of a song.
struct SongCard {
  /// One slice of the song's length. Each is from 0 to 255, against the song's own range.
  struct Slice {
    std::uint8_t energy = 0;
    std::uint8_t pitch = 0;  ///< Of the tune. 0 where it rests.
  };

  SongId id;
  std::string title, format;
  std::string place;  ///< For people to read: its file, archive member or URL, as printable text.
  SongTime length{};
  int rating = 1;  ///< How hard it is, from 1 to 10.
  std::array<Slice, 64> shape{};
  bool favourite = false;
  char best_rank = 0;  ///< Of all its cleared games, or 0.
};

enum class SongOrder : std::uint8_t { title, length, rating, newest, favourites };

struct ScoreKey {
  SongId song;
  std::string mode;
  Difficulty difficulty = Difficulty::normal;
  std::optional<int> part;  ///< None follows the tune.

  friend auto operator<=>(const ScoreKey&, const ScoreKey&) = default;
};

struct Score {
  std::int64_t points = 0;
  int accuracy = 0, best_combo = 0;
  char rank = 'F';
  bool cleared = false;

  /// Clearing counts first, then points.
  bool beats(const Score& other) const { return cleared == other.cleared ? points > other.points : cleared; }
};

struct ScanProgress {
  bool busy = false;
  std::int64_t done = 0, total = 0;  ///< Files, or the bytes of a download. A total of 0 is unknown.
  std::string place;                 ///< What is being read.
};

struct Unreadable {
  std::string place, cause;
};

/// The player's songs and scores, for one thread. Scanning goes on in the background. Only `open` throws:
/// what cannot be saved lasts until the program ends, and `poll` says why.
class Library {
 public:
  /// What happened since the last poll.
  struct News {
    bool songs_changed = false;  ///< Earlier indexes into `songs` are then void.
    std::vector<SongId> added;   ///< The songs of each `add` that has finished, known before or not.
    std::vector<std::string> notices;
  };

  /// Opens what is stored in `folder`. The bundled songs are always listed. It starts no scan.
  explicit Library(const std::filesystem::path& folder);
  ~Library();

  /// Takes in a song, a folder, a zip or gzip file, or an http or https URL, and remembers it.
  void add(const std::string& place);

  /// Looks again at all that was added, and reads only what has changed.
  void rescan();

  /// Stops every scan and download. What has been read stays.
  void cancel();

  /// What was added, as printable text. It changes with the songs.
  std::vector<std::string> places() const;

  /// Takes one of `places` and its songs off the list. Their scores stay, and so do the player's files.
  void forget(int place);

  /// Call it once a frame. It never waits, and allocates nothing if there is no news.
  News poll();

  std::span<const SongCard> songs() const;
  const ScanProgress& progress() const;
  std::span<const Unreadable> unreadable() const;

  /// Indexes into `songs` of those whose title or file name has all of `words`, whatever their case and
  /// accents. The shortest, easiest, newest or favourite come first, and equals go by title.
  std::vector<int> find(std::string_view words, SongOrder order) const;

  rb::Song open(SongId song, rb::Arrangement arrangement = rb::Arrangement::detect) const;
  void set_favourite(SongId song, bool favourite);

  std::optional<Score> best(const ScoreKey& key) const;
  std::optional<Replay> best_replay(const ScoreKey& key);

  /// Keeps a game if it beats the best. Returns whether it did.
  bool offer(const ScoreKey& key, const Replay& game);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace game

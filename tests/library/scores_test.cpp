#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>

#include "library/fixture.hpp"
#include "store/best_runs.hpp"

namespace game {
namespace {

using Scores = LibraryTest;
const ScoreKey key{{0xFEDCBA9876543210, rb::Dialect::hss}, "ride", Difficulty::hard};
const std::string best_run = "bounce-1f4518bae71bb8a8.rbr";

ScoreKey key_of_part(int part) { return {key.song, key.mode, key.difficulty, part}; }

// The first column of each row, as another program sees it.
Texts run_sql(const fs::path& file, const std::string& sql) {
  fs::create_directories(file.parent_path());
  sqlite3* connection = nullptr;
  sqlite3_open(file.c_str(), &connection);
  Texts rows;
  const auto collect = [](void* into, int /*count*/, char** values, char** /*names*/) {
    static_cast<Texts*>(into)->emplace_back(values[0]);
    return 0;
  };
  EXPECT_EQ(sqlite3_exec(connection, sql.c_str(), collect, &rows, nullptr), SQLITE_OK)
      << sqlite3_errmsg(connection);
  sqlite3_close(connection);
  return rows;
}

// Another copy of the game. No library may be open meanwhile, since SQLite's locks do not survive a fork.
pid_t start_copy(const std::function<bool()>& work) {
  const pid_t child = fork();
  if (child == 0) _exit(work() ? 0 : 1);
  return child;
}

bool succeeded(pid_t child) {
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

// No file can grow past `bytes` while it lives.
struct FullDisk {
  explicit FullDisk(rlim_t bytes) {
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit limit{bytes, before.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FullDisk() { setrlimit(RLIMIT_FSIZE, &before); }

  rlimit before{};
};

TEST_F(Scores, OnlyABetterGameIsKeptAndClearingComesFirst) {
  Replay failed = game_of(900);
  failed.cleared = false;
  EXPECT_TRUE(library_->offer(key, failed));
  EXPECT_TRUE(library_->offer(key, game_of(100)));
  EXPECT_FALSE(library_->offer(key, game_of(100)));
  EXPECT_FALSE(library_->offer(key, failed));
  restart();
  EXPECT_EQ(points(key), 100);
  Replay expected = game_of(100);
  expected.song_hash = key.song.hash;
  expected.dialect = key.song.dialect;
  EXPECT_EQ(encode_replay(library_->best_replay(key).value()), encode_replay(expected));
}

TEST_F(Scores, EachSongModeDifficultyAndPartHasItsOwn) {
  const std::vector<ScoreKey> keys{key,
                                   {{1}, "ride", key.difficulty},
                                   {key.song, "hop", key.difficulty},
                                   {key.song, "ride"},
                                   key_of_part(0),
                                   key_of_part(1)};
  for (int i = 0; const ScoreKey& each : keys) library_->offer(each, game_of(++i));
  restart();
  for (int i = 0; const ScoreKey& each : keys) EXPECT_EQ(points(each), ++i);
  EXPECT_FALSE(library_->best_replay(key_of_part(2)));
}

TEST_F(Scores, FormatOneOpensWholeAndIsWhatIsWritten) {
  const auto layout = [](const fs::path& file) {
    return run_sql(file,
                   "PRAGMA application_id; PRAGMA user_version; "
                   "SELECT t.name || '.' || c.name || ' ' || c.type || c.pk "
                   "FROM sqlite_master t, pragma_table_info(t.name) c ORDER BY t.name, c.cid");
  };
  add(write_song("a.mid", {"Alpha"}));
  library_->offer(key, game_of(1));
  for (const std::string name : {"scores", "songs"}) {
    const fs::path old = root_ / "old" / (name + ".sqlite");
    run_sql(old, text_of(test::project_path("tests/library/" + name + "-1.sql")));
    EXPECT_EQ(layout(home_ / old.filename()), layout(old));
  }
  library_.emplace(root_ / "old");
  EXPECT_THAT(library_->poll().notices, IsEmpty());
  const Score score = library_->best(key).value();
  EXPECT_EQ(std::tuple(score.points, score.accuracy, score.best_combo, score.rank, score.cleared),
            std::tuple(48'000, 9100, 77, 'A', true));
  EXPECT_EQ(points(key_of_part(3)), 10);
  const SongCard& song = card("old");
  EXPECT_EQ(
      std::tuple(song.id, song.title, song.format, song.place, song.rating, song.favourite, song.best_rank),
      std::tuple(key.song, "Old Song", "mod", "/p.zip/a.tkm", 4, true, 'A'));
  EXPECT_EQ(song.length, 2s);
  EXPECT_EQ(song.shape[0].energy * 1000 + song.shape[0].pitch, 1002);
  EXPECT_THAT(unreadable(), ElementsAre("/p.zip/b.mid: the file is empty"));
  EXPECT_THAT(library_->places(), ElementsAre("/p.zip"));
}

TEST_F(Scores, ABestRunOfTheFirstVersionOpensWhole) {
  setenv("XDG_DATA_HOME", root_.c_str(), 1);
  const std::string stored = text_of(test::project_path("tests/library/" + best_run));
  write(root_ / "rasterbeat/best" / best_run, stored);
  const Map map = decode_replay(rb::as_bytes(stored), "").outline.map;
  EXPECT_EQ(rb::as_text(encode_replay(load_best_run({.name = "bounce"}, map).value())), stored);
}

TEST_F(Scores, TwoHundredKillsDuringSavingLoseNothing) {
  constexpr int parts = 3;
  rb::Random random{1};
  std::int64_t saved = 0;
  int torn = 0;
  for (int round = 0; round < 200; ++round) {
    library_.reset();
    // The first rounds have no file yet, so that its making is cut off too.
    if (round < 20) fs::remove_all(home_), saved = 0;
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    const pid_t child = start_copy([&] {
      Library library(home_);
      for (std::int64_t done = saved; ::write(ends[1], &done, sizeof done) > 0;) {
        ++done;
        library.offer(key_of_part(done % parts), game_of(done, 5000));
        library.set_favourite({static_cast<std::uint64_t>(done)}, true);
        if (!library.poll().notices.empty()) break;
      }
      return false;
    });
    close(ends[1]);
    ASSERT_GT(read(ends[0], &saved, sizeof saved), 0);
    std::this_thread::sleep_for(std::chrono::microseconds(random.below(12'000)));
    kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status));
    while (read(ends[0], &saved, sizeof saved) > 0) continue;
    close(ends[0]);
    torn += fs::exists(home_ / "scores.sqlite-journal") ? 1 : 0;

    restart();
    for (std::int64_t last = saved; last > std::max<std::int64_t>(saved - parts, 0); --last) {
      const ScoreKey played = key_of_part(last % parts);
      ASSERT_GE(points(played), last);
      ASSERT_EQ(library_->best_replay(played).value().checkpoints, game_of(points(played), 5000).checkpoints);
    }
    ASSERT_THAT(library_->poll().notices, IsEmpty());
  }
  EXPECT_GT(saved, 0);
  EXPECT_GT(torn, 0) << "no kill came in the middle of a save";
}

TEST_F(Scores, AFullDiskLosesNothingAndTheScoreIsSavedWhenThereIsRoom) {
  library_->offer(key, game_of(1));
  const auto size = fs::file_size(home_ / "scores.sqlite");
  for (rlim_t room = 0; room < size + 20'000; room += 3000) {
    {
      const FullDisk full(room);
      EXPECT_TRUE(library_->offer(key, game_of(2, 50'000)));
      const Texts notices = library_->poll().notices;
      const bool plays = library_->best_replay(key).value().tally.score == 2;
      library_.reset();
      ASSERT_THAT(notices, ElementsAre(HasSubstr("scores.sqlite: cannot be written")));
      ASSERT_TRUE(plays);
    }
    restart();
    ASSERT_EQ(library_->best_replay(key).value().tally.score, 1);
    ASSERT_THAT(library_->poll().notices, IsEmpty());
  }
  write_song("a.mid", {"Alpha"});
  {
    const FullDisk full(0);
    library_->offer(key, game_of(3));
    add(music_);
  }
  EXPECT_THAT(titles(), ElementsAre("Alpha"));
  rescan();
  restart();
  EXPECT_EQ(points(key), 3);
  EXPECT_THAT(titles(), ElementsAre("Alpha"));
}

TEST_F(Scores, TwoCopiesKeepTheBestOfBoth) {
  constexpr int games = 40;
  library_.reset();
  setenv("XDG_DATA_HOME", root_.c_str(), 1);
  const Mode mode{.name = "bounce"};
  const Replay run = decode_replay(test::bytes_of(test::project_path("tests/library/" + best_run)), "");
  const auto play = [&](int copy) {
    library_.emplace(home_);
    library_->add(write_song(std::to_string(copy) + ".mid", {"Song " + std::to_string(copy)}));
    for (int game = 0; game < games; ++game) {
      library_->offer(key, game_of(2 * game + copy));
      library_->offer(key_of_part(2 * game + copy), game_of(1));
      Replay timed = run;
      timed.stopped = 1000s - SongTime{2 * game + copy};
      offer_best_run(mode, timed);
      if (load_best_run(mode, run.outline.map).value().stopped > timed.stopped) return false;
    }
    return settle().notices.empty();
  };
  const pid_t first = start_copy([&] { return play(0); }), second = start_copy([&] { return play(1); });
  EXPECT_TRUE(succeeded(first));
  EXPECT_TRUE(succeeded(second));
  restart();
  EXPECT_EQ(points(key), 2 * games - 1);
  for (int part = 0; part < 2 * games; ++part) EXPECT_EQ(points(key_of_part(part)), 1);
  EXPECT_THAT(titles(), ElementsAre("Song 0", "Song 1"));

  Library other(home_);
  other.offer(key, game_of(500));
  EXPECT_FALSE(library_->offer(key, game_of(400)));
  EXPECT_EQ(points(key), 500);
}

TEST_F(Scores, ADamagedOrNewerFileIsLeftAloneAndTheGameGoesOn) {
  add(write_song("a.mid", {"Alpha"}));
  library_->offer(key, game_of(1, 20'000));
  library_.reset();
  fs::rename(home_, root_ / "sound");
  const auto by_sql = [](const char* sql) { return [sql](const fs::path& file) { run_sql(file, sql); }; };
  const auto scribble = [](std::ptrdiff_t page) {
    return [page](const fs::path& file) {
      std::string bytes = text_of(file);
      write(file, bytes.replace(4096 * page + (page < 0 ? bytes.size() : 0), 4096, 4096, 'x'));
    };
  };
  const std::vector<std::pair<std::string, std::function<void(const fs::path&)>>> harms{
      {"is from a newer Rasterbeat", by_sql("PRAGMA user_version = 2")},
      {"is damaged", by_sql("PRAGMA application_id = 0; PRAGMA user_version = 0")},
      {"is damaged", by_sql("DROP TABLE IF EXISTS favourites; DROP TABLE IF EXISTS places")},
      {"is damaged", [](const fs::path& file) { write(file, "my notes"); }},
      {"is damaged", [](const fs::path& file) { write(file, "x"); }},
      {"is damaged", [](const fs::path& file) { fs::resize_file(file, fs::file_size(file) - 5000); }},
      {"is damaged", scribble(0)},
      {"is damaged", scribble(1)},
      {"is damaged", scribble(-2)}};
  for (const std::string name : {"scores.sqlite", "songs.sqlite"}) {
    for (int number = 0; const auto& [state, harm] : harms) {
      SCOPED_TRACE(name + " " + std::to_string(number++));
      fs::remove_all(home_);
      fs::copy(root_ / "sound", home_);
      harm(home_ / name);
      const std::string harmed = text_of(home_ / name);
      restart();
      EXPECT_THAT(library_->poll().notices, ElementsAre(testing::AllOf(HasSubstr(name), HasSubstr(state))));
      EXPECT_TRUE(library_->offer(key, game_of(2)));
      library_->set_favourite(key.song, true);
      EXPECT_THAT(add(write_song("b.mid", {"Beta"})).notices, Contains(HasSubstr(state)));
      EXPECT_THAT(titles(), Contains("Beta"));
      restart();
      EXPECT_TRUE(name == "songs.sqlite" ? points(key) == 2 : titles().size() == 2)
          << "the other file is saved";
      library_.reset();
      EXPECT_TRUE(text_of(home_ / name) == harmed);
    }
  }
}

TEST_F(Scores, AFileThatANewerCopyTakesOverIsLeftAlone) {
  library_->offer(key, game_of(1));
  run_sql(home_ / "scores.sqlite", "PRAGMA user_version = 2");
  const std::string newer = text_of(home_ / "scores.sqlite");
  library_->offer(key, game_of(2));
  EXPECT_THAT(library_->poll().notices, ElementsAre(HasSubstr("newer")));
  library_.reset();
  EXPECT_TRUE(text_of(home_ / "scores.sqlite") == newer);
}

}  // namespace
}  // namespace game
